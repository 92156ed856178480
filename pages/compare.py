import streamlit as st

from pages.sections.compare import handovers, neighbours, pairs, search, sets
from pages.shared import current, opening
from pages.shared.fragments import fragment, sections

SECTIONS = {
    sets.TITLE: sets.show,
    search.TITLE: search.show,
    "Likely pairs": pairs.show,
    "Handovers": handovers.show,
    "Who writes alike": neighbours.show,
}


@fragment
def explore(corpus: str) -> None:
    sections(SECTIONS, "compare-tab", corpus)


@fragment
def explore_without_corpus() -> None:
    sections({sets.TITLE: sets.show, search.TITLE: search.show}, "compare-tab-alone", None)


saved = current.chosen("corpus")
opening.heading("Compare", corpus=saved)
if saved:
    explore(saved.id)
else:
    st.info("Two sets can be compared as they are. A corpus of other people's messages sharpens the result.")
    opening.offer_corpus()
    explore_without_corpus()
