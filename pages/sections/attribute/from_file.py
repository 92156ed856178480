"""Asking about the texts in a file."""

from pathlib import Path

import pandas as pd
import streamlit as st

from authorship.attribution.batch import Batch
from authorship.attribution.wording import DONT_KNOW
from authorship.corpus.options import ColumnError, ReadOptions
from authorship.corpus.reading import read_questioned
from authorship.decision.threshold import Rule
from authorship.errors import InputError
from pages.sections.attribute import case_view
from pages.shared import current, question, results, rule
from pages.shared.picking import pick_row
from pages.shared.text import verbatim

_LINES = {True: "A message a line", False: "One document"}


def show(id: str) -> None:
    asked = question.recall()
    path = current.workspace().file(asked.upload)
    if path is None:
        st.file_uploader("A file of questioned texts", key="questioned-file", on_change=_keep)
        st.caption("Any kind of file that the Corpus page reads; a zip for several. It needs no authors.")
        return
    options = ReadOptions(text_column=asked.text_column, one_per_line=asked.one_per_line)
    try:
        rows = _read(path, options)
    except InputError as error:
        _toolbar(path.name, error.columns if isinstance(error, ColumnError) else ())
        raise
    _toolbar(path.name, ())
    chosen = rule.controls(id)
    if len(rows) > 1 and not asked.together:
        row = _table(_answers(id, path, options, chosen), version=(path, options))
        rows = rows.iloc[[row - 1]]
        st.subheader(f"Row {row:,}")
        verbatim(rows["text"].iloc[0][:600] + "…" * (len(rows["text"].iloc[0]) > 600))
    case_view.show(id, tuple(zip(rows["text"], rows["reason"], strict=True)), chosen)


def _toolbar(name: str, columns: tuple[str, ...]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        verbatim(name, "font-weight:600")
        st.toggle("All by one writer", help="One answer for the whole file.", **question.bound("together"))
        with st.popover("Read it another way"):
            st.selectbox(
                "Text column",
                [name for name in dict.fromkeys([*columns, question.recall().text_column]) if name],
                index=None,
                accept_new_options=True,
                placeholder="Choose one" if columns else "Automatic, or type its name",
                **question.bound("text_column"),
            )
            st.selectbox(
                "A plain text file holds",
                list(_LINES),
                index=None,
                format_func=_LINES.__getitem__,
                placeholder="Automatic",
                **question.bound("one_per_line"),
            )
        st.button("Remove the file", on_click=_forget, help="Your own copy stays as it is.")


def _table(answers: pd.DataFrame, version: object) -> int:
    """Gives the number of the row chosen."""
    named = answers["answer"] != ""
    st.markdown(f"**{named.sum():,} of {len(answers):,}** texts get a name. Click a row for its evidence.")
    shown = answers.assign(answer=answers["answer"].where(named, DONT_KNOW))
    columns = {
        "row": st.column_config.NumberColumn("Row", width=50),
        "text": st.column_config.TextColumn("Text", width=340),
        "answer": "Answer",
        "probability": results.percent("Best chance", "The chance of the best known author, named or not."),
        "reason": "Why no name",
        "note": "Note",
    }
    if not answers["note"].any():
        del columns["note"]
    return int(pick_row(shown, "answers", columns, version=hash(version))["row"])


def _keep() -> None:
    if file := st.session_state["questioned-file"]:
        upload = current.workspace().add_file(file.name, file.getvalue())
        question.change(upload=upload, together=False, text_column=None, one_per_line=None)


def _forget() -> None:
    current.workspace().uploads.delete(question.recall().upload)
    question.change(upload="")


@st.cache_resource(max_entries=2, show_spinner="Reading…")
def _read(path: Path, options: ReadOptions) -> pd.DataFrame:
    return read_questioned(path, options=options)


@st.cache_resource(max_entries=1, show_spinner="Weighing every text…")
def _batch(id: str, path: Path, options: ReadOptions) -> Batch:
    return Batch(current.model(id), _read(path, options))


@st.cache_resource(max_entries=2, show_spinner="Attributing every text…")
def _answers(id: str, path: Path, options: ReadOptions, chosen: Rule) -> pd.DataFrame:
    table = _batch(id, path, options).table(chosen)
    table.insert(0, "row", range(1, len(table) + 1))
    return table
