"""The folder that holds an analyst's corpora, models, cases and results."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from authorship.corpus import chit_chat
from authorship.corpus.corpus import Corpus, Source
from authorship.errors import StorageError
from authorship.workspace.folder import prepared
from authorship.workspace.store import CHANGING, Saved, Store, read_json, write_json
from authorship.workspace.tables import read_tables, write_tables

if TYPE_CHECKING:
    import pandas as pd

    from authorship.attribution.model import Model

MODEL_FILE = "model.zip"
FICTION = "The sample is model-written fiction, for trying things out. No accuracy claim rests on it."


class Workspace:
    """Saved corpora never change: an edit is saved as a new corpus, so nothing is lost by it."""

    def __init__(self, folder: str | os.PathLike[str] | None = None, *, job: str = "") -> None:
        self.folder = prepared(folder)
        self.corpora, self.models, self.cases, self.experiments = (
            Store(self.folder / name, job) for name in ("corpora", "models", "cases", "experiments")
        )
        self.uploads, self.questions, self.readings = (
            Store(self.folder / name, signed=True) for name in ("uploads", "questions", "readings")
        )
        self.jobs = Store(self.folder / "jobs")
        self.bases = Store(self.folder / "bases", signed=True)
        """The parts of corpora that are not listed versions: added files as read, and erased versions."""

    @property
    def stores(self) -> dict[str, Store]:
        """What the user sees and deletes, by the word for one of them."""
        return {"corpus": self.corpora, "model": self.models, "case": self.cases, "result": self.experiments}

    def remember(self, key: str, value: Any) -> None:
        """Keep a choice, as JSON, for the next new tab. `key` is the program's, never a user's."""
        write_json(self.folder / "choices" / f"{key}.json", value, durable=False)

    def recall(self, key: str) -> Any:
        """Any JSON at all, since the file may have been edited. None if there is none."""
        return read_json(self.folder / "choices" / f"{key}.json")

    @property
    def last_address(self) -> dict[str, str]:
        """What a new tab opens on. An open tab has its own address, and never reads this."""
        found = self.recall("address")
        pairs = found.items() if isinstance(found, dict) else ()
        return {key: value for key, value in pairs if isinstance(value, str)}

    @property
    def last_corpus(self) -> Saved | None:
        return self.corpora.get(self.last_address.get("corpus"))

    @property
    def last_model(self) -> Saved | None:
        return self.models.get(self.last_address.get("model"))

    def _open_on(self, **ids: str) -> None:
        with suppress(StorageError):  # What has been saved is saved.
            self.remember("address", self.last_address | ids)

    def add_corpus(self, corpus: Corpus, title: str, **details: Any) -> str:
        """Save a corpus, and give its id."""
        with CHANGING:
            title = title if "ancestors" in details else self.corpora.free_title(title)
            id = write_corpus(self.corpora, corpus, title, **details)
        self._open_on(corpus=id)
        return id

    def corpus(self, id: str) -> Corpus:
        return read_corpus(self.corpora.needed(id, "corpus"))

    def part(self, id: str) -> Saved:
        """One reading of files. That of a corpus's first files is its first version, deleted or not."""
        return self.bases.get(id) or self.corpora.bin.get(id) or self.corpora.needed(id, "corpus")

    def add_model(self, model: "Model", title: str, **details: Any) -> str:
        """Save a model, and give its id."""
        with self.models.adding(self.models.free_title(title), **details) as saved:
            model.save(saved.folder / MODEL_FILE)
        self._open_on(model=saved.id)
        return saved.id

    def model(self, id: str) -> "Model":
        """With the rule that it was trained or imported with. For the rule as tuned since, see `models`."""
        saved = self.models.needed(id, "model")
        model, details = read_model(saved), saved.details
        if details.get("sample"):
            return model.with_remark(FICTION)
        return model.with_remark(chit_chat.CREDIT) if details.get("chat_sample") else model

    def model_path(self, id: str) -> Path:
        return self.models.needed(id, "model").folder / MODEL_FILE

    def add_upload(self, files: Sequence[tuple[str, bytes]]) -> tuple[str, ...]:
        """Keep files, given by name and content, to be read again. Gives their paths within the uploads."""
        places = [f"{number}/{_base_name(name)}" for number, (name, _) in enumerate(files)]
        with self.uploads.adding(", ".join(name for name, _ in files)) as saved:
            for place, (_, content) in zip(places, files, strict=True):
                (saved.folder / place).parent.mkdir()
                (saved.folder / place).write_bytes(content)
        return tuple(f"{saved.id}/{place}" for place in places)

    def add_file(self, name: str, content: bytes) -> str:
        """Keep one uploaded file, and give the upload's id."""
        return self.add_upload([(name, content)])[0].partition("/")[0]

    def file(self, id: str) -> Path | None:
        """What `add_file` kept, unless it has been erased."""
        upload = self.uploads.get(id)
        return next(upload.folder.glob("0/*"), None) if upload else None

    def as_uploaded(self, message: str) -> str:
        """A message in which uploads go by the names that the user knows, not by where they are kept."""
        return re.sub(rf"{re.escape(str(self.uploads.folder))}[\\/][\w-]+[\\/]\d+[\\/]", "", message)


def read_model(saved: Saved) -> "Model":
    """The upgrade of an earlier format takes as long as training, so its result is kept beside the file."""
    from authorship.attribution.file import archive, schema
    from authorship.attribution.model import load

    original, upgraded = saved.folder / MODEL_FILE, saved.folder / f"format-{schema.FORMAT}.model"
    if archive.is_current(original):
        return load(original)
    with suppress(StorageError):
        return load(upgraded)
    model = load(original)
    with suppress(StorageError):
        model.save(upgraded, overwrite=True)
    return model


def write_corpus(
    store: Store, corpus: Corpus, title: str, edits: "pd.DataFrame | None" = None, **details: Any
) -> str:
    facts = {"messages": len(corpus), "authors": len(corpus.authors)}
    sources = [asdict(source) for source in corpus.sources]
    tables = {"messages": corpus.messages, "left_out": corpus.left_out, "changed": corpus.changed}
    with store.adding(title, **{**details, **facts, "sources": sources}) as saved:
        write_tables(saved, **tables, **({} if edits is None else {"edits": edits}))
    return saved.id


def part_ids(saved: Saved) -> list[str]:
    """A version that names no parts is its own one."""
    return list(saved.details.get("parts", [saved.id]))


def is_edited(part: Saved) -> bool:
    """Whether a part is a version from a release that listed no edits, so that they are in its rows."""
    return "ancestors" in part.details


def added_to(part: Saved) -> list[str]:
    """For such a part, the version to which its last files were added. Reading those again needs it."""
    base = part.details.get("intake", {}).get("add_to")
    return [base] if base and is_edited(part) else []


def read_corpus(saved: Saved) -> Corpus:
    optional = ["changed"] if (saved.folder / "changed.parquet").exists() else []  # Version 0.2 kept none.
    messages, left_out, *changed = read_tables(saved, "messages", "left_out", *optional)
    return Corpus(
        messages, left_out, tuple(Source(**source) for source in saved.details["sources"]), *changed
    )


def _base_name(name: str) -> str:
    """A browser sends the name, so it may hold anything."""
    return (
        name.replace("\\", "/").replace(":", "_").replace("\0", "").rpartition("/")[2].strip(". ") or "upload"
    )
