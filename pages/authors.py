from collections.abc import Callable

import streamlit as st

from authorship.charts.portrait import stylesheet, too_few
from pages.sections.authors import curves, indexes, patterns, portrait, search, signatures, structure
from pages.sections.authors.concordance import Subject, labelled
from pages.shared import address, opening
from pages.shared.binding import bind
from pages.shared.fragments import fragment
from pages.shared.more import sections_and_more


def of_habits(show: Callable[[Subject], None]) -> Callable[[Subject], None]:
    """A section that an author with one message cannot fill."""

    def guarded(subject: Subject) -> None:
        if subject.sizes[subject.author] == 1:
            st.html(too_few(subject.portraits, subject.author))
        else:
            show(subject)

    return guarded


MAIN = {
    "k-signatures": of_habits(signatures.show),
    "Flexible patterns": of_habits(patterns.show),
    "Portrait": portrait.show,
}
MORE = {
    "Side by side": portrait.side_by_side,
    "Search a phrase": search.show,
    "Sentence structure": structure.show,
    "All authors": curves.show,
}


@fragment
def explore(corpus: str) -> None:
    portraits = indexes.portraits(corpus)
    sizes = indexes.sizes(corpus)
    shown = address.get("author") if address.get("author") in sizes else portraits.opening
    author = st.selectbox(
        "How does this person write?",
        list(sizes),
        format_func=lambda name: labelled(name, sizes[name]),
        width=460,
        **bind(f"author-{corpus}", shown, lambda name: address.change(author=name)),
    )
    # Documents seldom have a k-signature that holds, so the page then opens on the portrait.
    main = {"Portrait": MAIN["Portrait"]} | MAIN if portraits.mostly_documents else MAIN
    sections_and_more(main, MORE, "authors-tab", Subject(corpus, portraits, author, sizes))


saved = opening.on_corpus("Authors")
st.html(stylesheet())
explore(saved.id)
