"""The experiments of Schwartz et al. (sections 5 to 7, figures 3 to 7)."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from authorship.cluster import run_cells
from authorship.experiments.cross_validation import FEWEST_GROUPS, cross_validate, interval, paired_p_value
from authorship.experiments.experiment import ExperimentSettings, Result
from authorship.experiments.grids import Grid
from authorship.features.families import FAMILIES
from authorship.methods.method import Method
from authorship.methods.registry import method_class
from authorship.methods.svm import Svm
from authorship.parallel import THREADS
from authorship.progress import Progress

MakeGrid = Callable[[pd.DataFrame, ExperimentSettings], Grid]

_NGRAMS = "characters + words"
_ACCURACY_METHODS = ("ensemble", _NGRAMS, "characters")
_COMPARED_METHODS = (
    f"{_NGRAMS} + patterns",
    _NGRAMS,
    "characters + patterns",
    "characters",
    "scap",
    "naive-bayes",
)
_THRESHOLDS = np.append(np.arange(20) / 20, 0.99)
_POINT = ["method", "authors", "messages"]
_MOST_MESSAGES_SIDE_BY_SIDE = 60_000
"""Larger cells need so much memory that they run one at a time."""


def accuracy(
    grid: MakeGrid, messages: pd.DataFrame, settings: ExperimentSettings, progress: Progress
) -> Result:
    """`method, authors, messages, groups, accuracy, low, high, chance`."""
    tests, notes = _run(grid(messages, settings), _ACCURACY_METHODS, settings, progress)
    return Result(_accuracies(tests), notes)


def feature_sets(
    grid: MakeGrid, messages: pd.DataFrame, settings: ExperimentSettings, progress: Progress
) -> Result:
    """As `accuracy`, with how far each method is `behind` the first and the `p_value` of that difference."""
    tests, notes = _run(grid(messages, settings), _COMPARED_METHODS, settings, progress)
    table = _accuracies(tests)
    first = table["method"].iloc[0]
    own = dict(iter(tests.groupby(_POINT)))
    points = list(table[_POINT].itertuples(index=False, name=None))
    table["behind"] = table.groupby("messages")["accuracy"].transform("first") - table["accuracy"]
    table["p_value"] = [
        np.nan if method == first else paired_p_value(own[first, authors, size], own[method, authors, size])
        for method, authors, size in points
    ]
    pairs = (
        "groups of authors" if table["groups"].min() >= FEWEST_GROUPS else "folds, allowing for their overlap"
    )
    note = (
        f"Each p-value is a two-sided t-test against “{first}”, paired over {pairs}. "
        "Under 0.05, chance is an unlikely cause of that one difference."
    )
    return Result(table, (*notes, note))


def precision_recall(
    grid: MakeGrid, messages: pd.DataFrame, settings: ExperimentSettings, progress: Progress
) -> Result:
    """`method, authors, messages, threshold, answers, precision, recall`, while any message is answered."""
    tests, notes = _run(grid(messages, settings), (_NGRAMS,), settings, progress)
    rows = [
        (*point, threshold, len(answered), answered.mean(), answered.sum() / len(own))
        for point, own in tests.groupby(_POINT, sort=False)
        for threshold in _THRESHOLDS
        if len(answered := own["right"][own["probability"] >= threshold])
    ]
    return Result(pd.DataFrame(rows, columns=[*_POINT, "threshold", "answers", "precision", "recall"]), notes)


def _accuracies(tests: pd.DataFrame) -> pd.DataFrame:
    table = tests.groupby(_POINT, sort=False, as_index=False).agg(
        groups=("group", "nunique"), accuracy=("right", "mean")
    )
    low, high = np.transpose([interval(own) for _, own in tests.groupby(_POINT, sort=False)])
    return table.assign(low=low, high=high, chance=1 / table["authors"])


def _run(
    grid: Grid, usual: Sequence[str], settings: ExperimentSettings, progress: Progress
) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """A row for each method and tested message, and the notes."""
    samples, notes = grid
    methods = {name: _method(name, settings) for name in settings.methods or usual}
    plan = [(name, sample) for name in methods for sample in samples]
    costs = [len(sample.messages) for _, sample in plan]
    outcomes = run_cells(
        _cell,
        [(methods[name], sample.messages, settings.folds) for name, sample in plan],
        scheduler=settings.scheduler,
        progress=progress,
        costs=costs,
        threads=THREADS if max(costs) <= _MOST_MESSAGES_SIDE_BY_SIDE else 1,
    )
    tests = pd.concat(
        (
            outcome.assign(method=name, authors=sample.authors, messages=sample.size, group=sample.group)
            for (name, sample), outcome in zip(plan, outcomes, strict=True)
        ),
        ignore_index=True,
    )
    groups = tests.groupby(_POINT)["group"].nunique()
    if groups.min() < settings.groups:
        had = " to ".join(map(str, sorted({groups.min(), groups.max()})))
        notes.append(f"Groups of authors behind a figure: {had}. The corpus cannot fill {settings.groups}.")
    notes.append(
        f"Messages are dealt at random into {tests['fold'].nunique()} folds, and every writer is listed, "
        "as in the paper. Expect less on later messages, and where a stranger may be the writer."
    )
    return tests, tuple(notes)


def _cell(cell: tuple[Method[Any], pd.DataFrame, int]) -> pd.DataFrame:
    return cross_validate(*cell)


def _method(name: str, settings: ExperimentSettings) -> Method[Any]:
    families = tuple(family.strip() for family in name.split("+"))
    if len(families) > 1 or name in FAMILIES:
        return Svm(families=families)
    return settings.pos if name == settings.pos.name else method_class(name)()
