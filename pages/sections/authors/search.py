"""Who uses a phrase."""

import streamlit as st

from pages.sections.authors import concordance, indexes
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import HALVES, share_column
from pages.shared.fragments import fragment
from pages.shared.notices import handled
from pages.shared.picking import opened, pick_row


@fragment
def show(subject: Subject) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        phrase = st.text_input(
            "A word, phrase, emoji or punctuation",
            placeholder="such as: to be fair",
            key="phrase",
            persist_state="session",
        )
        match_case = st.checkbox("Match capitals", key="phrase-case", persist_state="session")
        whole_words = st.checkbox("Whole words", True, key="phrase-whole", persist_state="session")
    if not phrase.strip():
        st.caption("Type something from a questioned message and press Enter, to see who else writes it.")
        return
    with handled():
        _users(subject, phrase, match_case, whole_words)


def _users(subject: Subject, phrase: str, match_case: bool, whole_words: bool) -> None:
    users = subject.profiles.phrase_users(phrase, match_case=match_case, whole_words=whole_words)
    sizes, total = indexes.sizes(subject.corpus), users["texts"].sum()
    if users.empty:
        st.info("No usable message holds this. Try fewer words, or untick the boxes.")
        return
    st.markdown(
        f"**Used by {len(users):,} of {len(sizes):,} authors**, in {total:,} message{'s' * int(total > 1)}."
    )
    left, right = st.columns(HALVES, gap="medium")
    with left:
        share = share_column(users, "Share of theirs", "The share of the author’s messages that hold it.")
        columns = {"author": "Author (click one)", "texts": "Messages", "share": share}
        row = pick_row(
            users, "phrase-users", columns, version=(subject.corpus, phrase, match_case, whole_words)
        )
    with right, opened():
        author = row["author"]
        concordance.heading(phrase)
        concordance.contrast(
            author, row["share"], (total - row["texts"]) / (sum(sizes.values()) - sizes[author])
        )
        concordance.listing(
            lambda limit: subject.profiles.phrase_concordance(
                phrase, author, match_case=match_case, whole_words=whole_words, limit=limit
            ),
            "phrase",
        )
