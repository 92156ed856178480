"""The current corpus and model, on every page."""

from collections import Counter

import streamlit as st

from authorship.workspace.shelf import Saved, Shelf
from pages.shared import current
from pages.shared.binding import bind


def show() -> None:
    workspace = current.workspace()
    with st.sidebar:
        _chooser("corpus", workspace.corpora, workspace.current_corpus)
        _chooser("model", workspace.models, workspace.current_model)
        st.caption("Everything stays on this computer.")


def _chooser(kind: str, shelf: Shelf, chosen: Saved | None) -> None:
    every = shelf.all()
    uses = Counter(saved.name for saved in every)
    labels = {one.id: one.name + f" · {one.when}" * (uses[one.name] > 1) for one in every}
    # The key follows the workspace, where a job or another tab may have changed the choice.
    key = f"{kind}-{chosen and chosen.id}"
    st.selectbox(
        kind.title(),
        list(labels),
        index=0 if chosen else None,
        format_func=labels.__getitem__,
        placeholder="Choose one" if labels else "None yet",
        disabled=not labels,
        **bind(key, chosen and chosen.id, lambda id: current.workspace().remember(kind, id)),
    )
