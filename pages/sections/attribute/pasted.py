"""Asking about pasted text."""

import streamlit as st

from authorship.corpus.questioned import QuestionedTexts
from authorship.workspace.questions import HELD_OUT, Question
from pages.sections.attribute import case_view
from pages.shared import asking, current, rule
from pages.shared.text import verbatim


def one(id: str, asked: Question) -> None:
    _box(asked, "one", "The message", "Paste a message, or a longer text.", height=84)
    _answer(id, asked, [asked.one] if asked.one else [])


def several(id: str, asked: Question) -> None:
    _box(asked, "several", "The messages", "Paste messages by one writer, one on each line.", height=130)
    _answer(id, asked, [line for line in asked.several.split("\n") if line.strip()])


def _box(asked: Question, field: str, label: str, placeholder: str, height: int) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="question-box"):
        st.text_area(
            label,
            placeholder=placeholder,
            height=height,
            label_visibility="collapsed",
            **asking.bound(asked, field, rival=""),
        )
        # The box sends its text when it loses the focus, which a click on this brings about.
        st.button("Who wrote this?", type="primary")


def _answer(id: str, asked: Question, texts: list[str]) -> None:
    if texts:
        case_view.with_controls(id, asked, QuestionedTexts.of(texts))
    else:
        verbatim(current.model(id).operating_point(rule.controls(id)).summary)
        st.button("Nothing to paste? Try an example", on_click=lambda: asking.change(Question, way=HELD_OUT))
