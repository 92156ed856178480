"""Figures of merit, read off held-out cases, with intervals that stay honest when errors are few.

Precision is right answers over answers given. Recall is right answers over all cases by suspects.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.predictions import Predictions

MARGIN = 1.645
"""In standard errors: a limit must hold with one-sided 95% confidence."""

_LEAST_CORRELATION = 0.02
"""Between two messages by one stranger, as to being named. With few named, it cannot be measured. Set by
judgement; `benchmarks/corrections.py` has its ablation."""

Bounds = tuple[Floats, Floats, Floats]
"""A share, its lower bound and its upper bound."""


def wilson(shares: Floats, counts: Floats, *, errors: float = 1.96) -> tuple[Floats, Floats]:
    """Wilson's interval, `errors` standard errors to each side; 95% by default."""
    slack = errors**2 / counts
    half = np.sqrt(slack * np.maximum(shares * (1 - shares), 0) + slack**2 / 4)
    return (shares + slack / 2 - half) / (1 + slack), (shares + slack / 2 + half) / (1 + slack)


@dataclass(frozen=True)
class Share:
    """A measured share with its 95% interval. All three are NaN where nothing was measured."""

    value: float
    low: float
    high: float
    count: int
    """The different cases behind it."""

    @classmethod
    def of(cls, record: Predictions, hits: Bools) -> "Share":
        if not len(record):
            return cls(np.nan, np.nan, np.nan, 0)
        low, high = wilson(np.array(hits.mean()), np.array(record.distinct))
        return cls(float(hits.mean()), max(float(low), 0.0), min(float(high), 1.0), record.distinct)

    def __str__(self) -> str:
        """
        >>> print(Share(0.9, 0.874, 0.921, 600))
        90% (87–92%)
        """
        return f"{self.value:.0%} ({100 * self.low:.0f}–{self.high:.0%})" if self.count else "not measured"


def accuracy(record: Predictions, top: int = 1) -> Share:
    """How often a known author is among the first `top` candidates."""
    known = record.known
    return Share.of(known, known.ranks < top)


def macro_f1(record: Predictions) -> float:
    known = record.known
    size = int(max(known.authors.max(), known.candidates.max())) + 1
    written = np.bincount(known.authors, minlength=size)
    named = np.bincount(known.candidates[known.candidates >= 0], minlength=size)
    right = np.bincount(known.authors[known.right], minlength=size)
    return float(np.mean((2 * right / np.maximum(written + named, 1))[written > 0]))


def calibration_error(record: Predictions, strangers: float, bins: int = 10) -> float:
    """The mean gap between the probability stated and the share right, over bins of equal width."""
    chances = record.probabilities(strangers)
    places = np.minimum((chances * bins).astype(int), bins - 1)
    return float(
        np.abs(np.bincount(places, record.sample_weights(strangers) * (chances - record.right))).sum()
    )


def by_author(record: Predictions, names: Sequence[str]) -> pd.DataFrame:
    """`author, tested, accuracy, low, high`, hardest first."""
    known = record.known
    table = _accuracy_by(known, np.array(names, object)[known.authors], "author")
    return table.sort_values("accuracy", kind="stable", ignore_index=True)


def by_length(record: Predictions, bands: int = 5) -> pd.DataFrame:
    """`characters, tested, accuracy, low, high` for bands of about equally many messages."""
    known = record.known
    edges = np.unique(np.quantile(known.lengths, np.arange(bands) / bands).astype(int))
    table = _accuracy_by(known, np.searchsorted(edges, known.lengths, side="right") - 1, "characters")
    ends = np.append(edges[1:] - 1, known.lengths.max())
    return table.assign(characters=[f"{edges[band]:,}–{ends[band]:,}" for band in table["characters"]])


def by_rank(record: Predictions, author_count: int) -> pd.DataFrame:
    """`first, accuracy, low, high, tested` for shortlists of rising length that leave somebody out."""
    tops = [top for top in (1, 2, 3, 5, 10, 20) if top < author_count]
    table = pd.DataFrame([{"first": top, **asdict(accuracy(record, top))} for top in tops])
    return table.rename(columns={"value": "accuracy", "count": "tested"})


def confusions(record: Predictions, names: Sequence[str], most: int = 10) -> pd.DataFrame:
    """`author, taken_for, share`: the commonest mistakes, as shares of the author's held-out messages."""
    known = record.known
    pairs = pd.DataFrame({"author": known.authors, "taken_for": known.candidates})[~known.right]
    pairs = pairs[pairs["taken_for"] >= 0]
    table = pairs.value_counts().head(most).reset_index()
    table["share"] = table.pop("count") / np.bincount(known.authors)[table["author"]]
    for column in ("author", "taken_for"):
        table[column] = [names[number] for number in table[column]]
    return table.sort_values("share", ascending=False, kind="stable", ignore_index=True)


def _accuracy_by(known: Predictions, keys: Sequence[object] | np.ndarray, name: str) -> pd.DataFrame:
    rows = pd.DataFrame({name: keys, "message": known.messages, "right": known.right})
    table = rows.groupby(name, as_index=False).agg(tested=("message", "nunique"), accuracy=("right", "mean"))
    table["low"], table["high"] = wilson(table["accuracy"].to_numpy(), table["tested"].to_numpy())
    return table


