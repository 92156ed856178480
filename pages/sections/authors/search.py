"""Who uses a phrase."""

import pandas as pd
import streamlit as st

from authorship.plural import counted
from authorship.profiles.phrases import told_apart
from pages.sections.authors import concordance, indexes
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import halves, share_column
from pages.shared.fragments import fragment
from pages.shared.mistakes import handled
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim

_FORMS_SHOWN, _NAMES_SHOWN = 6, 3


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
    uses = indexes.phrases(subject.corpus).find(phrase, match_case=match_case, whole_words=whole_words)
    users, sizes = uses.users(), subject.sizes
    if users.empty:
        st.info("No usable message holds this. Try fewer words, or untick the boxes.")
        return
    total = users["texts"].sum()
    st.markdown(f"**Used by {len(users):,} of {len(sizes):,} authors**, in {counted(total, 'message')}.")
    if len(forms := uses.forms()) > 1:
        _forms(forms)
    left, right = halves()
    with left:
        columns = {
            "author": st.column_config.TextColumn("Author (click one)", width=150),
            "share": share_column(
                users, "Share of theirs", "The share of the author’s messages that hold it."
            ),
            "forms": st.column_config.TextColumn("Written as (times)", width=170),
        }
        version = (subject.corpus, phrase, match_case, whole_words)
        row = pick_row(users, "phrase-users", columns, version=version, more={"texts": "Messages"})
    with right, opened():
        author = row["author"]
        concordance.heading(phrase, f"In {row['texts']:,} of their messages, written as {row['forms']}.")
        others = total - row["texts"]
        shares = row["share"], others / (sum(sizes.values()) - sizes[author])
        concordance.contrast(author, shares, (row["texts"], others))
        concordance.listing(lambda limit: uses.concordance(author, limit), "phrase")


def _forms(forms: pd.DataFrame) -> None:
    """Who writes it which way."""
    lines = []
    for form in forms.head(_FORMS_SHOWN).to_dict("records"):
        names, more = form["authors"][:_NAMES_SHOWN], len(form["authors"]) - _NAMES_SHOWN
        times = "once" if form["uses"] == 1 else f"{form['uses']:,} times"
        lines.append(
            f"•  {told_apart(form['form'])}: {times}, by {', '.join(names)}"
            + (f" and {more:,} more" if more > 0 else "")
        )
    verbatim("\n".join([f"It is written in {len(forms):,} ways:", *lines]))
