"""The folder that holds an analyst's corpora, models, experiments and current choices."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from authorship.corpus.corpus import Corpus, Source
from authorship.errors import StorageError
from authorship.workspace.folder import prepared
from authorship.workspace.shelf import Saved, Shelf, read_json, write_json

if TYPE_CHECKING:
    from authorship.attribution.model import Model

MODEL_FILE = "model.zip"


class Workspace:
    """Saved corpora never change: an edit is saved as a new corpus, so nothing is lost by it."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = prepared(folder)
        self.corpora, self.models, self.uploads, self.experiments, self.jobs = (
            Shelf(self.folder / name) for name in ("corpora", "models", "uploads", "experiments", "jobs")
        )

    def remember(self, key: str, value: Any) -> None:
        """Keep a choice, as JSON, across refreshes and restarts. `key` is the program's, never a user's."""
        write_json(self.folder / "choices" / f"{key}.json", value)

    def recall(self, key: str) -> Any:
        return read_json(self.folder / "choices" / f"{key}.json")

    @property
    def current_corpus(self) -> Saved | None:
        return self.corpora.get(self.recall("corpus"))

    @property
    def current_model(self) -> Saved | None:
        return self.models.get(self.recall("model"))

    def add_corpus(self, corpus: Corpus, name: str, **details: Any) -> str:
        """Save a corpus, make it the current one, and give its id."""
        facts = {"messages": len(corpus), "authors": len(corpus.authors)}
        sources = [asdict(source) for source in corpus.sources]
        with self.corpora.adding(name, **{**details, **facts, "sources": sources}) as saved:
            corpus.messages.to_parquet(saved.folder / "messages.parquet")
            corpus.left_out.to_parquet(saved.folder / "left_out.parquet")
        self.remember("corpus", saved.id)
        return saved.id

    def corpus(self, id: str) -> Corpus:
        saved = _present(self.corpora, id, "corpus")
        sources = tuple(Source(**source) for source in saved.details.get("sources", ()))
        return Corpus(read_table(saved, "messages"), read_table(saved, "left_out"), sources)

    def add_model(self, model: "Model", name: str, **details: Any) -> str:
        """Save a model, make it the current one, and give its id."""
        with self.models.adding(name, **details) as saved:
            model.save(saved.folder / MODEL_FILE)
        self.remember("model", saved.id)
        return saved.id

    def model(self, id: str) -> "Model":
        from authorship.attribution.model import load

        return load(self.model_path(id))

    def model_path(self, id: str) -> Path:
        return _present(self.models, id, "model").folder / MODEL_FILE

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
        """What `add_file` kept, unless it has been deleted."""
        upload = self.uploads.get(id)
        return next(upload.folder.glob("0/*"), None) if upload else None


def read_table(saved: Saved, name: str) -> pd.DataFrame:
    try:
        return pd.read_parquet(saved.folder / f"{name}.parquet")
    except (OSError, ValueError) as error:
        raise StorageError(f"{saved.folder} is damaged. Restore it from a backup, or delete it.") from error


def _present(shelf: Shelf, id: str, kind: str) -> Saved:
    if saved := shelf.get(id):
        return saved
    raise StorageError(f"That {kind} is no longer in the workspace. Choose another.")


def _base_name(name: str) -> str:
    """A browser sends the name, so it may hold anything."""
    return (
        name.replace("\\", "/").replace(":", "_").replace("\0", "").rpartition("/")[2].strip(". ") or "upload"
    )
