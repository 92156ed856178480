"""Who uses a phrase, or a pattern with slots."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import streamlit as st

from authorship.charts.habit_list import Entry
from authorship.plural import counted
from authorship.profiles.phrases import told_apart
from authorship.profiles.typed_patterns import with_other_apostrophes
from pages.sections.authors import concordance, habit_list, indexes
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import halves
from pages.shared import caching, results
from pages.shared.fragments import fragment
from pages.shared.notices import notice
from pages.shared.picking import opened, row_id
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.profiles.phrases import Uses

_MOST_LISTED = 200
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
    users(subject, phrase, "phrase-users", match_case=match_case, whole_words=whole_words)


def users(
    subject: Subject, phrase: str, name: str, *, match_case: bool = False, whole_words: bool = True
) -> None:
    """The list of those who use it, which is known in the address by `name`, and one of them opened."""
    uses, table = _uses(subject.corpus, phrase, match_case, whole_words)
    if uses.pattern:
        _other_apostrophes(subject, phrase)
    if table.empty:
        st.info(
            "No usable message holds this. Try fewer words. Dots are a slot only between two words or signs, "
            "with a space on each side; type `<end>` for the end of a message."
        )
        return
    total = table["texts"].sum()
    st.markdown(
        f"**Used by {len(table):,} of {len(subject.sizes):,} authors**, in {counted(total, 'message')}."
    )
    if not uses.pattern and len(forms := uses.forms()) > 1:
        _forms(forms)
    rows: list[Any] = list(table.head(_MOST_LISTED).itertuples())
    entries = [
        Entry(row_id(subject.corpus, phrase, row.author), row.author, row.share, author=row.author)
        for row in rows
    ]
    left, right = halves()
    with left:
        row = rows[habit_list.pick(entries, name, subject.author)]
        if len(table) > len(rows):
            st.caption(f"These are the keenest {len(rows)}. The download has all.")
        verbatim(filled_with(uses.fillers(), "Everyone fills it with"), "opacity:.75;font-size:.875rem")

    def find(others: bool, limit: int) -> pd.DataFrame:
        return uses.concordance(row.author, limit, others=others)

    with right, opened():
        how = filled_with(uses.fillers(row.author)) if uses.pattern else f"Written as {row.forms}."
        concordance.heading(phrase, how)
        others = total - row.texts
        shares = row.share, others / (sum(subject.sizes.values()) - subject.sizes[row.author])
        concordance.contrast(row.author, shares, (row.texts, others))
        concordance.messages(replace(subject, author=row.author), find, np.unique(uses.rows))
    with left, st.popover("Download", type="tertiary", icon=":material/download:"):
        results.download(table, name, "Download the list")
        concordance.download_messages(find, "phrase")


def _other_apostrophes(subject: Subject, pattern: str) -> None:
    respelt = with_other_apostrophes(pattern)
    if respelt != pattern and (more := _uses(subject.corpus, respelt, False, True)[1]["texts"].sum()):
        notice(
            "A pattern tells straight apostrophes from curly ones. With the other kind it is in "
            f"{counted(more, 'message')}. To see those, copy this: {respelt}"
        )


def filled_with(fillers: list[str], opening: str = "They fill it with") -> str:
    return f"{opening}: {', '.join(fillers)}" if fillers else ""


@caching.cached("Searching", keep=4)
def _uses(corpus: str, phrase: str, match_case: bool, whole_words: bool) -> tuple["Uses", pd.DataFrame]:
    uses = indexes.profiles(corpus).phrases.find(phrase, match_case=match_case, whole_words=whole_words)
    return uses, uses.users()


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
