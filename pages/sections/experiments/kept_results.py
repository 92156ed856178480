"""The kept results of one experiment: its chart, its notes and its table."""

from typing import Any

import streamlit as st

from authorship.workspace.experiment_results import experiment_of, kept, made_from
from authorship.workspace.store import Saved
from authorship.workspace.tables import read_tables
from pages.sections.experiments import settings_form
from pages.shared import browser_tab, current, keeping, results
from pages.shared.mistakes import handled
from pages.shared.notices import notice
from pages.shared.text import verbatim

_SHARES = {
    "accuracy": "Accuracy", "low": "At least", "high": "At most", "chance": "Guessing",
    "precision": "Precision", "recall": "Recall", "success": "Success", "threshold": "Threshold",
    "r1": "First", "r2": "In the first two", "r3": "In the first three", "behind": "Behind the first",
}  # fmt: skip
_LABELS = {
    "messages": "Messages an author", "k": "Patterns (k)", "n": "Shortest (n)", "x": "Longest (x)",
    "maxgap": "Gap (maxgap)", "groups": "Groups of authors",
}  # fmt: skip
_READING = {
    "low": "Bars, and “at least” to “at most”, bound a 95% interval. A line named after characters, words or "
    "patterns is the paper’s method (an SVM) on just those features; “ensemble” is Train’s default.",
    "precision": "Precision is the share of answers that are right. Recall is the share of all messages that "
    "get a right answer. Each point is one threshold, below which the answer is “don’t know”.",
    "tests": "Success is the share of an author’s own tests that were given to them. Accuracy also counts "
    "the other authors’ tests that were rightly not given to them, so it is high even for an author who is "
    "never recognised: go by success.",
    "maxgap": "A tag is a word’s part of speech, such as noun; a pattern is a run of tags.",
}
"""How to read a result, by a column that only its kind has."""


def show(name: str, corpus: Saved, *, running: bool) -> None:
    """The newest result on this corpus, or any other that is chosen."""
    workspace = current.workspace()
    every = {saved.id: saved for saved in kept(workspace, name)}
    own = next((id for id, saved in every.items() if saved.details.get("corpus") == corpus.id), None)
    if own is None and not running:
        st.info("This experiment has not been run on this corpus. Press Run; its result is kept here.")
    if not every:
        return
    labels = {id: f"{made_from(workspace, saved)} · {saved.when}" for id, saved in every.items()}
    if len(set(labels.values())) < len(labels):  # A browser tells the options apart by their labels alone.
        labels = {id: f"{label} · {id[-6:]}" for id, label in labels.items()}
    row = st.container(horizontal=True, vertical_alignment="bottom")
    id = row.selectbox(
        "Kept results",
        list(every),
        index=list(every).index(own) if own else None,
        format_func=labels.__getitem__,
        placeholder="From other corpora",
        key=f"result-{corpus.id}-{hash(tuple(labels.items()))}",
    )
    if id is None:
        return
    with row:
        keeping.deletion("result", every[id], name=labels[id])
    if every[id].details.get("corpus") != corpus.id:
        notice(f"This result is not of the open corpus. It was made from {made_from(workspace, every[id])}.")
    with handled():
        _result(every[id])


def _result(saved: Saved) -> None:
    from authorship.charts.experiments import EXPERIMENT_CHARTS

    (table,) = read_tables(saved, "table")
    name = experiment_of(saved)
    browser_tab.this().subject = made_from(current.workspace(), saved)
    results.chart(EXPERIMENT_CHARTS[name](table), name)
    st.caption(" ".join(words for column, words in _READING.items() if column in table))
    notice("\n".join(saved.details["notes"]))
    labels: dict[str, Any] = {column: _LABELS.get(column, column.capitalize()) for column in table.columns}
    labels |= {
        column: st.column_config.NumberColumn(label, format="%.1f%%", step=0.1)
        for column, label in _SHARES.items()
    }
    labels["p_value"] = st.column_config.NumberColumn("p-value", format="%.2g")
    in_percent = table.assign(**{column: 100 * table[column] for column in _SHARES if column in table})
    st.dataframe(results.rounded(in_percent, labels), hide_index=True, column_config=labels, placeholder="–")
    results.download(results.labelled(table, labels), name)
    used = settings_form.in_words(saved.details["settings"])
    verbatim(f"Settings asked for. {used or 'Those of the paper.'}", "opacity:.6;font-size:.8rem")
