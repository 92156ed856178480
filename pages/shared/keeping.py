"""Renaming and deleting something saved. Each control's key holds the id of what it was drawn for."""

from collections.abc import Mapping, Sequence

import streamlit as st

from authorship.workspace import bin
from authorship.workspace.store import Saved
from pages.shared import address, current, mistakes, notices
from pages.shared.text import literal, verbatim


def renaming(kind: str, saved: Saved) -> None:
    key = f"rename-{saved.id}-{hash(saved.title)}"
    with st.popover("Rename", key=key), st.form(f"{key}-form", border=False, width=420), mistakes.handled():
        title = st.text_input(f"Name of the {kind}", saved.title)
        if st.form_submit_button("Save the name", type="primary"):
            current.workspace().stores[kind].rename(saved.id, title)
            st.rerun()


def deletion(
    kind: str,
    saved: Saved,
    remark: str = "",
    *,
    name: str = "",
    choices: Mapping[str, tuple[Sequence[Saved], Saved | None]] | None = None,
) -> None:
    """`choices` has, for each button, what it deletes and what the tab looks at instead."""
    name = name or saved.name
    with st.popover("Delete", key=f"delete-{saved.id}"), st.container(width=420), mistakes.handled():
        verbatim(f"Move “{name}” to the bin? It can be restored from there. {remark}")
        for number, (label, (doomed, instead)) in enumerate(
            (choices or {f"Delete this {kind}": ([saved], None)}).items()
        ):
            if st.button(label, key=f"delete-{saved.id}-{number}"):
                bin.delete(current.workspace(), kind, [one.id for one in doomed])
                if instead or address.get(kind) != saved.id:  # Otherwise the page itself says so.
                    notices.say(f"Moved {literal(name)} to the bin.")
                if instead:
                    address.change(**{kind: instead.id})
                st.rerun()
