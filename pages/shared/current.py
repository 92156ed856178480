"""The workspace, this tab's corpus and model, and what has been opened of them."""

from typing import TYPE_CHECKING

import pandas as pd

from authorship.corpus import cleaning
from authorship.corpus.corpus import Corpus
from authorship.workspace import computations
from authorship.workspace.sample import unseen_messages
from authorship.workspace.store import Saved
from authorship.workspace.workspace import Workspace
from pages.shared import address
from pages.shared.caching import cached

if TYPE_CHECKING:
    from authorship.attribution.model import Model


def workspace() -> Workspace:
    return Workspace()


def chosen(kind: str) -> Saved | None:
    """This tab's "corpus", "model" or "case", unless it has none or that has been deleted."""
    return workspace().stores[kind].get(address.get(kind))


@cached("Opening the corpus", keep=3)
def corpus(id: str) -> Corpus:
    """As read and edited, before the training filters."""
    return workspace().corpus(id)


@cached("Cleaning the corpus", keep=3)
def cleaned(id: str) -> Corpus:
    return cleaning.clean(corpus(id))


@cached("Opening the corpus", keep=8)
def overview(id: str) -> computations.Overview:
    return computations.OVERVIEW.of(workspace().corpora.needed(id, "corpus"))


def authors(id: str) -> list[str]:
    return overview(id).authors


@cached("Opening the model")
def model(id: str) -> "Model":
    """Its rule as tuned is `rule.recall(id)`."""
    return computations.with_cache(workspace().model(id), workspace().models.needed(id, "model"))


@cached("Finding messages that the model has not seen")
def unseen(id: str) -> pd.DataFrame:
    return unseen_messages(workspace(), workspace().models.needed(id, "model"), model(id))
