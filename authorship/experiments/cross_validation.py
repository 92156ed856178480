"""Cross-validating a method on one sample, as Schwartz et al. do: every writer is in the list."""

from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.corpus.folds import Passages, deal
from authorship.decision.calibration import STRANGER, Level, fit_member_weights
from authorship.decision.probes import Probes, Runs
from authorship.errors import CorpusError
from authorship.methods.method import Method

_MOST_SCORES = 10_000_000
"""Messages × authors. Past this, only two or three folds' scores are in memory at a time."""
_CALIBRATING_CASES = 400
"""From each fold."""


def cross_validate(method: Method[Any], messages: pd.DataFrame, folds: int) -> pd.DataFrame:
    """A row for each message: its `fold`, whether the best candidate is `right`, and its `probability`."""
    passages = Passages.of(messages)
    parts = folds_of(passages, folds)
    prepared = method.prepare(passages.texts)
    count = int(parts.max()) + 1
    rounds = count // 2 if len(messages) * len(passages.names) > _MOST_SCORES else 1
    tables = []
    for numbers in np.array_split(np.arange(count), rounds):
        trials = {number: _try(method, prepared, passages, parts, number) for number in numbers.tolist()}
        for number, (cases, truth) in trials.items():
            others = [trial for other, trial in trials.items() if other != number]
            tests = _judge(cases, truth, others, np.array(method.member_shares))
            rows = np.flatnonzero(parts == number)
            firsts = rows[np.diff(passages.messages[rows], prepend=-1) != 0]
            tables.append(tests.assign(fold=number, author=passages.authors[firsts]))
    return pd.concat(tables, ignore_index=True)


def folds_of(passages: Passages, count: int) -> Ints:
    """Each author's messages are dealt in turn, in the order of the sample and not of time."""
    order = np.argsort(passages.messages, kind="stable")
    return deal(passages.groups[order], passages.authors[order], count, in_blocks=False)[np.argsort(order)]


def _try(
    method: Method[Any], prepared: Any, passages: Passages, parts: Ints, number: int
) -> tuple[Probes, Ints]:
    """One fold's messages with their scores, and their authors' places among the candidates."""
    train, test = np.flatnonzero(parts != number), np.flatnonzero(parts == number)
    candidates, authors = np.unique(passages.authors[train], return_inverse=True)
    if len(candidates) < 2:
        raise _too_alike()
    scores = method.fit(prepared, train, authors).score_rows(prepared, test)
    begins = np.flatnonzero(np.diff(passages.messages[test], prepend=-1))
    lengths = np.array([len(passages.texts[row]) for row in test])
    # An author whose messages are all near-copies has none left to learn from.
    places = np.full(len(passages.names), STRANGER)
    places[candidates] = np.arange(len(candidates))
    runs = Runs(begins, np.diff(begins, append=len(test)))
    cases = Probes.unweighed(runs.mean(scores), runs.sizes, runs.mean(lengths))
    return cases, places[passages.authors[test[begins]]]


def _judge(cases: Probes, truth: Ints, others: list[tuple[Probes, Ints]], shares: Floats) -> pd.DataFrame:
    """Probabilities come from weights that were fitted on other folds."""
    known = []
    for other, other_truth in others:
        rows = np.flatnonzero(other_truth != STRANGER)
        if len(rows := rows[:: len(rows) // _CALIBRATING_CASES + 1]):
            known.append((other.take(rows), other_truth[rows]))
    if not known:
        raise _too_alike()
    weights = fit_member_weights([(other.scores, other_truth) for other, other_truth in known], shares)
    level = Level.fit(1, 1.0, [(other.weighed(weights), other_truth) for other, other_truth in known], [])
    chances = level.odds(cases.weighed(weights)).among_known
    return pd.DataFrame({"right": chances.argmax(axis=1) == truth, "probability": chances.max(axis=1)})


def _too_alike() -> CorpusError:
    return CorpusError(
        "The authors' messages are nearly all copies of each other, so none is left to test on. "
        "Add different messages, or exclude the accounts that post from a template."
    )
