"""Asking about text that is typed or pasted. The answer follows the typing."""

import streamlit as st

from authorship.corpus.questioned import QuestionedTexts
from authorship.workspace.questions import HELD_OUT, Question
from pages.sections.attribute import case_view, drafts
from pages.shared import asking, current, rule
from pages.shared.text import verbatim

_BOX_HEIGHT = 152


def one(id: str, asked: Question) -> None:
    texts = [asked.one] if asked.one else []
    _ask(id, asked, texts, "one", "The message", "Type or paste a message, or a longer text.")


def several(id: str, asked: Question) -> None:
    texts = [line for line in asked.several.split("\n") if line.strip()]
    _ask(
        id, asked, texts, "several", "The messages", "Type or paste messages by one writer, one on each line."
    )


def _ask(id: str, asked: Question, texts: list[str], field: str, label: str, placeholder: str) -> None:
    box, beside = st.columns(2, gap="large")
    box.container(key="question-box").text_area(
        label,
        placeholder=placeholder,
        height=_BOX_HEIGHT,
        label_visibility="collapsed",
        **drafts.bound(asked, field),
    )
    if texts:
        case_view.with_controls(
            id, asked, QuestionedTexts.of(texts), words_in=beside.container(key="beside-box")
        )
    else:
        beside.caption("The answer follows your typing. The words that weigh most will be shaded here.")
        beside.button(
            "Nothing to paste? Try an example", on_click=lambda: asking.change(Question, way=HELD_OUT)
        )
        verbatim(current.model(id).operating_point(rule.controls(id, asked=asked)).summary)
