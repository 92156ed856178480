"""An author's k-signatures."""

import re
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from pages.sections.authors import concordance
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import HALVES, KEY, share_column, share_columns
from pages.shared.binding import remembered
from pages.shared.fragments import fragment
from pages.shared.notices import handled
from pages.shared.picking import opened, pick_row

if TYPE_CHECKING:
    from authorship.profiles.held_out import HeldOutRecord

_KS = (0.2, 0.5, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50)
_KINDS = {"characters": "A run of characters", "words": "A run of words", "patterns": "A flexible pattern"}
_FEWEST_TESTS = 5
"""A precision that rests on fewer held-out messages is not shown."""


def show(subject: Subject) -> None:
    from authorship.profiles.known import DEFAULT_K

    words, slider = st.columns(HALVES, gap="medium", vertical_alignment="center")
    k = slider.select_slider(
        "k: in at least this share of their messages",
        _KS,
        format_func="{:g}%".format,
        **remembered("authors-k", _KS, DEFAULT_K),
    )
    table = subject.profiles.signatures(subject.author, k)
    if table.empty:
        words.markdown(
            f"**No signature at k = {k:g}%:** whatever this author does that often, someone else does too. "
            "Lower k, or see Flexible patterns for what they do more than others."
        )
        return
    words.markdown(
        f"**{len(table):,} signature{'s' * (len(table) > 1)}:** habits that nobody else in this corpus has. "
        + _record(subject.profiles.held_out(subject.author, k))
    )
    _signature_list(subject, table.assign(signature=table["feature"].map(_visible)), k)


@fragment
def _signature_list(subject: Subject, table: pd.DataFrame, k: float) -> None:
    columns = {
        "signature": st.column_config.TextColumn("Signature (click one)", help=KEY, width=175),
        "share": share_columns(table, "messages")["share"],
        "held_out_share": share_column(
            table,
            "Held out",
            "The share of their messages that it marked while kept out of the search for it.",
        ),
    }
    left, right = st.columns(HALVES, gap="medium")
    with left:
        row = pick_row(
            table,
            "signatures",
            columns,
            version=(subject.corpus, subject.author, k),
            more={"texts": "Messages", "variants": "The same habit"},
        )
        st.caption(KEY)
    with right, opened(), handled():
        variants = "  ·  ".join(map(_visible, row["variants"][:6]))
        concordance.heading(
            row["signature"],
            f"{_KINDS[row['kind']]}, in {row['texts']:,} of their {subject.size:,} messages. "
            + _reliability(row["held_out_precision"], row["held_out_matches"]),
            variants and f"The same habit: {variants}",
        )
        concordance.contrast(subject.author, row["share"], 0)
        concordance.listing(
            lambda limit: subject.profiles.concordance(
                row["kind"], row["column"], subject.author, limit=limit
            ),
            "signature",
        )


def _record(record: "HeldOutRecord") -> str:
    marked = record.right + record.wrong
    if marked < _FEWEST_TESTS:
        return "They hardly showed up in messages held out from the search, so they may be chance."
    return (
        f"Tried on messages held out from the search, they marked {record.right:,} by this author "
        f"and {record.wrong:,} by others: **right {record.right / marked:.0%} of the time**."
    )


def _reliability(precision: float, tests: int) -> str:
    if tests < _FEWEST_TESTS:
        return "Too few held-out messages hold such a signature to say how reliable it is."
    return f"Their similarly frequent signatures were right in {precision:.0%} of {tests:,} held-out tests."


def _visible(feature: str) -> str:
    """Show the white space that would be lost: at either end, and in runs."""
    return re.sub(r"^ | $|(?<= ) | (?= )", "␣", feature).replace("\n", "↵").replace("\t", "⇥")
