import streamlit as st

from pages.sections.compare import map_and_tree, pairs, sets
from pages.shared import current
from pages.shared.notices import handled

SECTIONS = {
    "Two sets of messages": sets.show,
    "Likely pairs in the corpus": pairs.show,
    "Map and tree": map_and_tree.show,
}


@st.fragment
def explore(corpus: str) -> None:
    tabs = st.tabs(list(SECTIONS), key="compare-tab", on_change="rerun")
    for tab, section in zip(tabs, SECTIONS.values(), strict=True):
        if tab.open:
            with tab, handled():
                section(corpus)


st.title("Compare")
explore(current.needed_corpus().id)
