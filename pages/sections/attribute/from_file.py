"""Asking about the texts in a file."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import streamlit as st

from authorship.attribution.batch import Batch
from authorship.corpus.options import ColumnError, ReadOptions
from authorship.corpus.questioned import QuestionedTexts
from authorship.corpus.reading import read_questioned_texts
from authorship.decision.threshold import Rule
from authorship.errors import InputError
from authorship.progress import Progress
from authorship.workspace.questions import Question
from pages.sections.attribute import answer_table, case_view
from pages.shared import asking, current, memory, picking, rule
from pages.shared.text import verbatim

_LINES = {True: "A message a line", False: "One document"}
_SHOWN_LENGTH = 600
_SMALL = "font-size:.875rem;opacity:.7"


def show(id: str, asked: Question) -> None:
    path = current.workspace().file(asked.upload)
    if path is None:
        st.file_uploader("A file of questioned texts", key="questioned-file", on_change=_keep)
        st.caption("Any kind of file that the Corpus page reads; a zip for several. It needs no authors.")
        return
    options = ReadOptions(text_column=asked.text_column, one_per_line=asked.one_per_line)
    try:
        questioned = _read(path, options)
    except InputError as error:
        _toolbar(asked, path.name, error.columns if isinstance(error, ColumnError) else (), [])
        raise
    groupings = list(map(str, questioned.columns)) if len(questioned) > 1 else []
    asked = replace(asked, by=asked.by if asked.by in groupings and not asked.together else None)
    _toolbar(asked, path.name, questioned.sources[0].columns, groupings)
    for note in questioned.notes:
        verbatim(note, _SMALL)
    if len(questioned) <= 1 or asked.together:
        case_view.with_controls(id, asked, questioned, questioned.rows["source"].unique())
        return
    batch = _batch(id, path, options, asked.by)
    chosen = rule.controls(id)
    answers = _answers(batch, chosen)
    row = answer_table.show(answers, batch.own_columns, asked)
    opened = batch.texts_of(row - 1)
    if asked.by is None:
        source = opened.rows["source"][0]
        exhibit = f"{source}, row {row:,}" if (questioned.rows["source"] == source).sum() > 1 else source
    else:
        exhibit = f"{path.name}, {asked.by} {answers[batch.own_columns[0]][row - 1]}"
    text = "\n".join(opened.verbatim)
    with picking.opened():
        verbatim(exhibit, "font-weight:600;font-size:1.3rem")
        verbatim(text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}…")
        case_view.show(id, asked, opened, chosen, [exhibit])


def _toolbar(asked: Question, name: str, columns: tuple[str, ...], groupings: list[str]) -> None:
    """`columns` may hold the text. The texts can be taken together by any of `groupings`."""
    with st.container(horizontal=True, vertical_alignment="center"):
        verbatim(name, "font-weight:600")
        st.toggle(
            "All by one writer",
            help="One answer for the whole file.",
            **asking.bound(asked, "together", rival=""),
        )
        if groupings and not asked.together:
            st.selectbox(
                "The column with the account",
                groupings,
                index=None,
                format_func="An answer for each {}".format,
                placeholder="An answer for each account…",
                label_visibility="collapsed",
                width=270,
                **asking.bound(asked, "by", row=0, rival=""),
            )
        with st.popover("Read it another way"):
            st.selectbox(
                "Text column",
                [name for name in dict.fromkeys([*columns, asked.text_column]) if name],
                index=None,
                accept_new_options=True,
                placeholder="Choose one" if columns else "Automatic, or type its name",
                **asking.bound(asked, "text_column"),
            )
            st.selectbox(
                "A plain text file holds",
                list(_LINES),
                index=None,
                format_func=_LINES.__getitem__,
                placeholder="Automatic",
                **asking.bound(asked, "one_per_line", row=1),
            )
        st.button(
            "Remove the file",
            key=f"remove-{asked.upload}",
            on_click=_use,
            args=("",),
            help="Your own file stays as it is. The workspace’s copy goes when the bin is emptied.",
        )


def _keep() -> None:
    if file := st.session_state["questioned-file"]:
        _use(current.workspace().add_file(file.name, file.getvalue()))


def _use(upload: str) -> None:
    asking.change(
        Question, upload=upload, together=False, by=None, text_column=None, one_per_line=None, row=1, rival=""
    )


@memory.remembered("Reading")
def _read(path: Path, options: ReadOptions) -> QuestionedTexts:
    return read_questioned_texts(path, options=options)


@memory.remembered_with_progress("Weighing every text", keep=1)
def _batch(progress: Progress, id: str, path: Path, options: ReadOptions, by: str | None) -> Batch:
    return Batch(current.model(id), _read(path, options), by=by, progress=progress)


@memory.remembered("Attributing every text")
def _answers(batch: Batch, chosen: Rule) -> pd.DataFrame:
    return batch.table(chosen)
