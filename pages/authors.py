import streamlit as st

from pages.sections.authors import curves, indexes, patterns, search, signatures, structure
from pages.sections.authors.concordance import Subject
from pages.shared import current
from pages.shared.notices import handled

SECTIONS = {
    "Signatures": signatures.show,
    "Flexible patterns": patterns.show,
    "Sentence structure": structure.show,
    "Search a phrase": search.show,
    "All authors": curves.show,
}


@st.fragment
def explore(corpus: str) -> None:
    with handled():
        workspace, sizes = current.workspace(), indexes.sizes(corpus)
        profiles = indexes.profiles(corpus)
        names, last = list(sizes), workspace.recall("authors-author")
        author = st.selectbox(
            "How does this person write?",
            names,
            index=names.index(last) if last in sizes else 0,
            format_func=lambda name: f"{name} · {sizes[name]:,} messages",
            key=f"author-{corpus}",
            width=460,
        )
        if author != last:
            workspace.remember("authors-author", author)
        tabs = st.tabs(list(SECTIONS), key="authors-tab", on_change="rerun")
        for tab, section in zip(tabs, SECTIONS.values(), strict=True):
            if tab.open:
                with tab:
                    section(Subject(corpus, profiles, author, sizes[author]))


st.title("Authors")
explore(current.needed_corpus().id)
