"""Did one person write two sets of messages?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress
from authorship.workspace import computations
from authorship.workspace.questions import ACCOUNT, Asked, Pairing, Side
from authorship.workspace.workspace import FICTION
from pages.sections.compare import result, work
from pages.sections.compare.choice import choose, choose_method, exhibits, messages_of, same_account
from pages.shared import address, asking, case_bar, current, memory
from pages.shared.mistakes import handled

if TYPE_CHECKING:
    from authorship.verification.comparison import Comparison

TITLE = "Two sets of messages"

_HALVED = "This is one account twice, so its earlier messages are compared with its later ones."


def show(corpus: str | None) -> None:
    asked = asking.recall(Pairing)
    chosen: dict[str, Any] = {}
    bar = st.container()
    for column, side in zip(st.columns(2, gap="large"), ("known", "questioned"), strict=True):
        with column, handled():
            if choice := choose(corpus, asked, side):
                chosen[side] = choice
    if corpus and (len(chosen) == 2 or case_bar.opened(Pairing)):
        with bar:
            case_bar.show(replace(asked, **chosen), corpus)
    if len(chosen) < 2:
        st.caption("Give both sets to see whether one person wrote them. Neither needs to be in a corpus.")
        return
    known, questioned = chosen.values()
    with st.container(horizontal=True):
        method = choose_method(asked)
        if corpus:
            st.toggle(
                "Leave the corpus out",
                help="The ratio then rests on the two sets alone. Choose it if the corpus's authors are "
                "another kind of writer than these two, or on another platform.",
                **asking.bound(asked, "without_background"),
            )
    found = _comparison(corpus, known, questioned, method, alone=asked.without_background)
    result.show(found, report_on(found, Pairing, exhibits(known, questioned), corpus))


def offer(known: Side, questioned: Side, without_topic: bool = False) -> None:
    """A button on another tab, which leads here with these two sets."""
    if st.button("Compare these two in full", key=f"in-full-{hash((known, questioned))}"):
        with address.together():
            asking.change(
                Pairing,
                known=known,
                questioned=questioned,
                without_topic=without_topic,
                without_background=False,
            )
            address.change(section=TITLE)
        st.rerun()


def report_on(
    found: "Comparison", kind: type[Asked], files: list[str], corpus: str | None
) -> Callable[[], str]:
    from authorship.charts.comparison_report import comparison_report

    remark = FICTION if corpus and work.is_sample(corpus) else ""
    return partial(comparison_report, found, case_bar.particulars(asking.recall(kind), files), remark)


def _comparison(corpus: str | None, known: Side, questioned: Side, method: str, alone: bool) -> "Comparison":
    if corpus and not alone:
        accounts = [side.account for side in (known, questioned) if side.way == ACCOUNT]
        if method == DEFAULT_METHOD and len(accounts) == 2 and accounts == current.authors(corpus)[:2]:
            return memory.cached(computations.FIRST_PAIR, corpus)
        work.background(corpus)  # With a bar of its own.
    return _compared(corpus, known, questioned, method, alone)


@memory.remembered_with_progress("Comparing")
def _compared(
    progress: Progress, corpus: str | None, known: Side, questioned: Side, method: str, alone: bool
) -> "Comparison":
    from authorship.verification.comparison import compare

    first, second = messages_of(corpus, known), messages_of(corpus, questioned)
    if halved := same_account(known, questioned):
        first, second = first.iloc[: len(first) // 2], second.iloc[len(first) // 2 :]
    background = work.background(corpus) if corpus and not alone else None
    found = compare(background, first, second, method=method, progress=progress)
    return replace(found, notes=(_HALVED, *found.notes)) if halved else found
