"""Choosing this tab's corpus and model."""

import streamlit as st

from pages.shared import address, current
from pages.shared.binding import bind


def show() -> None:
    with st.sidebar:
        for kind in ("corpus", "model"):
            _chooser(kind, kind.title(), f"chosen-{kind}")
        st.caption("Everything stays on this computer.")


def offer_saved(kind: str) -> None:
    """On a page that lacks a corpus or a model, since a narrow screen hides the sidebar."""
    if current.workspace().stores[kind].all():
        with st.container(width=460):
            _chooser(kind, f"A saved {kind}", f"offered-{kind}")


def _chooser(kind: str, label: str, key: str) -> None:
    names = {saved.id: saved.name for saved in current.workspace().stores[kind].all()}
    chosen = address.get(kind) if address.get(kind) in names else None
    st.selectbox(
        label,
        list(names),
        index=0 if chosen else None,
        format_func=names.__getitem__,
        placeholder="Choose one" if names else "None yet",
        disabled=not names,
        # A browser holds the choice by its name, so a renamed one needs a new control.
        **bind(f"{key}-{hash(tuple(names.items()))}", chosen, lambda id: address.change(**{kind: id})),
    )
