"""Writing files so that a crash or a mistake loses nothing."""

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


@contextmanager
def atomic(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` only once it is written whole."""
    check_writable(path, overwrite=overwrite)
    scratch = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield scratch
        check_writable(path, overwrite=overwrite)
        scratch.replace(path)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        scratch.unlink(missing_ok=True)
