"""What many messages repeat, which a program may have added, and one edit to be rid of it."""

import pandas as pd
import streamlit as st

from authorship.corpus.cleaning import is_retweet
from authorship.corpus.edits import RemoveRepeated
from authorship.plural import counted
from authorship.text.repeats import most_repeated
from authorship.workspace.store import Saved
from pages.sections.corpus import edits
from pages.shared import caching, current, results
from pages.shared.fragments import fragment
from pages.shared.text import verbatim

_PLACES = {"line": "A line of", "opening": "The opening of", "ending": "The ending of"}


@fragment
def show(saved: Saved) -> None:
    table = _most_repeated(saved.id)
    if table.empty:
        st.markdown("No line, opening or ending is in three messages or more.")
        return
    st.markdown(
        "**The most repeated lines, openings and endings.** If a program added one, cut it, or it is learnt "
        "as style. What people typed themselves should stay. Numbers and links in a wording may vary."
    )
    for place, wording, count in table.itertuples(index=False):
        words, buttons = st.columns([3, 2], vertical_alignment="center")
        with words.container(gap=None):
            verbatim(wording, "font-weight:600")
            st.caption(f"{_PLACES[place]} {counted(count, 'message')}")
        with buttons.container(horizontal=True, horizontal_alignment="right"):
            key = f"{saved.id}-{place}-{hash(wording)}"
            if st.button("Cut it", key=f"cut-{key}"):
                edits.save(saved, f"Cut the {place} “{wording[:60]}”", RemoveRepeated(place, wording))
            if st.button("Leave these messages out", key=f"out-{key}"):
                change = f"Left out the messages with the {place} “{wording[:60]}”"
                edits.save(saved, change, RemoveRepeated(place, wording, whole_messages=True))
    results.download(table, "repeated-wordings")


@caching.cached("Counting what is repeated")
def _most_repeated(corpus: str) -> pd.DataFrame:
    texts = current.corpus(corpus).messages["text"]
    return most_repeated(texts[~is_retweet(texts)])
