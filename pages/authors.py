import streamlit as st

from pages.sections.authors import curves, indexes, patterns, search, signatures, structure
from pages.sections.authors.concordance import Subject
from pages.shared import opening
from pages.shared.binding import in_address
from pages.shared.fragments import fragment, sections

SECTIONS = {
    "Signatures": signatures.show,
    "Flexible patterns": patterns.show,
    "Sentence structure": structure.show,
    "Search a phrase": search.show,
    "All authors": curves.show,
}


@fragment
def explore(corpus: str) -> None:
    sizes, profiles = indexes.sizes(corpus), indexes.profiles(corpus)
    author = st.selectbox(
        "How does this person write?",
        list(sizes),
        format_func=lambda name: f"{name} · {sizes[name]:,} messages",
        width=460,
        **in_address("author", list(sizes), f"author-{corpus}"),
    )
    sections(SECTIONS, "authors-tab", Subject(corpus, profiles, author, sizes[author]))


explore(opening.on_corpus("Authors").id)
