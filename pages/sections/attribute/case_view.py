"""One writer's texts on the Attribute page: the answer, the candidates, the evidence and the report."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authorship.attribution import evidence, outline, wording
from authorship.attribution.case import Answer, Case
from authorship.charts import case_html
from authorship.charts.along_text import along_text
from authorship.charts.joint_answer import joint_answer
from authorship.charts.report import case_report
from authorship.corpus.questioned import QuestionedTexts
from authorship.decision.threshold import Rule
from authorship.workspace.questions import Question
from pages.shared import asking, case_bar, current, memory, results
from pages.shared.fragments import sections
from pages.shared.notices import notice
from pages.shared.rule import controls, stating
from pages.shared.text import verbatim

_SHADED_BESIDE = 600
_FITS_BESIDE = 200
"""Characters. More must be scrolled beside the box, so the evidence shows them too."""


def with_controls(
    id: str,
    asked: Question,
    texts: QuestionedTexts,
    exhibits: Iterable[str] = (),
    *,
    words_in: DeltaGenerator | None = None,
) -> None:
    """Under the sliders, which show the threshold for this case."""
    with words_in or st.container():  # A spinner that comes and goes must not shift the sliders.
        case = _case(id, texts)
    rule = controls(id, asked=asked, threshold_of=lambda rule: case.operating_point(rule).threshold)
    show(id, asked, texts, rule, exhibits, words_in=words_in)


def show(
    id: str,
    asked: Question,
    texts: QuestionedTexts,
    rule: Rule,
    exhibits: Iterable[str] = (),
    *,
    words_in: DeltaGenerator | None = None,
) -> None:
    """`words_in` is a place for the shaded words, beside the box in which they are typed."""
    case, particulars = _case(id, texts), case_bar.particulars(asked, exhibits)
    answer = case.answer(rule)
    ranked = case.candidates(rule) if case.judged else pd.DataFrame({"author": []})
    rivals = evidence.rivals(case) if case.judged else []
    rival = asked.rival if asked.rival in rivals else next(iter(rivals), "")
    if words_in and case.judged:
        with words_in:
            st.html(case_html.shaded_words(case, _contrast(id, texts, rival), answer, _SHADED_BESIDE))
    left, right = st.columns(2, gap="large")
    with left:
        st.html(case_html.answer(answer))
        statement_helps = case.needs_statement or (answer.reference_free and not answer.author)
        stating(id, asked, offered=statement_helps and rule.strangers > 0 and len(case.model.authors) > 1)
        results.file(
            "Download the case report",
            lambda: case_report(case, rule, rival=rival or None, particulars=particulars),
            "case-report.html",
            subject=particulars.name or None,
            help="One file to read, print or pass on. It quotes the questioned text and some known messages.",
        )
    if case.judged:
        with right:
            st.html(case_html.candidates(ranked, answer, rule))
            results.download(lambda: outline.all_candidates(ranked, answer), "candidates")
        st.subheader("Evidence")
        if answer.author or st.toggle("Show why the closest candidate comes closest", key="closest"):
            if not answer.author:
                notice(wording.NOT_AN_ANSWER, "warning")
            shaded_above = words_in is not None and len(texts) == 1 and len(texts.texts[0]) <= _FITS_BESIDE
            words = partial(_words, id, replace(asked, rival=rival), texts, rivals, shaded_above=shaded_above)
            _evidence(id, texts, rule, answer, words)


def _evidence(id: str, texts: QuestionedTexts, rule: Rule, answer: Answer, words: Callable[[], None]) -> None:
    case = _case(id, texts)
    parts: dict[str, Callable[[], None]] = {
        "Words": words,
        "Habits": lambda: _habits(id, texts),
        "Track record": lambda: _record(case, rule, answer),
    }
    if outline.is_joint(case):
        parts["Message by message"] = lambda: _by_message(case, rule, answer)
    if outline.has_passages(case):
        parts["Along the text"] = lambda: _along_text(case, rule)
    sections(parts, f"evidence-{list(parts)}")


def _words(
    id: str, asked: Question, texts: QuestionedTexts, rivals: list[str], *, shaded_above: bool
) -> None:
    left, right = st.columns([3, 1], gap="large")
    right.selectbox(
        "Compared with", rivals, help="The other authors, likeliest first.", **asking.bound(asked, "rival")
    )
    contrast = _contrast(id, texts, asked.rival)
    with left:
        if shaded_above:
            verbatim(wording.margin(contrast))
        else:
            st.html(case_html.shading(_case(id, texts), contrast))
    with right:
        points = contrast.members.rename_axis("part").reset_index(name="points")
        results.download(points, "points", "Download the points")


def _habits(id: str, texts: QuestionedTexts) -> None:
    case, matched = _case(id, texts), _matched(id, texts)
    st.html(case_html.habits(case, matched))
    if len(matched):
        label = "Download all habits, with every known message that has them"
        results.download(lambda: outline.habit_messages(case, matched), "habits", label)


def _record(case: Case, rule: Rule, answer: Answer) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**On cases like this one**")
        verbatim(wording.track_record(evidence.track_record(case, rule), answer.candidate))
    with right:
        st.markdown("**A second opinion, on style alone**")
        verbatim(wording.style_opinion(evidence.style_opinion(case), answer.candidate))
    st.caption(wording.HELD_OUT)


def _by_message(case: Case, rule: Rule, answer: Answer) -> None:
    table = case.by_message(rule)
    verbatim(f"{wording.driver(table)} Below is the chance that the writer is {answer.candidate}.")
    results.chart(joint_answer(table, answer), "joint-answer")
    columns = {
        "message": st.column_config.NumberColumn("Message", width=70),
        "text": st.column_config.TextColumn("Text", width=320),
        "alone": results.chance("From it alone"),
        "so_far": results.chance("Up to here"),
        "without": results.chance("Without it"),
        "decisive": "Decisive",
    }
    results.table(table, "message-by-message", column_config=columns)


def _along_text(case: Case, rule: Rule) -> None:
    table = case.along_text(rule)
    verbatim(wording.ALONG_TEXT)
    results.chart(along_text(table), "along-the-text")
    results.download(table, "along-the-text")


@memory.remembered("Weighing the text", keep=4)
def _case(id: str, texts: QuestionedTexts) -> Case:
    return current.model(id).case(texts)


@memory.remembered("Weighing each word", keep=8)
def _contrast(id: str, texts: QuestionedTexts, rival: str) -> evidence.Contrast:
    return evidence.contrast(_case(id, texts), rival)


@memory.remembered("Looking for habits in the known messages", keep=4)
def _matched(id: str, texts: QuestionedTexts) -> pd.DataFrame:
    return evidence.habits(_case(id, texts))
