"""An author's signatures: those that hold, and on request the paper's full list."""

from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from authorship.charts import portrait as parts
from authorship.profiles.forms import in_brackets, visible
from authorship.profiles.known import DEFAULT_K
from authorship.profiles.sentences import KEY
from pages.sections.authors import concordance
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import halves, share_column
from pages.sections.authors.portrait import download_messages
from pages.shared.binding import in_settings
from pages.shared.fragments import fragment
from pages.shared.mistakes import handled
from pages.shared.picking import opened, pick_row

if TYPE_CHECKING:
    from authorship.profiles.held_out import HeldOutRecord

_KS = (0.2, 0.5, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50)
_KINDS = {
    "characters": "A run of characters",
    "words": "A run of words",
    "patterns": "A frame",
    "style": "A run of words and signs with the content words masked",
}
_FEWEST_TESTS = 5
"""A precision that rests on fewer held-out messages is not shown."""


def show(subject: Subject) -> None:
    portraits, author = subject.portraits, subject.author
    st.html(parts.signatures(portraits, author))
    if len(holding := portraits.signatures(author)):
        download_messages(subject, lambda: holding.assign(author=author), "signatures")
    if st.toggle(
        "Show the paper’s full list, chance ones included", key="every-signature", persist_state="session"
    ):
        _full_list(subject)


def _full_list(subject: Subject) -> None:
    profiles = subject.profiles
    k = st.select_slider(
        "k: in at least this share of their messages",
        _KS,
        format_func="{:g}%".format,
        width=460,
        **in_settings("authors-k", _KS, DEFAULT_K),
    )
    table = profiles.signatures(subject.author, k)
    if table.empty:
        st.markdown(
            f"**No signature at k = {k:g}%:** whatever this author does that often, someone else does too. "
            "Lower k, or see Portrait for what they do more than others."
        )
        return
    st.markdown(
        f"**{len(table):,} in all, {table['holds'].sum():,} beyond chance.** "
        + _record(profiles.held_out(subject.author, k))
    )
    _signature_list(subject, table.assign(signature=table["forms"].map(in_brackets)), k)


@fragment
def _signature_list(subject: Subject, table: pd.DataFrame, k: float) -> None:
    profiles, size = subject.profiles, subject.sizes[subject.author]
    columns = {
        "signature": st.column_config.TextColumn("Signature (click one)", help=KEY, width=230),
        "category": st.column_config.TextColumn("Rests on", width=105),
        "share": share_column(table, "This author", "The share of their messages that hold it."),
        "holds": st.column_config.CheckboxColumn("Holds", help="Too frequent for chance.", width=65),
    }
    left, right = halves()
    with left:
        more = {
            "example": "Example",
            "description": "In words",
            "texts": "Messages",
            "occasions": "Occasions",
            "variants": "The same habit",
        }
        row = pick_row(table, "signatures", columns, version=(subject.corpus, subject.author, k), more=more)
        st.caption("Where a signature is in several words, what is counted stands in [brackets].")
    with right, opened(), handled():
        variants = "  ·  ".join(map(visible, row["variants"][:6]))
        needed = profiles.occasions_needed[profiles.known.number(subject.author)]
        concordance.heading(
            parts.in_words(row["forms"]),
            row["description"] and f"This author {row['description']}.",
            f"{_KINDS[row['kind']]}, in {row['texts']:,} of their {size:,} messages. "
            f"{'It holds' if row['holds'] else 'It may be chance'}: it takes {needed:,} separate occasions "
            f"to rule out luck, and this has {row['occasions']:,}.",
            _reliability(row["held_out_precision"], row["held_out_matches"]),
            variants and f"The same habit: {variants}",
        )
        concordance.listing(
            lambda limit: profiles.concordance(row["kind"], row["column"], subject.author, limit=limit),
            "signature",
        )


def _record(record: "HeldOutRecord") -> str:
    marked = record.right + record.wrong
    if marked < _FEWEST_TESTS:
        return "They hardly showed up in messages held out from the search, so they may be chance."
    return (
        f"Tried on messages held out from the search, the whole list marked {record.right:,} by this author "
        f"and {record.wrong:,} by others: **right {record.right / marked:.0%} of the time**."
    )


def _reliability(precision: float, tests: int) -> str:
    if tests < _FEWEST_TESTS:
        return "Too few held-out messages hold such a signature to say how reliable it is."
    return f"Their similarly frequent signatures were right in {precision:.0%} of {tests:,} held-out tests."
