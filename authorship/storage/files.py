"""Writing files so that a crash or a mistake loses nothing."""

import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from authorship.errors import StorageError, cause_of

# Release 0.1 gave no process number, and named a folder after what it was to hold.
_SCRATCH = re.compile(r"\.(?:[0-9a-f]{32}|\d{8}-[0-9a-f-]{20})(?:\.(\d{1,9}))?\.(?:partial|deleted)")


def check_writable(path: Path, *, overwrite: bool) -> None:
    """Refuse an output path before any work is spent on it. Only a trial shows what a disk will take."""
    with _explained(path):
        _check_free(path, overwrite=overwrite)
        clear_abandoned(path.parent)
        trial = scratch_in(path.parent)
        try:
            trial.mkdir()
            (trial / path.name).write_bytes(bytes(8192))
        finally:
            _erase(trial)


def scratch_in(folder: Path) -> Path:
    """A hidden name for what is being written or erased. It holds the number of the process that does so."""
    return folder / f".{uuid.uuid4().hex}.{os.getpid()}.partial"


def clear_abandoned(folder: Path, *, depth: int = 1) -> None:
    """Erase what ended processes left half written or half erased, which may hold private messages."""
    for level in range(depth):
        for path in folder.glob("*/" * level + ".*.*"):
            if (named := _SCRATCH.fullmatch(path.name)) and not _lives(named[1]):
                _erase(path)


@contextmanager
def atomic(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` only once it is written whole."""
    scratch = scratch_in(path.parent)
    with _explained(path):
        _check_free(path, overwrite=overwrite)
        clear_abandoned(path.parent)
        try:
            yield scratch
            _check_free(path, overwrite=overwrite)
            scratch.replace(path)
        finally:
            _erase(scratch)


def _check_free(path: Path, *, overwrite: bool) -> None:
    if path.is_dir():
        raise StorageError(f"{path} is a folder. Give the name of a file to write.")
    if path.exists() and not overwrite:
        raise StorageError(f"{path} already exists. Choose another name, or replace it with --overwrite.")
    if not path.parent.is_dir():
        raise StorageError(f"The folder {path.parent} does not exist. Create it, or choose another.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {cause_of(error)}") from error


def _lives(process: str | None) -> bool:
    import psutil

    try:
        return process is not None and bool(psutil.Process(int(process)).status() != psutil.STATUS_ZOMBIE)
    except psutil.Error as error:
        return isinstance(error, psutil.AccessDenied)


def _erase(path: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
