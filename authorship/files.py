"""Writing files so that a crash or a mistake loses nothing."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from authorship.errors import StorageError


def check_writable(path: Path, *, overwrite: bool) -> None:
    """Refuse an output path before any work is spent on it."""
    if path.is_dir():
        raise StorageError(f"{path} is a folder. Give the name of a file to write.")
    if path.exists() and not overwrite:
        raise StorageError(f"{path} already exists. Choose another name, or replace it with --overwrite.")
    if not path.parent.is_dir():
        raise StorageError(f"The folder {path.parent} does not exist. Create it, or choose another.")


def scratch_in(folder: Path) -> Path:
    """A hidden name for what is being written or erased. It holds the number of the process that does so."""
    return folder / f".{uuid.uuid4().hex}.{os.getpid()}.partial"


def abandoned(folder: Path) -> list[Path]:
    """What processes that have ended left half written or half erased, anywhere in a folder."""
    import psutil

    def owner_lives(path: Path) -> bool:
        number = path.stem.rpartition(".")[2]
        return number.isdecimal() and len(number) < 10 and psutil.pid_exists(int(number))

    found = [path for kind in ("partial", "deleted") for path in folder.rglob(f".*.{kind}")]
    return [path for path in found if not owner_lives(path)]


@contextmanager
def atomic(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` only once it is written whole."""
    check_writable(path, overwrite=overwrite)
    scratch = scratch_in(path.parent)
    try:
        yield scratch
        check_writable(path, overwrite=overwrite)
        scratch.replace(path)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        scratch.unlink(missing_ok=True)
