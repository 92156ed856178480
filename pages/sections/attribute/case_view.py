"""One writer's texts on the Attribute page: the answer, the candidates, the evidence and the report."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from authorship.attribution import evidence, outline, wording
from authorship.attribution.case import Answer, Case
from authorship.charts import case_html
from authorship.charts.along_text import along_text
from authorship.charts.joint_answer import joint_answer
from authorship.charts.report import case_report
from authorship.decision.threshold import Rule
from pages.shared import current, results
from pages.shared.notices import notice
from pages.shared.text import verbatim

Rows = tuple[tuple[str, str], ...]
"""Each text, with the reason, if any, for which it is known to be unusable."""


def show(id: str, rows: Rows, rule: Rule) -> None:
    case = _case(id, rows)
    answer = case.answer(rule)
    left, right = st.columns(2, gap="large")
    left.html(case_html.answer(answer))
    rival = None
    if case.judged:
        ranked = case.candidates(rule)
        with right:
            st.html(case_html.candidates(ranked, answer, rule))
            results.download(lambda: outline.all_candidates(ranked, answer), "candidates")
        st.subheader("Evidence")
        if answer.author or st.toggle("Show why the closest candidate comes closest", key="closest"):
            if not answer.author:
                notice(wording.NOT_AN_ANSWER, "warning")
            rival = _evidence(id, rows, rule, answer, ranked["author"].tolist()[1:])
    left.download_button(
        "Download the case report",
        lambda: case_report(case, rule, rival=rival),
        "case-report.html",
        "text/html",
        on_click="ignore",
        help="One file to read, print or pass on. It quotes the questioned text and some known messages.",
    )


def _evidence(id: str, rows: Rows, rule: Rule, answer: Answer, rivals: list[str]) -> str | None:
    """Shows the open tab, and gives the rival chosen in it."""
    case = _case(id, rows)
    sections: dict[str, Callable[[], None]] = {
        "Habits": lambda: _habits(id, rows),
        "Track record": lambda: _record(case, rule, answer),
    }
    if outline.is_joint(case):
        sections["Message by message"] = lambda: _by_message(case, rule, answer)
    if outline.has_passages(case):
        sections["Along the text"] = lambda: _along_text(case, rule)
    words, *others = st.tabs(["Words", *sections], key=f"evidence-{list(sections)}", on_change="rerun")
    for tab, section in zip(others, sections.values(), strict=True):
        if tab.open:
            with tab:
                section()
            return None
    with words:
        return _words(id, rows, rivals)


def _words(id: str, rows: Rows, rivals: list[str]) -> str:
    left, right = st.columns([3, 1], gap="large")
    rival = right.selectbox("Compared with", rivals, help="The other authors, likeliest first.")
    contrast = _contrast(id, rows, rival)
    left.html(case_html.shading(_case(id, rows), contrast))
    with right:
        points = contrast.members.rename_axis("part").reset_index(name="points")
        results.download(points, "points", "Download the points")
    return rival


def _habits(id: str, rows: Rows) -> None:
    case, matched = _case(id, rows), _matched(id, rows)
    st.html(case_html.habits(case, matched))
    if len(matched):
        label = "Download all habits, with every known message that has them"
        results.download(lambda: outline.habit_messages(case, matched), "habits", label)


def _record(case: Case, rule: Rule, answer: Answer) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**At this length**")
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
        "alone": results.percent("From it alone"),
        "so_far": results.percent("Up to here"),
        "without": results.percent("Without it"),
        "decisive": "Decisive",
    }
    results.table(table, "message-by-message", column_config=columns)


def _along_text(case: Case, rule: Rule) -> None:
    table = case.along_text(rule)
    verbatim(wording.ALONG_TEXT)
    results.chart(along_text(table), "along-the-text")
    results.download(table, "along-the-text")


@st.cache_resource(max_entries=4, show_spinner="Weighing the text…")
def _case(id: str, rows: Rows) -> Case:
    return current.model(id).case(pd.DataFrame(list(rows), columns=["text", "reason"]))


@st.cache_resource(max_entries=8, show_spinner="Weighing each word…")
def _contrast(id: str, rows: Rows, rival: str) -> evidence.Contrast:
    return evidence.contrast(_case(id, rows), rival)


@st.cache_resource(max_entries=4, show_spinner="Looking for habits in the known messages…")
def _matched(id: str, rows: Rows) -> pd.DataFrame:
    return evidence.habits(_case(id, rows))
