"""An author's k-signatures, at any k."""

from typing import Any

import pandas as pd
import streamlit as st

from authorship.charts import habit_list as parts
from authorship.charts.habit_list import Entry
from authorship.charts.portrait import example_of, in_words
from authorship.profiles.forms import in_brackets
from authorship.profiles.known import DEFAULT_K
from authorship.profiles.legend import legend_of
from authorship.profiles.sentences import HEADINGS
from pages.sections.authors import concordance, habit_list, indexes
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import halves
from pages.shared import caching, results
from pages.shared.binding import in_settings
from pages.shared.fragments import fragment
from pages.shared.picking import opened, row_id

KS = (0.2, 0.5, 1, 2, 3, 5, 10, 20, 50)

_MOST_LISTED = 60
_DOWNLOADED = {
    "signature": "Signature", "category": "Rests on", "share": "Share of their messages", "holds": "Holds",
    "example": "Example", "description": "In words", "texts": "Messages", "occasions": "Occasions",
    "variants": "The same habit",
}  # fmt: skip


@fragment
def show(subject: Subject) -> None:
    tables = _tables(subject.corpus, subject.author)
    counts = {k: len(table) for k, table in tables.items()}
    st.markdown(
        "A **k-signature** is wording found in at least k% of this author’s messages, and in nobody else’s."
    )
    if subject.portraits.rates.habits(subject.portraits.number(subject.author)):
        st.caption(
            "In documents, how often something is written says more. Portrait has this author’s rates."
        )
    left, right = st.columns((10, 11), gap="medium", vertical_alignment="center")
    k = left.select_slider("k", KS, format_func="{:g}%".format, **in_settings("authors-k", KS, DEFAULT_K))
    right.html(parts.count_curve(counts, k))
    if tables[k].empty:
        st.markdown(
            f"**No signature at k = {k:g}%:** whatever this author does that often, someone else does too. "
            + ("Lower k." if any(counts.values()) else "See Portrait for what they do more than others.")
        )
        return
    rows = list(tables[k].head(_MOST_LISTED).itertuples())
    left, right = halves()
    with left:
        row = rows[habit_list.pick([_entry(subject, row) for row in rows], "signatures", subject.author)]
        if counts[k] > len(rows):
            st.caption(f"These are {len(rows)} of {counts[k]:,}. The download has all.")
        habit_list.explain(legend_of(rows))
    with right, opened():
        find = _open(subject, row)
    with left, st.popover("Download", type="tertiary", icon=":material/download:"):
        results.download(lambda: _as_download(tables[k]), "signatures", "Download the list")
        curve = pd.DataFrame({"k": list(counts), "signatures": list(counts.values())})
        results.download(curve, "signatures-at-each-k", "Download the curve", as_named=True)
        concordance.download_messages(find, "signature")


@caching.cached("Finding the signatures", keep=8)
def _tables(corpus: str, author: str) -> dict[float, pd.DataFrame]:
    return indexes.profiles(corpus).signatures_by_k(author, KS)


def _entry(subject: Subject, row: Any) -> Entry:
    id = row_id(subject.corpus, row.kind, row.column)
    heading = HEADINGS[row.category][0] if row.holds else "May be chance"
    return Entry(id, in_words(row.forms), row.share, heading=heading, example=example_of(row))


def _open(subject: Subject, row: Any) -> concordance.Find:
    profiles, size = subject.profiles, subject.sizes[subject.author]
    needed = profiles.occasions_needed[profiles.known.number(subject.author)]
    luck = f"Ruling out chance takes {needed:,} separate occasions; it has {row.occasions:,}."
    holds = "Too many for chance." if row.holds else luck
    marked = round(row.held_out_share * size)
    concordance.heading(
        in_words(row.forms),
        row.description and f"This author {row.description}.",
        f"In {row.texts:,} of their {size:,} messages. {holds}",
        concordance.held_out(marked, 0, row.held_out_precision, row.held_out_matches, "signatures"),
    )

    def find(others: bool, limit: int) -> pd.DataFrame:
        return profiles.concordance(row.kind, row.column, subject.author, others=others, limit=limit)

    concordance.messages(subject, find, profiles.postings[row.kind].holders(row.column))
    return find


def _as_download(table: pd.DataFrame) -> pd.DataFrame:
    return results.labelled(
        table.assign(signature=table["forms"].map(in_brackets))[[*_DOWNLOADED]], _DOWNLOADED
    )
