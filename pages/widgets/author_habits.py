"""An author's signatures and flexible patterns, and how common signatures are in the whole corpus."""

import re
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from pages.widgets import author_messages, current, results
from pages.widgets.author_messages import Subject
from pages.widgets.notices import handled
from pages.widgets.picking import pick_row

if TYPE_CHECKING:
    from authorship.profiles.held_out import HeldOutRecord
    from authorship.profiles.index import Profiles

HALVES = (11, 10)
_KS = (0.2, 0.5, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50)
_KINDS = {"characters": "A run of characters", "words": "A run of words", "patterns": "A flexible pattern"}
_KEY = (
    "␣ is a space, ↵ a new line, … a slot for other words, ⟨start⟩ and ⟨end⟩ the ends of a message. "
    "REF, URL, NUM, TIME and DATE stand for any mention, link, number, time and date."
)
_FEWEST_TESTS = 5
"""A precision that rests on fewer held-out messages is not shown."""


def signatures(subject: Subject) -> None:
    from authorship.profiles.known import DEFAULT_K

    words, slider = st.columns(HALVES, gap="medium", vertical_alignment="center")
    last = current.workspace().recall("authors-k")
    k = slider.select_slider(
        "k: in at least this share of their messages",
        _KS,
        last if last in _KS else DEFAULT_K,
        format_func="{:g}%".format,
        key="authors-k",
        on_change=lambda: current.workspace().remember("authors-k", st.session_state["authors-k"]),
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


def patterns(subject: Subject) -> None:
    st.markdown(
        "A flexible pattern is a frame of common words with slots for others, as in “the … of the”, so it "
        "tends to outlast a change of topic. This author favours these most, compared with the others."
    )
    table = subject.profiles.patterns(subject.author)
    if table.empty:
        st.info("No pattern recurs in this author’s messages more than in the others’. More would help.")
    else:
        _pattern_list(subject, table)


def everyone(subject: Subject) -> None:
    from authorship.charts.signature_curves import signature_curves

    st.markdown(
        "Is it usual to have signatures? Each line counts the authors who reach the number below it. "
        "Overlapping signatures count separately here, as in Schwartz et al. 2013, figures 1 and 2."
    )
    titles = {"signatures": "Signatures an author", "texts": "Messages that hold a signature"}
    tables = _curves(subject.corpus, subject.profiles)
    for place, (measure, title), table in zip(
        st.columns(2, gap="large"), titles.items(), tables, strict=True
    ):
        with place:
            st.subheader(title)
            results.chart(signature_curves(table, measure), f"authors-by-{measure}")
            results.download(table, f"authors-by-{measure}")


def share_columns(table: pd.DataFrame, unit: str) -> dict[str, Any]:
    """The author's share and the others', as bars on one scale."""
    return {
        "share": share_column(table, "This author", f"The share of their {unit} that hold it."),
        "others_share": share_column(table, "Others", f"The share of everyone else’s {unit} that hold it."),
    }


def share_column(table: pd.DataFrame, label: str, help: str) -> Any:
    """A full bar is the table's highest `share`."""
    most = float(table["share"].max())
    return st.column_config.ProgressColumn(
        label, help=help, format="percent", step=0.001, max_value=most, width=115
    )


@st.fragment
def _signature_list(subject: Subject, table: pd.DataFrame, k: float) -> None:
    columns = {
        "signature": st.column_config.TextColumn("Signature (click one)", help=_KEY, width=175),
        "share": share_columns(table, "messages")["share"],
        "held_out_share": share_column(
            table,
            "Held out",
            "The share of their messages that it marked while kept out of the search for it.",
        ),
    }
    left, right = st.columns(HALVES, gap="medium")
    with left:
        row = pick_row(table, "signatures", columns, version=(subject.corpus, subject.author, k))
        st.caption(_KEY)
    with right, handled():
        variants = "  ·  ".join(map(_visible, row["variants"][:6]))
        author_messages.heading(
            row["signature"],
            f"{_KINDS[row['kind']]}, in {row['texts']:,} of their {subject.size:,} messages. "
            + _reliability(row["held_out_precision"], row["held_out_matches"]),
            variants and f"The same habit: {variants}",
        )
        author_messages.contrast(subject.author, row["share"], 0)
        author_messages.listing(
            lambda limit: subject.profiles.concordance(
                row["kind"], row["column"], subject.author, limit=limit
            ),
            "signature",
        )


@st.fragment
def _pattern_list(subject: Subject, table: pd.DataFrame) -> None:
    label = st.column_config.TextColumn("Pattern (click one)", help=_KEY, width=175)
    left, right = st.columns(HALVES, gap="medium")
    with left:
        columns = {"pattern": label, **share_columns(table, "messages")}
        row = pick_row(table, "patterns", columns, version=(subject.corpus, subject.author))
        st.caption(_KEY)
    with right, handled():
        fillers = ", ".join(row["fillers"])
        author_messages.heading(row["pattern"], fillers and f"They fill it with: {fillers}")
        author_messages.contrast(subject.author, row["share"], row["others_share"])
        others = author_messages.by_others("pattern")
        author_messages.listing(
            lambda limit: subject.profiles.concordance(
                "patterns", row["column"], subject.author, others=others, limit=limit
            ),
            "pattern",
            named=others,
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


@st.cache_resource(max_entries=4, show_spinner="Counting every author’s signatures…")
def _curves(corpus: str, _profiles: "Profiles") -> tuple[pd.DataFrame, pd.DataFrame]:
    return _profiles.authors_by_signatures(), _profiles.authors_by_marked_texts()
