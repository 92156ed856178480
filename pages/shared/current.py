"""The workspace, this tab's corpus and model, and what has been opened of them."""

from typing import TYPE_CHECKING

import streamlit as st

from authorship.corpus import cleaning
from authorship.corpus.corpus import Corpus
from authorship.workspace import entries
from authorship.workspace.shelf import Saved
from authorship.workspace.workspace import Workspace
from pages.shared import address

if TYPE_CHECKING:
    from authorship.attribution.model import Model


def workspace() -> Workspace:
    return Workspace()


def chosen(kind: str) -> Saved | None:
    """This tab's "corpus", "model" or "case", unless it has none or that has been deleted."""
    return workspace().shelves[kind].get(address.get(kind))


@st.cache_resource(max_entries=3, show_spinner="Opening the corpus…")
def corpus(id: str) -> Corpus:
    """As read and edited, before the training filters."""
    return workspace().corpus(id)


@st.cache_resource(max_entries=3, show_spinner="Cleaning the corpus…")
def cleaned(id: str) -> Corpus:
    return cleaning.clean(corpus(id))


@st.cache_resource(max_entries=8, show_spinner="Opening the corpus…")
def overview(id: str) -> entries.Overview:
    return entries.OVERVIEW.of(workspace().corpora.needed(id, "corpus"))


def authors(id: str) -> list[str]:
    return overview(id).authors


@st.cache_resource(max_entries=2, show_spinner="Opening the model…")
def model(id: str) -> "Model":
    """Its rule as tuned is `rule.recall(id)`."""
    return entries.with_cache(workspace().model(id), workspace().models.needed(id, "model"))
