"""Did one person write two sets of messages?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from authorship.progress import Progress
from authorship.workspace.questions import ACCOUNT, Asked, Listing, Pairing, Side
from authorship.workspace.workspace import FICTION
from pages.sections.compare import result, work
from pages.sections.compare.choice import choose, choose_method, exhibits, messages_of, same_account
from pages.shared import address, asking, caching, case_bar
from pages.shared.mistakes import handled

if TYPE_CHECKING:
    from authorship.verification.comparison import Comparison, Listed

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
    asked = replace(asked, known=chosen.get("known", Side()), questioned=chosen.get("questioned", Side()))
    with bar:
        case_bar.show(asked, corpus or "")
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
    if corpus and not asked.without_background:
        work.background(corpus)  # With a bar of its own.
    found = _compared(corpus, known, questioned, method, asked.without_background, asked.listed(corpus))
    case_bar.answered(asked, f"{found.strength or 'No result'}. {found.meaning}")
    from_corpus = {
        "the known messages": known.way == ACCOUNT,
        "the questioned messages": questioned.way == ACCOUNT,
        "the background": not asked.without_background,
    }
    result.show(found, report_on(found, asked, exhibits(known, questioned), corpus, from_corpus))


def offer(
    corpus: str, known: Side, questioned: Side, listed: "Listed | None", without_topic: bool = False
) -> None:
    """A button on another tab, which leads here with these two sets, and with what its list said of them."""
    listing = (
        Listing(*listed, corpus, known.narrowed(), questioned.narrowed(), without_topic) if listed else None
    )
    if st.button("Compare these two in full", key=f"in-full-{hash((known, questioned))}"):
        with address.together():
            asking.change(
                Pairing,
                known=known,
                questioned=questioned,
                without_topic=without_topic,
                without_background=False,
                listing=listing,
            )
            address.change(section=TITLE)
        st.rerun()


def report_on(
    found: "Comparison", asked: Asked, files: list[str], corpus: str | None, from_corpus: dict[str, bool]
) -> Callable[[], str]:
    """`from_corpus` says, for each part of the comparison, whether it was taken from the open corpus."""
    from authorship.charts.comparison_report import comparison_report

    remark, parts = "", [part for part, taken in from_corpus.items() if taken]
    if parts and corpus and work.is_sample(corpus):
        remark = f"Taken from the sample: {', '.join(parts)}. {FICTION}"
    return partial(comparison_report, found, case_bar.particulars(asked, files), remark)


@caching.cached_with_progress("Comparing")
def _compared(
    progress: Progress,
    corpus: str | None,
    known: Side,
    questioned: Side,
    method: str,
    alone: bool,
    listed: "Listed | None",
) -> "Comparison":
    from authorship.verification.comparison import compare

    first, second = messages_of(corpus, known), messages_of(corpus, questioned)
    if halved := same_account(known, questioned):
        first, second = first.iloc[: len(first) // 2], second.iloc[len(first) // 2 :]
    background = work.background(corpus) if corpus and not alone else None
    found = compare(background, first, second, method=method, listed=listed, progress=progress)
    return replace(found, notes=(_HALVED, *found.notes)) if halved else found
