"""Cross-validating a method on one sample, and how sure the resulting accuracies and their differences are.

As in Schwartz et al., every writer is among the candidates.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from authorship.arrays import Floats, Ints
from authorship.corpus.folds import Passages, deal
from authorship.decision.calibration import STRANGER, Calibrator, fit_member_weights
from authorship.decision.metrics import wilson
from authorship.decision.probes import Probes, Runs
from authorship.errors import CorpusError
from authorship.methods.method import Method

_MOST_SCORES = 10_000_000
"""Messages × authors. Past this, only two or three folds' scores are in memory at a time."""
_CALIBRATING_CASES = 400
"""From each fold."""


FEWEST_GROUPS = 5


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
    calibrator = Calibrator.fit(
        1, 1.0, [(other.weighed(weights), other_truth) for other, other_truth in known], []
    )
    chances = calibrator.odds(cases.weighed(weights)).among_known
    return pd.DataFrame({"right": chances.argmax(axis=1) == truth, "probability": chances.max(axis=1)})


def _too_alike() -> CorpusError:
    return CorpusError(
        "The authors' messages are nearly all copies of each other, so none is left to test on. "
        "Add different messages, or exclude the accounts that post from a template."
    )


def interval(tests: pd.DataFrame) -> tuple[float, float]:
    """A 95% interval for the accuracy on such authors, from the columns `group`, `author` and `right`.

    Messages are not independent: some authors are easier, and so are some groups. It is Wilson's interval for
    the number of independent messages that would vary as much (Korn and Graubard's effective sample size).
    """
    accuracy, count = float(tests["right"].mean()), float(len(tests))
    levels = (
        [["group", "author"], ["group"]]
        if tests["group"].nunique() >= FEWEST_GROUPS
        else [["group", "author"]]
    )
    for keys in levels:
        surplus = (tests["right"] - accuracy).groupby([tests[key] for key in keys]).sum().to_numpy()
        freedom = len(surplus) - 1
        if freedom and (variance := surplus @ surplus / len(tests) ** 2 * len(surplus) / freedom) > 1e-12:
            few = (stats.norm.ppf(0.975) / stats.t.ppf(0.975, freedom)) ** 2
            count = min(count, accuracy * (1 - accuracy) / variance * few)
    low, high = wilson(np.array(accuracy), np.array(count))
    return max(float(low), 0.0), min(float(high), 1.0)


def paired_p_value(first: pd.DataFrame, second: pd.DataFrame) -> float:
    """A two-sided paired t-test on two methods' tests, with the columns `group`, `fold` and `right`.

    The pairs are groups of authors. With few groups they are folds, which share most of their training
    messages; the variance then has Nadeau and Bengio's correction, without which chance passes for a gain.
    """
    by_group = first["group"].nunique() >= FEWEST_GROUPS
    keys = ["group"] if by_group else ["group", "fold"]
    gains = (first.groupby(keys)["right"].mean() - second.groupby(keys)["right"].mean()).to_numpy()
    overlap = 0 if by_group else 1 / (first["fold"].nunique() - 1)
    error = np.sqrt(gains.var(ddof=1) * (1 / len(gains) + overlap))
    if error < 1e-12:  # The same gain in every pair says nothing about how gains vary.
        return np.nan if gains.any() else 1.0
    return float(2 * stats.t.sf(abs(gains.mean()) / error, len(gains) - 1))
