"""One writer's texts on the Attribute page: the answer, the candidates, the evidence and the report."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authorship.attribution import evidence, outline, reference_wording, wording
from authorship.attribution.case import Answer, Case
from authorship.charts import case_html, habit_evidence
from authorship.charts.along_text import along_text
from authorship.charts.joint_answer import joint_answer
from authorship.charts.report import case_report
from authorship.corpus.questioned import QuestionedTexts
from authorship.decision.threshold import Rule
from authorship.workspace.questions import Question
from pages.shared import asking, caching, case_bar, current, results
from pages.shared.fragments import disclosure, sections
from pages.shared.notices import notice
from pages.shared.rule import controls, pinned, stating
from pages.shared.text import verbatim


def with_controls(
    id: str,
    asked: Question,
    texts: QuestionedTexts,
    exhibits: Iterable[str] = (),
    *,
    columns: Sequence[DeltaGenerator] = (),
    evidence_at_first: bool = True,
) -> None:
    """The slider on the left, and the answer on the right, under what those `columns` hold already."""
    left, right = columns or st.columns(2, gap="large")
    with right:
        case = case_of(id, texts)
    with left:
        rule = controls(
            id,
            [case.model.tested_size(case.size)],
            asked=asked,
            threshold_of=lambda rule: case.operating_point(rule).threshold,
        )
    answer = case.answer(rule)
    with right:
        _answer(id, asked, case, rule, answer)
        case_bar.answered(pinned(id, asked), wording.answer_in_a_line(answer))
        _ranking(case, rule, answer)
    with left:
        _report(asked, case, rule, exhibits)
    _evidence(id, asked, texts, rule, answer, at_first=evidence_at_first)


def show(id: str, asked: Question, texts: QuestionedTexts, rule: Rule, exhibits: Iterable[str] = ()) -> None:
    """Under a rule whose controls are elsewhere."""
    case = case_of(id, texts)
    answer = case.answer(rule)
    left, right = st.columns(2, gap="large")
    with left:
        _answer(id, asked, case, rule, answer)
        _report(asked, case, rule, exhibits)
    with right:
        _ranking(case, rule, answer)
    _evidence(id, asked, texts, rule, answer, at_first=True)


def _answer(id: str, asked: Question, case: Case, rule: Rule, answer: Answer) -> None:
    st.html(case_html.answer(answer, brief=True))
    if _leads_with_questions(case, answer):
        st.html(case_html.questions(case, answer, rule))
    statement_helps = case.needs_statement or (answer.reference_free and not answer.author)
    offered = statement_helps and rule.strangers > 0 and len(case.model.authors) > 1
    stating(id, asked, offered=offered)


def _leads_with_questions(case: Case, answer: Answer) -> bool:
    """For a message the bars answer both, and the sentences wait among the exact figures."""
    return answer.only_among_suspects or outline.is_document(case)


def _ranking(case: Case, rule: Rule, answer: Answer) -> None:
    if case.judged:
        st.html(case_html.candidates(case.candidates(rule), answer, rule, brief=True))


def _report(asked: Question, case: Case, rule: Rule, exhibits: Iterable[str] = ()) -> None:
    particulars, rival = case_bar.particulars(asked, exhibits), _rival(asked, case)
    results.file(
        "Download the case report",
        lambda: case_report(case, rule, rival=rival or None, particulars=particulars),
        "case-report.html",
        subject=particulars.name or None,
        help="One file to read, print or pass on. It quotes the questioned text and some known messages.",
    )


def _evidence(
    id: str, asked: Question, texts: QuestionedTexts, rule: Rule, answer: Answer, *, at_first: bool
) -> None:
    """It is open `at_first` only for an author who is named."""
    case = case_of(id, texts)
    if not case.judged:
        return
    if answer.author:
        place = disclosure("Evidence", f"evidence-{at_first}", at_first=at_first)
    else:
        place = disclosure("Why the closest candidate comes closest", "closest")
    if not place.open:
        return
    parts: dict[str, Callable[[], None]] = {
        "Words": lambda: _words(id, asked, texts),
        "Habits": lambda: _habits(id, texts),
        "Track record": lambda: _record(case, rule, answer),
    }
    if outline.is_joint(case):
        parts["Message by message"] = lambda: _by_message(case, rule, answer)
    if outline.has_passages(case):
        parts["Along the text"] = lambda: _along_text(case, rule)
    parts["Exact figures"] = lambda: _figures(case, rule, answer, contrast_of(id, asked, texts))
    with place:
        if not answer.author:
            notice(wording.NOT_AN_ANSWER, "warning")
        sections(parts, f"evidence-{list(parts)}")


@caching.cached("Weighing the text", keep=4)
def case_of(id: str, texts: QuestionedTexts) -> Case:
    return current.model(id).case(texts)


def contrast_of(id: str, asked: Question, texts: QuestionedTexts) -> evidence.Contrast:
    return _contrast(id, texts, _rival(asked, case_of(id, texts)))


def _rival(asked: Question, case: Case) -> str:
    """The one that was chosen, or else the runner-up."""
    rivals = evidence.rivals(case) if case.judged else []
    return asked.rival if asked.rival in rivals else next(iter(rivals), "")


def _words(id: str, asked: Question, texts: QuestionedTexts) -> None:
    case = case_of(id, texts)
    left, right = st.columns([3, 1], gap="large")
    right.selectbox(
        "Compared with",
        evidence.rivals(case),
        help="The other authors, likeliest first.",
        **asking.bound(replace(asked, rival=_rival(asked, case)), "rival"),
    )
    with left:
        st.html(case_html.shading(case, contrast_of(id, asked, texts), brief=True))


def _figures(case: Case, rule: Rule, answer: Answer, contrast: evidence.Contrast) -> None:
    ranked = case.candidates(rule)
    left, right = st.columns(2, gap="large")
    with left:
        st.html(case_html.candidates(ranked, answer, rule))
        results.download(lambda: outline.all_candidates(ranked, answer), "candidates")
    with right:
        if not _leads_with_questions(case, answer):
            st.html(case_html.questions(case, answer, rule))
        verbatim(f"{wording.margin(contrast)}\n\n{reference_wording.basis(answer)}".strip())
        points = contrast.members.rename_axis("part").reset_index(name="points")
        results.download(points, "points", "Download the points")


def _habits(id: str, texts: QuestionedTexts) -> None:
    case, matched = case_of(id, texts), _matched(id, texts)
    st.html(habit_evidence.habits(case, matched))
    if compared := evidence.document_habits(case):
        results.download(compared.table, "habits-by-suspect", "Download the counts for each suspect")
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
    verbatim(f"{wording.driver(table)} Below is {wording.chance_of(answer)}.")
    results.chart(joint_answer(table, answer), "joint-answer")
    columns = {
        "message": st.column_config.NumberColumn("Message", width=70),
        "text": st.column_config.TextColumn("Text", width=280),
        "alone": results.chance("From it alone"),
        "so_far": results.chance("Up to here"),
        "without": results.chance("Without it"),
        "decisive": st.column_config.CheckboxColumn("Decisive", width=80),
    }
    results.table(table, "message-by-message", column_config=columns)


def _along_text(case: Case, rule: Rule) -> None:
    table = case.along_text(rule)
    verbatim(wording.ALONG_TEXT)
    results.chart(along_text(table), "along-the-text")
    results.download(table, "along-the-text")


@caching.cached("Weighing each word", keep=8)
def _contrast(id: str, texts: QuestionedTexts, rival: str) -> evidence.Contrast:
    return evidence.contrast(case_of(id, texts), rival)


@caching.cached("Looking for habits in the known messages", keep=4)
def _matched(id: str, texts: QuestionedTexts) -> pd.DataFrame:
    return evidence.habits(case_of(id, texts))
