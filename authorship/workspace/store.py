"""A folder of saved things, a subfolder each. A thing appears whole or not at all."""

import json
import os
import re
import shutil
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any, TypeGuard

from authorship.errors import SettingError, StorageError, cause_of
from authorship.storage.files import atomic, move, patiently, put_in_place, scratch_in

CHANGING = threading.RLock()
"""Each browser tab has a thread. Hold this from looking at the stores until changing them."""

_ID = re.compile(r"\d{8}-\d{6}-\d{6}-[0-9a-f]{6}")
_ABOUT = "about.json"
_LONGEST_TITLE = 200
_CLOCK_DRIFT = 2
"""Seconds by which two readings of when a process started may differ."""


@dataclass(frozen=True)
class Saved:
    id: str
    """The time of saving and a random part, so that ids sort by age."""
    title: str
    details: dict[str, Any]
    folder: Path

    @property
    def name(self) -> str:
        version = self.details.get("version", 1)
        return self.title if version == 1 else f"v{version} of {self.title}"

    @property
    def root(self) -> str:
        """The id of its first version. All versions share one title."""
        return str(self.details.get("ancestors", [self.id])[0])

    @property
    def when(self) -> str:
        return time_of(self.id)


@dataclass(frozen=True)
class Store:
    folder: Path
    job: str = ""
    """The job in whose process this runs. What it adds names it, which proves that it got that far."""
    signed: bool = False
    """Whether what it adds names this process, which alone knows if it is still needed."""

    @property
    def bin(self) -> "Store":
        return Store(self.folder.parent / "bin" / self.folder.name)

    def all(self) -> list[Saved]:
        """Newest first. A damaged thing is listed too, so that it can be seen and deleted."""
        return [
            found
            for path in sorted(self.folder.glob("[0-9]*"), reverse=True)
            if (found := self.get(path.name))
        ]

    def get(self, id: str | None) -> Saved | None:
        if not is_id(id) or not (self.folder / id).is_dir():
            return None
        match read_json(self.folder / id / _ABOUT):
            case {"name": str(title), "details": dict(details)}:
                return Saved(id, title, details, self.folder / id)
        return Saved(id, "(damaged)", {}, self.folder / id)

    def needed(self, id: str, kind: str) -> Saved:
        if saved := self.get(id):
            return saved
        if binned := self.bin.get(id):
            raise StorageError(f"The {kind} “{binned.name}” is in the bin. Restore it, or choose another.")
        raise StorageError(f"That {kind} is no longer in the workspace. Choose another.")

    @contextmanager
    def adding(self, title: str, /, **details: Any) -> Iterator[Saved]:
        """Yield the new thing in a scratch folder to fill. `get(its.id)` finds it afterwards."""
        if self.job:
            details["job"] = self.job
        if self.signed:
            details["process"] = [os.getpid(), _start_of(os.getpid())]
        saved = Saved(new_id(), title, details, scratch_in(self.folder))
        try:
            with self._explained():
                saved.folder.mkdir(parents=True)
                yield saved
                (saved.folder / _ABOUT).write_text(json.dumps(_about(saved), indent=1))
                put_in_place(saved.folder, self.folder / saved.id)
        finally:
            shutil.rmtree(saved.folder, ignore_errors=True)

    def add(self, title: str, /, **details: Any) -> str:
        """Save a thing that has no files, and give its id."""
        with self.adding(title, **details) as saved:
            return saved.id

    def update(self, id: str, /, **details: Any) -> None:
        with CHANGING:
            saved = self.needed(id, "item")
            describe(Saved(id, saved.title, saved.details | details, saved.folder))

    def free_title(self, wanted: str, root: str = "") -> str:
        """`wanted`, numbered if anything but the versions of `root` has that title."""
        taken = {saved.title for saved in self.all() if saved.root != root}
        numbered = (f"{wanted} ({number})" if number > 1 else wanted for number in count(1))
        return next(title for title in numbered if title not in taken)

    def rename(self, id: str, title: str) -> None:
        """Give every version of a thing another title."""
        title = checked_title(title)
        with CHANGING:
            root = self.needed(id, "item").root
            if self.free_title(title, root) != title:
                raise SettingError(f"The name “{title}” is taken. Choose another.")
            for saved in self.all() + self.bin.all():
                if saved.root == root:
                    describe(Saved(saved.id, title, saved.details, saved.folder))

    def move(self, id: str, to: "Store") -> None:
        if found := self.get(id):
            with self._explained():
                to.folder.mkdir(parents=True, exist_ok=True)
                move(found.folder, to.folder / id)

    def erase(self, id: str) -> None:
        """For good. What a user deletes goes to the bin instead."""
        if found := self.get(id):
            with self._explained():
                scratch = scratch_in(self.folder)
                move(found.folder, scratch)
                patiently(lambda: shutil.rmtree(scratch))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(f"Cannot change {self.folder}: {cause_of(error)}") from error


def is_held_elsewhere(saved: Saved) -> bool:
    """Whether another process added it to a `signed` store, and still runs. Numbers of processes recur."""
    match saved.details.get("process"):
        case [int(process), float(start)] if process != os.getpid():
            now = _start_of(process)
            return now is not None and abs(now - start) < _CLOCK_DRIFT
    return False


def _start_of(process: int) -> float | None:
    """None if it has ended."""
    import psutil

    try:
        found = psutil.Process(process)
        return None if found.status() == psutil.STATUS_ZOMBIE else float(found.create_time())
    except (psutil.Error, ValueError):
        return None


def new_id() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{uuid.uuid4().hex[:6]}"


def is_id(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


def time_of(id: str) -> str:
    """The local time at which an id was given."""
    time = datetime.strptime(id[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
    return f"{time.astimezone():%d %b %Y, %H:%M:%S}"


def checked_title(typed: str) -> str:
    title = " ".join(typed.split())
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise SettingError(f"A name needs 1 to {_LONGEST_TITLE} characters. Type one.")
    return title


def describe(saved: Saved) -> None:
    write_json(saved.folder / _ABOUT, _about(saved))


def _about(saved: Saved) -> dict[str, Any]:
    return {"name": saved.title, "details": saved.details}


def read_json(path: Path) -> Any:
    """None if the file is missing or damaged."""
    try:
        return json.loads(patiently(path.read_bytes, briefly=True))
    except (OSError, ValueError):
        return None


def write_json(path: Path, value: Any, *, durable: bool = True) -> None:
    with atomic(path, overwrite=True, durable=durable) as scratch:
        scratch.write_text(json.dumps(value, indent=1))
