"""Restoring what has been deleted, or erasing it."""

import streamlit as st

from authorship.errors import AuthorshipError
from authorship.plural import counted
from authorship.workspace import bin
from authorship.workspace.bin import Deletion
from authorship.workspace.store import time_of
from pages.shared import browser_tab, caching, current, notices
from pages.shared.text import literal, verbatim


def card(deletion: Deletion) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            verbatim(deletion.name, "font-weight:600")
            verbatim(
                f"{deletion.kind.title()}, deleted {time_of(deletion.id)}", "opacity:.75;font-size:.875rem"
            )
        if st.button("Restore", key=f"restore-{deletion.id}"):
            bin.restore(current.workspace(), deletion.items[0].id)
            notices.say(f"Restored {literal(deletion.name)}.")
            st.rerun()


def emptying(contents: list[Deletion]) -> None:
    shown = tuple(deletion.id for deletion in contents)
    key = f"empty-{hash(shown)}-{st.session_state.get('emptied', 0)}"
    with st.popover("Empty the bin", key=key, width="stretch"), st.container(width=420):
        st.markdown(
            f"**Erase {counted(len(shown), 'deleted item')} and all leftovers for good?** "
            "A model that you keep still holds the messages that it learnt from. Your own files stay."
        )
        # As a callback, it runs on what was listed, even if the list has grown since.
        st.button("Erase for good", key=f"{key}-sure", on_click=_empty, args=(shown,))


def _empty(shown: tuple[str, ...]) -> None:
    try:
        bin.empty(current.workspace(), shown, browser_tab.addresses())
    except AuthorshipError as error:
        notices.say(literal(str(error)))
        return
    caching.forget_all()
    notices.say("The bin is empty.")
    if bin.is_shared(current.workspace()):
        notices.say(
            "Another running program uses this workspace, so its questions and uploads were kept. "
            "To erase those too, close it and empty the bin again."
        )
    st.session_state["emptied"] = st.session_state.get("emptied", 0) + 1
