import streamlit as st

from pages.widgets import (
    author_curves,
    author_indexes,
    author_patterns,
    author_search,
    author_signatures,
    author_structure,
    current,
)
from pages.widgets.author_messages import Subject
from pages.widgets.notices import handled

SECTIONS = {
    "Signatures": author_signatures.show,
    "Flexible patterns": author_patterns.show,
    "Sentence structure": author_structure.show,
    "Search a phrase": author_search.show,
    "All authors": author_curves.show,
}


@st.fragment
def explore(corpus: str) -> None:
    with handled():
        workspace, sizes = current.workspace(), author_indexes.sizes(corpus)
        profiles = author_indexes.profiles(corpus)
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
