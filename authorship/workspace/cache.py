"""What has been worked out from a saved corpus or model, kept in that item's own folder.

It holds private messages, so it goes to the bin and is erased with its item. It is no part of the workspace's
format: what is missing, stale, damaged or unwritable is worked out again.
"""

import hashlib
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import pandas as pd

from authorship.progress import Progress, silent
from authorship.storage import bundle
from authorship.storage.files import move, scratch_in
from authorship.storage.objects import OBJECTS
from authorship.workspace.store import CHANGING, Saved

_Value = TypeVar("_Value")

FOLDER = "cache"

_being_built: list[Path] = []
_turns: dict[Path, threading.Lock] = {}


@dataclass(frozen=True)
class Computation(Generic[_Value]):
    """One thing that is worked out from an item's files, and from nothing else."""

    name: str
    title: str
    """What the user is told while it is worked out."""
    work: Callable[[Saved, Progress], _Value]

    def of(self, saved: Saved, progress: Progress = silent) -> _Value:
        """From the cache, or else worked out and put there. A second thread waits for the first."""
        path = self._path(saved)
        with _turns.setdefault(path, threading.Lock()):
            try:
                found: _Value = bundle.load(path, OBJECTS)
                return found
            except bundle.UNREADABLE:
                _being_built.append(path)
            try:
                value = self.work(saved, progress)
                with suppress(OSError, TypeError):
                    self._store(saved, path, value)
                return value
            finally:
                _being_built.remove(path)

    def is_kept(self, saved: Saved) -> bool:
        with suppress(OSError):
            return self._path(saved).is_file()
        return False

    def _path(self, saved: Saved) -> Path:
        return saved.folder / FOLDER / f"{self.name}.{_stamp(saved)}"

    def _store(self, saved: Saved, path: Path, value: _Value) -> None:
        # Beside the item, since Windows will not move a folder to the bin while a file in it is open.
        scratch = scratch_in(saved.folder.parent)
        try:
            bundle.save(scratch, OBJECTS, value)
            with CHANGING:
                path.parent.mkdir(exist_ok=True)  # It fails if the item has been deleted meanwhile.
                move(scratch, path)
            for other in path.parent.iterdir():
                if other.suffix != path.suffix:
                    other.unlink()
        finally:
            scratch.unlink(missing_ok=True)


def is_building() -> bool:
    """Whether this process is working out a computation."""
    return bool(_being_built)


def _stamp(saved: Saved) -> str:
    """It changes with the code and with the item's files, so that damage to those is not hidden."""
    files = []
    with suppress(OSError):
        for path in sorted(saved.folder.iterdir()):
            if path.suffix in (".parquet", ".zip"):
                files.append((path.name, path.stat().st_size, path.stat().st_mtime_ns))
    return hashlib.sha256(repr((_CODE, saved.id, files)).encode()).hexdigest()[:16]


def _code_digest() -> str:
    digest = hashlib.sha256(repr((sys.version, np.__version__, pd.__version__)).encode())
    package = Path(__file__).parents[1]
    for path in sorted([*package.rglob("*.py"), *package.rglob("fitted.json")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


_CODE = _code_digest()
"""Read now, since an update may change the files under a running app."""
