"""A corpus row by row: what was read and how, and what was left out and why."""

import html
from typing import Any

import pandas as pd
import streamlit as st

from authorship.corpus import reasons, summary
from authorship.corpus.edits import TakeBack
from authorship.plural import counted
from authorship.text.differences import differences
from authorship.workspace import intake
from authorship.workspace.store import Saved
from pages.sections.corpus import edits, loading
from pages.shared import current, results
from pages.shared.fragments import fragment
from pages.shared.text import without_flags

_PAGE_ROWS = 200
_SHOWN_LENGTH = 2000
_MARKED_ROWS = 5
_MARKED = "white-space:pre-wrap;overflow-wrap:anywhere;max-height:9rem;overflow:auto"
_MARKS = {
    "same": "",
    "removed": "background:rgba(255,75,75,.2);text-decoration:line-through",
    "added": "background:rgba(40,180,100,.22);text-decoration:underline",
}
_BY_CHOICE = (
    reasons.NOT_CHOSEN, reasons.UNDATED,
    reasons.EXCLUDED, reasons.OUTSIDE_DATES, reasons.TOO_FEW, reasons.TOO_MANY, reasons.SHARED,
    reasons.OTHER_LANGUAGE, reasons.TEMPLATED, reasons.REPEATED,
)  # fmt: skip


@fragment
def messages(saved: Saved) -> None:
    corpus = current.cleaned(saved.id)
    files = summary.sources(corpus).rename(columns={"name": "file", "format": "recognised as"})
    if "note" in files:
        files["note"] = files["note"].map(without_flags, na_action="ignore")
    labels = {name: name.replace("_", " ").capitalize() for name in files.columns}
    results.table(files, "files", column_config=labels, placeholder="–")
    if readings := intake.readings(current.workspace(), saved):
        with st.expander("Wrong names or columns, garbled letters or swapped dates?"):
            loading.correct_one_of(readings, saved)
    _rows(corpus.messages, "usable-messages", saved)


@fragment
def left_out(saved: Saved) -> None:
    corpus = current.cleaned(saved.id)
    st.markdown(
        f"**{corpus.rows_in:,} rows read = {len(corpus):,} kept + {len(corpus.left_out):,} left out.** "
        "Retweets, copies and texts under three words say little about their writer, so they always go."
    )
    totals = summary.totals(corpus)
    results.table(totals, "totals", column_config={"outcome": "Outcome", "rows": "Rows"}, width="content")
    if corpus.left_out.empty:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choices = totals["outcome"].tolist()[1:]
        reason = st.selectbox("Rows left out as", choices, index=None, placeholder="Any reason", width=360)
        if reason in _BY_CHOICE and st.button("Take these rows back", key=f"back-{saved.id}-{reason}"):
            sources = corpus.left_out.loc[corpus.left_out["reason"] == reason, "source"].unique()
            edits.save(saved, f"Took back rows: {reason}", TakeBack(str(reason), tuple(sources)))
    rows = corpus.left_out[corpus.left_out["reason"] == reason] if reason else corpus.left_out
    _rows(rows[["reason", *corpus.messages.columns]], "left-out", saved)


@fragment
def changed(saved: Saved) -> None:
    rows = current.corpus(saved.id).changed
    if rows.empty:
        st.markdown("No text is listed as mended or cut.")
        return
    st.markdown(
        f"**Mended or cut: {counted(len(rows), 'text')}.** Reading undoes the marks that a tool left, and "
        "cuts out other people’s words, signatures and banners."
    )
    kinds = rows["change"].value_counts().index.tolist()
    kind = st.selectbox("Kind of change", kinds, index=None, placeholder="Any kind", width=480)
    chosen = rows[rows["change"] == kind] if kind else rows
    marked = st.container()
    shown = _rows(chosen[["author", "verbatim", "text", "change", "time", "source"]], "mended-or-cut", saved)
    with marked:
        _marked(shown)


def _marked(rows: pd.DataFrame) -> None:
    """The first texts of the page, with what went struck out and what came underlined."""
    shown = rows.head(_MARKED_ROWS)
    st.caption("What was taken out is struck through, and what was put in its place is underlined.")
    for author, before, after in zip(shown["author"], shown["verbatim"], shown["text"], strict=True):
        spans = "".join(
            f'<span style="{_MARKS[kind]}">{html.escape(text)}</span>'
            for text, kind in differences(before, after)
        )
        st.html(f'<div dir="auto" style="{_MARKED}"><b>{html.escape(author)}</b>  {spans}</div>')


def _rows(rows: pd.DataFrame, name: str, saved: Saved) -> pd.DataFrame:
    """Any number of rows, a page at a time. Gives those of the page."""
    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        shown = results.paged(rows, f"{name}-{saved.id}", _PAGE_ROWS)
        results.download(rows, name, f"Download all {len(rows):,} rows", as_named=True)
    labels: dict[str, Any] = {
        "reason": "Reason",
        "author": "Author",
        "text": st.column_config.TextColumn("Text", width="large", help="Double-click a text to read it."),
        "verbatim": st.column_config.TextColumn("In the file", width="large"),
        "change": "Change",
        "time": st.column_config.DatetimeColumn("Time (UTC)", format="D MMM YYYY, HH:mm"),
        "source": "File",
    }
    texts = {name: _shortened(shown[name]) for name in ("text", "verbatim") if name in shown}
    place.dataframe(shown.assign(**texts), hide_index=True, column_config=labels, placeholder="–")
    return shown


def _shortened(texts: pd.Series) -> pd.Series:
    return texts.where(texts.str.len() <= _SHOWN_LENGTH, texts.str[:_SHOWN_LENGTH] + "…")
