"""Writing files so that a crash or a mistake loses nothing."""

import errno
import os
import re
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TypeVar

from authorship.errors import StorageError, cause_of

_Result = TypeVar("_Result")

_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1, 2)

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
def atomic(path: Path, *, overwrite: bool = False, durable: bool = True) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` only once it is written whole.

    What can be had again need not be `durable`: it is neither flushed to the disk nor kept at all costs.
    """
    scratch = scratch_in(path.parent)
    with _explained(path):
        _check_free(path, overwrite=overwrite)
        clear_abandoned(path.parent)
        try:
            yield scratch
            _check_free(path, overwrite=overwrite)
            if durable:
                put_in_place(scratch, path)
            else:
                move(scratch, path)
        finally:
            _erase(scratch)


@contextmanager
def temporary_folder(prefix: str) -> Iterator[Path]:
    """A folder that is erased afterwards. The user did not choose its disk, so a full one is named."""
    try:
        with TemporaryDirectory(prefix=prefix) as folder:
            yield Path(folder)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise StorageError(
            f"The folder for temporary files, {gettempdir()}, is full. Free some space there, "
            "or name a folder on another disk in the environment variable TMPDIR."
        ) from error


def put_in_place(scratch: Path, path: Path) -> None:
    """Give a finished file or folder its name, so that neither a power cut nor a refusal loses it."""
    _flush_whole(scratch)
    try:
        move(scratch, path)
    except PermissionError as error:
        copy = _copy_to_free_name(scratch, path)
        if copy != path:
            raise StorageError(
                f"Cannot replace {path}, which another program may have open. The new one is {copy.name}."
            ) from error
    _flush(path.parent)


def move(source: Path, target: Path) -> None:
    patiently(lambda: source.replace(target))


def patiently(action: Callable[[], _Result], *, briefly: bool = False) -> _Result:
    """Try again while it is refused. On Windows a virus scanner, or any reader, holds a file for a while."""
    for pause in _PAUSES[:4] if briefly else _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _copy_to_free_name(scratch: Path, path: Path) -> Path:
    """What cannot be renamed can mostly still be read."""
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    copy = next(name for name in chain([path], numbered) if not name.exists())
    try:
        if scratch.is_dir():
            shutil.copytree(scratch, copy)
        else:
            shutil.copyfile(scratch, copy)
        _flush_whole(copy)
    except BaseException:
        _erase(copy)
        raise
    return copy


def _flush_whole(path: Path) -> None:
    for part in (*path.rglob("*"), path):
        _flush(part)


def _flush(path: Path) -> None:
    """Windows opens no folder, and some file systems cannot flush. Only a failing disk is an error."""
    try:
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno in (errno.EIO, errno.ENOSPC, errno.EDQUOT):
            raise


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
