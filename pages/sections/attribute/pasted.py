"""Asking about pasted text."""

import streamlit as st

from pages.sections.attribute import case_view
from pages.shared import current, question, rule
from pages.shared.text import verbatim


def one(id: str) -> None:
    text = _box("one", "The message", "Paste a message, or a longer text.", height=84)
    _answer(id, [text] if text else [])


def several(id: str) -> None:
    text = _box("several", "The messages", "Paste messages by one writer, one on each line.", height=130)
    _answer(id, [line for line in text.split("\n") if line.strip()])


def _box(field: str, label: str, placeholder: str, height: int) -> str:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_area(
            label,
            placeholder=placeholder,
            height=height,
            label_visibility="collapsed",
            **question.bound(field),
        )
        # The box sends its text when it loses the focus, which a click on this brings about.
        st.button("Who wrote this?", type="primary")
    return text or ""


def _answer(id: str, texts: list[str]) -> None:
    chosen = rule.controls(id)
    if texts:
        case_view.show(id, tuple((text, "") for text in texts), chosen)
    else:
        verbatim(current.model(id).operating_point(chosen).summary)
        st.button("Nothing to paste? Try an example", on_click=lambda: question.change(way=question.HELD_OUT))
