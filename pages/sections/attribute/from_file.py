"""Asking about the texts in a file."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from authorship.attribution import wording
from authorship.attribution.batch import Batch
from authorship.attribution.reference_wording import file_share
from authorship.charts.style import shortened
from authorship.corpus.corpus import Source
from authorship.corpus.options import ReadOptions
from authorship.corpus.questioned import QuestionedTexts
from authorship.corpus.reading import read_questioned_texts
from authorship.decision.threshold import Rule
from authorship.errors import InputError
from authorship.progress import Progress
from authorship.workspace.questions import Question
from pages.sections.attribute import answer_table, case_view, file_toolbar
from pages.sections.corpus import by_example
from pages.shared import asking, caching, case_bar, current, picking, rule
from pages.shared.text import verbatim, without_flags

_SHOWN_LENGTH = 600
_NOTES = "font-size:.875rem;opacity:.75;max-height:6rem;overflow:auto"


def show(id: str, asked: Question) -> None:
    path = current.workspace().file(asked.upload)
    if path is None:
        st.file_uploader("A file of questioned texts", key="questioned-file", on_change=_keep)
        st.caption("Any kind of file that the Corpus page reads; a zip for several. It needs no authors.")
        return
    options = file_toolbar.read_options(asked)
    try:
        questioned = _read(path, options)
    except InputError as error:
        file_toolbar.show(asked, path.name, error)
        _correct(path, options, error)
        raise
    grouped = not asked.together and asked.by in file_toolbar.groupings(questioned)
    # A statement is about the open row, and leaves the table as it is.
    whole = replace(asked, by=asked.by if grouped else None, statement="")
    file_toolbar.show(whole, path.name, questioned)
    _correct(path, options, questioned.sources)
    if questioned.notes:
        verbatim(without_flags("\n".join(questioned.notes)), _NOTES)
    if len(questioned) <= 1 or asked.together:
        case_view.with_controls(id, asked, questioned, questioned.rows["source"].unique())
        return
    batch = _batch(id, path, options, whole.by)
    suited = partial(_suited, batch) if asked.estimate_strangers else None
    left, right = st.columns(2, gap="large")
    with left:
        sizes = _sizes(id, batch)
        chosen = rule.controls(id, sizes, asked=whole, threshold_of=batch.usual_threshold, suited=suited)
    with right:
        answers = _answers(batch, chosen)
        verbatim(file_share(chosen.strangers, answers, estimated=chosen != rule.recall(id, whole)))
        case_bar.answered(rule.pinned(id, asked), wording.names_in_a_line(answers))
        st.checkbox(
            "Estimate the share of strangers",
            help="In a file of twenty rows or more, the share is raised if the rows suggest that there are "
            "more strangers. Switch this off to set it yourself.",
            **asking.bound(asked, "estimate_strangers"),
        )
    row = answer_table.show(answers, batch.own_columns, whole)
    opened = batch.texts_of(row - 1)
    if whole.by is None:
        source = opened.rows["source"][0]
        exhibit = f"{source}, row {row:,}" if (questioned.rows["source"] == source).sum() > 1 else source
    else:
        exhibit = f"{path.name}, {asked.by} {answers[batch.own_columns[0]][row - 1]}"
    text = "\n".join(opened.verbatim)
    with picking.opened():
        verbatim(exhibit, "font-weight:600;font-size:1.3rem")
        verbatim(shortened(text, _SHOWN_LENGTH))
        case_view.show(id, asked, opened, rule.with_statement(id, asked, chosen), [exhibit])


def _correct(path: Path, options: ReadOptions, read: tuple[Source, ...] | InputError) -> None:
    if answers := by_example.offer([path], options, read, f"questioned-{hash(path)}"):
        asking.change(Question, by_example=answers, row=1, rival="")
        st.rerun()


def _sizes(id: str, batch: Batch) -> list[int]:
    """The model's sizes of case that occur in the file."""
    model = current.model(id)
    occurring = {point.cases for point in batch.operating_points(model.rule)}
    return [size for size in model.case_sizes if model.size_in_words(size) in occurring]


def _keep() -> None:
    if file := st.session_state["questioned-file"]:
        file_toolbar.use(current.workspace().add_file(file.name, file.getvalue()))


@caching.cached("Reading")
def _read(path: Path, options: ReadOptions) -> QuestionedTexts:
    return read_questioned_texts(path, options=options)


@caching.cached_with_progress("Weighing every text", keep=1)
def _batch(progress: Progress, id: str, path: Path, options: ReadOptions, by: str | None) -> Batch:
    return Batch(current.model(id), _read(path, options), by=by, progress=progress)


@caching.cached("Estimating the share of strangers")
def _suited(batch: Batch, chosen: Rule) -> Rule:
    return batch.suited(chosen)


@caching.cached("Attributing every text")
def _answers(batch: Batch, chosen: Rule) -> pd.DataFrame:
    return batch.table(chosen)
