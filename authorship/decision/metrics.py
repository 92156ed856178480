"""Figures of merit, read off a record."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats
from authorship.decision.predictions import Predictions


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
