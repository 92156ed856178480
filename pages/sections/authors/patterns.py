"""The flexible patterns that an author favours, or one that the analyst types."""

from typing import Any

import pandas as pd
import streamlit as st

from authorship.charts.habit_list import Entry
from authorship.features.patterns import FlexiblePatterns
from authorship.profiles.legend import legend
from pages.sections.authors import concordance, habit_list, indexes, search
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import halves
from pages.shared import caching, results
from pages.shared.fragments import fragment
from pages.shared.picking import opened, row_id
from pages.shared.text import verbatim

_KIND = FlexiblePatterns.name


@fragment
def show(subject: Subject) -> None:
    st.markdown("A **flexible pattern** is common words with slots (…) for rarer ones.")
    with st.container(horizontal=True, vertical_alignment="center"):
        typed = st.text_input(
            "Type a pattern",
            placeholder="Type a pattern, such as: the ... of the",
            label_visibility="collapsed",
            key="pattern",
            persist_state="session",
            width=460,
        )
        with st.popover("Too frequent for a slot", type="tertiary"), st.container(width=460):
            st.markdown(
                "A slot takes one to ten words or signs, but none of these, which are each a thousandth of "
                "this corpus or more."
            )
            verbatim("  ".join(subject.profiles.frequent_words()))
    if typed.strip():
        search.users(subject, typed, "pattern-users")
    elif (table := _table(subject.corpus, subject.author)).empty:
        st.info("No pattern recurs in this author’s messages more than in the others’. More would help.")
    else:
        _favoured(subject, table)


@caching.cached("Finding the patterns", keep=8)
def _table(corpus: str, author: str) -> pd.DataFrame:
    return indexes.profiles(corpus).patterns(author)


def _favoured(subject: Subject, table: pd.DataFrame) -> None:
    rows: list[Any] = list(table.itertuples())
    entries = [_entry(subject, row) for row in rows]
    left, right = halves()
    with left:
        row = rows[habit_list.pick(entries, "patterns", subject.author)]
        # The sentence at the top has explained the slot.
        habit_list.explain(legend(("", name) for name in table["pattern"]))
    with right, opened():
        find = _open(subject, row)
    with left, st.popover("Download", type="tertiary", icon=":material/download:"):
        results.download(table.drop(columns="column"), "patterns", "Download the list")
        concordance.download_messages(find, "pattern")


def _entry(subject: Subject, row: Any) -> Entry:
    heading = "May be chance" if row.slight else "This author, above everyone else"
    return Entry(row_id(subject.corpus, row.column), row.pattern, row.share, row.others_share, heading)


def _open(subject: Subject, row: Any) -> concordance.Find:
    profiles, marked = subject.profiles, (row.held_out_texts, row.held_out_others_texts)
    concordance.heading(
        row.pattern,
        search.filled_with(row.fillers),
        concordance.held_out(*marked, row.held_out_precision, row.held_out_matches, "patterns"),
    )
    concordance.contrast(subject.author, (row.share, row.others_share), (row.texts, row.others_texts))

    def find(others: bool, limit: int) -> pd.DataFrame:
        return profiles.concordance(_KIND, row.column, subject.author, others=others, limit=limit)

    concordance.messages(subject, find, profiles.postings[_KIND].holders(row.column))
    return find
