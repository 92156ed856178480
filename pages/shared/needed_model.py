"""The opening of a page that works on a model."""

import streamlit as st

from authorship.workspace.shelf import Saved
from pages.shared import current, quick_start, training
from pages.shared.navigation import go_to


def needed_model() -> Saved:
    """The current model. Without one, the page ends here with the way to get one."""
    workspace = current.workspace()
    if workspace.current_model is None and training.watch():
        st.stop()
    saved = workspace.current_model
    if saved is None:
        _offer_one(workspace.current_corpus)
        st.stop()
    if quick_start.is_sample(saved):
        st.caption(quick_start.FICTION)
    return saved


def _offer_one(corpus: Saved | None) -> None:
    st.info("This page needs a model, which learns from known messages how each author writes.")
    if corpus:
        st.button("Train a model", type="primary", on_click=training.start, args=(corpus,))
    else:
        quick_start.offer()
        if st.button("Load my own messages"):
            go_to("corpus")
