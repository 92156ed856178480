"""The workspace and its current corpus and model. They live on disk, so a restart loses nothing."""

from typing import TYPE_CHECKING

import streamlit as st

from authorship.corpus import cleaning
from authorship.corpus.corpus import Corpus
from authorship.workspace.sample import add_sample
from authorship.workspace.shelf import Saved
from authorship.workspace.workspace import Workspace
from pages.shared.navigation import go_to

if TYPE_CHECKING:
    from authorship.attribution.model import Model


def workspace() -> Workspace:
    return Workspace()


@st.cache_resource(max_entries=3, show_spinner="Opening the corpus…")
def corpus(id: str) -> Corpus:
    """As read and edited, before the training filters."""
    return workspace().corpus(id)


@st.cache_resource(max_entries=3, show_spinner="Cleaning the corpus…")
def cleaned(id: str) -> Corpus:
    return cleaning.clean(corpus(id))


@st.cache_resource(max_entries=8, show_spinner=False)
def authors(id: str) -> list[str]:
    return corpus(id).authors


@st.cache_resource(max_entries=2, show_spinner="Opening the model…")
def model(id: str) -> "Model":
    return workspace().model(id)


def needed_corpus() -> Saved:
    """The current corpus. Without one, the page ends here with the way to get one."""
    saved = workspace().current_corpus
    if saved is None:
        st.info("This page needs a corpus: messages whose authors are known.")
        with st.container(horizontal=True):
            if st.button("Use the sample", type="primary", help="Model-written fiction, for trying things."):
                add_sample(workspace())
                st.rerun()
            if st.button("Load my own messages"):
                go_to("corpus")
        st.stop()
    return saved