@dataclass(frozen=True)
class Tally:
    """Running counts over the answers given, in some order. Position 0 stands for no answer at all."""

    right: Ints
    wrong: Ints
    """Of the suspects' cases."""
    known: int
    distinct_share: float
    strangers_named: Floats
    """The share of the held-out strangers' cases."""
    strangers_tried: Floats
    """How many independent cases that share is worth; 0 if none was tried."""
    simulated_share: float
    simulated_named: Floats
    """The share of all strangers that is simulated, and that is simulated and named: in the usual corpus, and
    in the hardest."""

    @classmethod
    def of(cls, record: Predictions, answers: Ints) -> "Tally":
        outside, right = record.by_stranger, record.right
        known = int((~outside).sum())
        distinct = len(np.unique(record.messages[~outside])) / max(known, 1)
        counts = _running(right[answers]), _running((~right & ~outside)[answers])
        simulated = np.vstack([np.zeros(2), record.trial_shares[answers].cumsum(axis=0, dtype=float)]).T
        held_out = _worse_strangers(record, answers)
        return cls(*counts, known, distinct, *held_out, record.simulated_share, simulated)

    def recall(self, errors: float) -> Bounds:
        share = self.right / max(self.known, 1)
        return share, *wilson(share, np.array(max(self.known * self.distinct_share, 1e-9)), errors=errors)

    def named_strangers(self, errors: float) -> Bounds:
        """For the simulated ones, the upper bound is the hardest corpus, and the lower as far below."""
        tried, (usual, hardest) = np.maximum(self.strangers_tried, 1e-9), self.simulated_named
        low, high = wilson(self.strangers_named, tried, errors=errors)
        real = 1 - self.simulated_share
        easiest = usual**2 / np.maximum(hardest, 1e-9)
        return real * self.strangers_named + usual, real * low + easiest, real * high + hardest

    def precision(self, strangers: float, errors: float) -> Bounds:
        """The odds of a wrong name are a sum of two parts, whose intervals add in squares (MOVER).

        So a part in which no error was seen still widens the whole by what it could have hidden.
        """
        answers = np.maximum(self.right + self.wrong, 1e-9)
        wrong = self.wrong / answers
        bounds = (wrong, *wilson(wrong, answers * max(self.distinct_share, 1e-9), errors=errors))
        mixed_up, low, high = (one / np.maximum(1 - one, 1e-9) for one in bounds)
        odds, below, above = mixed_up, (mixed_up - low) ** 2, (high - mixed_up) ** 2
        if strangers and (self.strangers_tried.any() or self.simulated_share):
            recall, least, most = (np.maximum(one, 1e-9) for one in self.recall(errors))
            named, low, high = (one * strangers / (1 - strangers) for one in self.named_strangers(errors))
            odds = odds + named / recall
            below = below + ((named - low) / recall) ** 2 + (named / recall - named / most) ** 2
            above = above + ((high - named) / recall) ** 2 + (named / least - named / recall) ** 2
        value, low, high = (
            1 / (1 + np.maximum(one, 0)) for one in (odds, odds + above**0.5, odds - below**0.5)
        )
        return value * (self.right > 0), low * (self.right > 0), high


def rates(record: Predictions, named: Bools, strangers: float) -> tuple[Share, Share, Share]:
    """Precision, recall and strangers named, with 95% intervals, if the `named` cases get a name."""
    tally = Tally.of(record, np.flatnonzero(named))

    def share(bounds: Bounds, behind: Bools) -> Share:
        if not behind.any():
            return Share(np.nan, np.nan, np.nan, 0)
        value, low, high = (float(np.clip(one[-1], 0, 1)) for one in bounds)
        return Share(value, low, high, len(np.unique(record.messages[behind])))

    return (
        share(tally.precision(strangers, 1.96), named & (record.sample_weights(strangers) > 0)),
        share(tally.recall(1.96), ~record.by_stranger),
        share(tally.named_strangers(1.96), record.by_stranger),
    )


def _running(values: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(values)])


def _worse_strangers(record: Predictions, answers: Ints) -> tuple[Floats, Floats]:
    """Suspects who were left out in turn are surely strangers of the right circle. Where they are clearly
    named more often than all strangers together, a reference must not water that down.
    """
    outside = record.by_stranger & ~record.simulated
    suspects = outside & np.isin(record.authors, record.authors[~record.by_stranger])
    share, tried = _strangers(record, outside, answers)
    if not suspects.any() or (suspects == outside).all():
        return share, tried
    own_share, own_tried = _strangers(record, suspects, answers)
    worse = wilson(own_share, own_tried)[0] > wilson(share, tried)[1]
    return np.where(worse, own_share, share), np.where(worse, own_tried, tried)


def _strangers(record: Predictions, outside: Bools, answers: Ints) -> tuple[Floats, Floats]:
    """The strangers tried are a sample, and one of them can be mistaken for somebody again and again."""
    if not (total := int(outside.sum())):
        return np.zeros(len(answers) + 1), np.zeros(len(answers) + 1)
    sizes = np.bincount(record.authors[outside], minlength=record.authors.max() + 1)
    writers, theirs = record.authors[answers], outside[answers]
    before = pd.Series(writers).groupby(np.where(theirs, writers, -1)).cumcount().to_numpy()
    share, people = _running(theirs) / total, int((sizes > 0).sum())
    squares = _running(theirs * (2 * before + 1)) - 2 * share * _running(theirs * sizes[writers])
    variance = (squares + share**2 * (sizes @ sizes)) / total**2 * people / max(people - 1, 1)
    distinct, size = len(np.unique(record.messages[outside])), np.median(record.posteriors.sizes[outside])
    correlation = _LEAST_CORRELATION * size / (1 + _LEAST_CORRELATION * (size - 1))
    most = distinct / (1 + max(distinct / people - 1, 0) * correlation)
    return share, np.where(variance > 1e-12, np.minimum(most, share * (1 - share) / (variance + 1e-18)), most)
