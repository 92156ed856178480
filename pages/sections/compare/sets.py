"""Did one person write two sets of messages?"""

from dataclasses import replace
from typing import TYPE_CHECKING

import streamlit as st

from authorship.workspace.questions import Pairing, Side
from pages.sections.compare import result, work
from pages.sections.compare.choice import choose, messages_of, same_account
from pages.shared import asking, case_bar
from pages.shared.notices import handled, notice

if TYPE_CHECKING:
    from authorship.attribution.verification.background import Background
    from authorship.attribution.verification.comparison import Comparison


def show(corpus: str) -> None:
    if not work.calibrated(corpus):
        return
    asked, chosen = asking.recall(Pairing), {}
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
    result.show(_comparison(corpus, known, questioned, work.background(corpus)))


@st.cache_resource(max_entries=20, show_spinner="Comparing…")
def _comparison(corpus: str, known: Side, questioned: Side, _background: "Background") -> "Comparison":
    from authorship.attribution.verification.comparison import compare

    first, second = messages_of(corpus, known), messages_of(corpus, questioned)
    if same_account(known, questioned):
        first, second = first.iloc[: len(first) // 2], second.iloc[len(first) // 2 :]
    return compare(_background, first, second)
