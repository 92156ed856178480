import streamlit as st

from pages.widgets import compare_map, compare_pairs, compare_sets, current
from pages.widgets.notices import handled

SECTIONS = {
    "Two sets of messages": compare_sets.show,
    "Likely pairs in the corpus": compare_pairs.show,
    "Map and tree": compare_map.show,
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
