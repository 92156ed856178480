"""Did one person write two sets of messages?"""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from authorship.methods.registry import DEFAULT_METHOD
from authorship.workspace import entries
from authorship.workspace.questions import ACCOUNT, Pairing, Side
from authorship.workspace.workspace import FICTION
from pages.sections.compare import result, work
from pages.sections.compare.choice import choose, choose_method, exhibits, messages_of, same_account
from pages.shared import address, asking, case_bar, current, jobs
from pages.shared.notices import handled, notice

if TYPE_CHECKING:
    from authorship.verification.comparison import Comparison

TITLE = "Two sets of messages"


def show(corpus: str) -> None:
    if not work.calibrated(corpus):
        return
    asked = asking.recall(Pairing)
    chosen: dict[str, Any] = {}
    bar = st.container()
    for column, side in zip(st.columns(2, gap="large"), ("known", "questioned"), strict=True):
        with column, handled():
            if choice := choose(corpus, asked, side):
                chosen[side] = choice
    if len(chosen) == 2 or case_bar.opened(Pairing):
        with bar:
            case_bar.show(replace(asked, **chosen), corpus)
    if len(chosen) < 2:
        st.caption(
            "Give both sets to see whether one person wrote them. Neither writer needs to be in the corpus."
        )
        return
    known, questioned = chosen.values()
    if same_account(known, questioned):
        notice("This is one account twice, so its earlier messages are compared with its later ones.")
    _result(corpus, known, questioned, choose_method(asked))


def offer(known: Side, questioned: Side, without_topic: bool = False) -> None:
    """A button on another tab, which leads here with these two sets."""
    if st.button("Compare these two in full", key=f"in-full-{hash((known, questioned))}"):
        with address.together():
            asking.change(Pairing, known=known, questioned=questioned, without_topic=without_topic)
            address.change(section=TITLE)
        st.rerun()


def _result(corpus: str, known: Side, questioned: Side, method: str) -> None:
    from authorship.charts.comparison_report import comparison_report

    found = _comparison(corpus, known, questioned, method)
    particulars = case_bar.particulars(Pairing, exhibits(known, questioned))
    result.show(found, partial(comparison_report, found, particulars, FICTION * work.is_sample(corpus)))


def _comparison(corpus: str, known: Side, questioned: Side, method: str) -> "Comparison":
    from authorship.verification.comparison import compare

    accounts = [side.account for side in (known, questioned) if side.way == ACCOUNT]
    if method == DEFAULT_METHOD and accounts == current.authors(corpus)[:2]:
        return jobs.cached(entries.FIRST_PAIR, corpus)
    first, second = messages_of(corpus, known), messages_of(corpus, questioned)
    if same_account(known, questioned):
        first, second = first.iloc[: len(first) // 2], second.iloc[len(first) // 2 :]
    learnt, key = work.background(corpus), (corpus, known, questioned, method)
    return jobs.result(
        "Comparing", key, lambda progress: compare(learnt, first, second, method=method, progress=progress)
    )
