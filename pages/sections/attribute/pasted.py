"""Asking about text that is typed or pasted. The answer follows the typing."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from authorship.attribution import wording
from authorship.attribution.case import Answer
from authorship.charts import case_html
from authorship.charts.typed_shading import Run, shaded_in_place
from authorship.corpus.questioned import QuestionedTexts
from authorship.errors import AuthorshipError
from authorship.plural import counted
from authorship.text import pasting
from authorship.workspace.questions import HELD_OUT, ONE, SEVERAL, Question
from pages.sections.attribute import case_view, drafts
from pages.shared import asking, components, rule

_BOX = Path(__file__).with_name("box.js")
_WORDS = {
    ONE: ("The message", "Type or paste a message, or a longer text."),
    SEVERAL: (
        "The messages",
        "Paste messages by one writer, one on each line. If they have line breaks of their own, put an "
        "empty line between them, or a line of ---.",
    ),
}


def show(id: str, asked: Question) -> None:
    if asked.way == ONE:
        typed, spans = asked.one, [(0, len(asked.one))] if asked.one else []
    else:
        typed, spans = pasting.as_typed(asked.several), pasting.message_spans(asked.several)
    left, right = st.columns(2, gap="large")
    box, key = left.container(), left.container(key="box-key", gap=None)
    if not spans:
        with box:
            _box(asked, typed)
        with left:
            rule.controls(id, asked=asked)
        right.caption("The answer follows your typing.")
        right.button(
            "Nothing to paste? Try an example", on_click=lambda: asking.change(Question, way=HELD_OUT)
        )
        return

    texts = QuestionedTexts.of([typed[begin:end] for begin, end in spans])
    try:
        with key:  # A spinner that comes and goes must not shift the answer or the slider.
            case = case_view.case_of(id, texts)
            contrast = case_view.contrast_of(id, asked, texts) if case.judged else None
    except AuthorshipError:
        with box:  # The text must stay there to be corrected.
            _box(asked, typed)
        raise
    shading = shaded_in_place(typed, spans, case, contrast)
    answer = case.answer(rule.recall(id, asked))
    with box:
        _box(asked, typed, shading.runs, _in_a_line(answer))
    with key:
        if contrast:
            st.html(case_html.shading_key(shading.key, shading.cut, answer))
        if asked.way == SEVERAL:
            _count(asked, len(spans))
    case_view.with_controls(id, asked, texts, columns=(left, right), evidence_at_first=False)


def _box(asked: Question, typed: str, runs: Sequence[Run] = (), answer: str = "") -> None:
    label, placeholder = _WORDS[asked.way]
    components.draw(
        _BOX,
        drafts.BOX,
        field=asked.way,
        text=typed,
        label=label,
        placeholder=placeholder,
        runs=[list(run) for run in runs],
        answer=answer,
    )


def _in_a_line(answer: Answer) -> str:
    return f"{wording.chance(answer.probability)}: {answer.author}" if answer.author else wording.DONT_KNOW


def _count(asked: Question, messages: int) -> None:
    """Say how the text was cut up, and offer the other way where there is one."""
    by_line = pasting.one_a_line(asked.several)
    lines = len(pasting.message_spans(by_line))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"{counted(messages, 'message')}, as numbered.", width="content")
        if pasting.has_rule(asked.several):
            return
        if lines > messages:
            st.button(
                f"No, each line is one: {lines:,} messages",
                key="one-a-line",
                type="tertiary",
                on_click=lambda: asking.change(Question, several=by_line, rival=""),
            )
        st.caption("To part them yourself, put a line of `---` between them.", width="content")
