"""A folder of saved things, a subfolder each. A thing appears whole or not at all."""

import json
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from authorship.errors import StorageError
from authorship.files import atomic


@dataclass(frozen=True)
class Saved:
    id: str
    """The time of saving and a random part, so that ids sort by age."""
    name: str
    details: dict[str, Any]
    folder: Path

    @property
    def when(self) -> str:
        """The local time of saving, to tell things of one name apart."""
        time = datetime.strptime(self.id[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
        return f"{time.astimezone():%d %b %H:%M:%S}"


@dataclass(frozen=True)
class Shelf:
    folder: Path

    def all(self) -> list[Saved]:
        """Newest first. A damaged thing is listed too, so that it can be seen and deleted."""
        return [
            found
            for path in sorted(self.folder.glob("[0-9]*"), reverse=True)
            if (found := self.get(path.name))
        ]

    def get(self, id: str | None) -> Saved | None:
        if not id or Path(id).name != id or not (self.folder / id).is_dir():
            return None
        about = read_json(self.folder / id / "about.json") or {}
        return Saved(id, about.get("name", "(damaged)"), about.get("details", {}), self.folder / id)

    @contextmanager
    def adding(self, name: str, /, **details: Any) -> Iterator[Saved]:
        """Yield the new thing in a scratch folder to fill. `get(its.id)` finds it afterwards."""
        id = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{uuid.uuid4().hex[:6]}"
        scratch = self.folder / f".{id}.partial"
        try:
            scratch.mkdir(parents=True)
            write_json(scratch / "about.json", {"name": name, "details": details})
            yield Saved(id, name, details, scratch)
            scratch.rename(self.folder / id)
        except OSError as error:
            raise StorageError(f"Cannot save in {self.folder}: {error.strerror or error}.") from error
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def delete(self, id: str) -> None:
        if found := self.get(id):
            shutil.rmtree(found.folder.rename(self.folder / f".{id}.deleted"))


def read_json(path: Path) -> Any:
    """None if the file is missing or damaged."""
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None


def write_json(path: Path, value: Any) -> None:
    with atomic(path, overwrite=True) as scratch:
        scratch.write_text(json.dumps(value, indent=1))
