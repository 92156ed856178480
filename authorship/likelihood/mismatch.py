"""The chance that two sets differ in a way that would hide one writer: in time, or in kind of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints, sigmoid, starts_of
from authorship.likelihood.fitted import Terms, fitted, log_odds
from authorship.likelihood.sets import TextSets
from authorship.text.preprocessing import Preprocessing

WORTH_NAMING = 0.1
"""From this chance on, a ratio can no longer be moderate support for two writers, and the answer says why."""

_DOCUMENT = 1000
"""In characters. Longer texts are of one kind, whatever their length."""
_MENTIONS = ("@", "＠", ".@", "<@")
_DIFFERENCES = {
    "replies": "one side is mostly replies to other people, and the other is not",
    "links": "one side is mostly messages with links, and the other is not",
    "length": "one side has far longer texts than the other",
}
_DRAWN_IN = "That can hide one writer, so the result was drawn towards “no evidence either way”."
_OF_TWO_KINDS = "The texts are of different kinds: {}. " + _DRAWN_IN
_OF_TWO_PERIODS = f"The texts were written far apart in time. {_DRAWN_IN}"


_DAY = np.timedelta64(1, "D")
_NO_GAP = 30.0
"""In days. Any questioned message comes somewhat after the known ones."""


@dataclass(frozen=True)
class Kinds:
    """What kind of text each of some sets is."""

    replies: Floats
    links: Floats
    """The shares of the messages that open with a mention, and that have a link."""
    lengths: Floats
    """The mean length of a message."""

    @classmethod
    def of(cls, texts: Sequence[str], sizes: Ints, preprocessing: Preprocessing) -> "Kinds":
        """From whole messages, a set after the other. Their lengths are those that the method sees."""
        marks = np.zeros((len(texts) + 1, 3))
        marks[1:, 0] = [text.startswith(_MENTIONS) for text in texts]
        marks[1:, 1] = ["://" in text for text in texts]
        marks[1:, 2] = preprocessing.lengths(preprocessing.apply(texts))
        totals = np.diff(marks.cumsum(axis=0)[starts_of(sizes)], axis=0)
        return cls(*(totals.T / np.maximum(sizes, 1)).astype(np.float32))

    @classmethod
    def of_passages(cls, sets: TextSets, preprocessing: Preprocessing) -> "Kinds":
        each = cls.of(list(chain.from_iterable(sets.texts)), sets.passages, preprocessing)
        pieces = (sets.passages / np.maximum(sets.messages, 1)).astype(np.float32)
        return cls((each.replies * pieces).clip(max=1), each.links, each.lengths * pieces)

    def take(self, chosen: Ints) -> "Kinds":
        """`chosen` may have any shape."""
        return Kinds(self.replies[chosen], self.links[chosen], self.lengths[chosen])


def in_kind(one: Kinds, other: Kinds) -> Floats:
    """A logistic regression, fitted on single writers' posts against their replies, and the like."""
    return sigmoid(log_odds(fitted().kind_mismatch, kind_terms(one, other)))


def kind_terms(one: Kinds, other: Kinds) -> Terms:
    """Each is squared, since two people's sets of one kind often differ by half as much."""
    yield "replies", _hellinger(one.replies, other.replies) ** 2
    yield "links", _hellinger(one.links, other.links) ** 2
    first, second = (np.log1p(np.minimum(own.lengths, _DOCUMENT)) for own in (one, other))
    yield "length", (first - second) ** 2


def in_time(days: Floats) -> Floats:
    """For sets that lie so many days apart. Undated sets (NaN) are taken to be of one period."""
    days = np.nan_to_num(days)
    return np.asarray(days / (days + fitted().half_life_in_days))


def in_words(chances: Floats, one: Kinds, other: Kinds) -> np.ndarray:
    """For each pair of sets with that chance of a mismatch: a sentence on its chief cause, or ""."""
    weights = fitted().kind_mismatch
    names, parts = zip(*((name, weights[name] * term) for name, term in kind_terms(one, other)), strict=True)
    sentences = np.array([_OF_TWO_KINDS.format(_DIFFERENCES[name]) for name in names], object)
    causes = np.where(in_kind(one, other) > chances / 2, sentences[np.argmax(parts, axis=0)], _OF_TWO_PERIODS)
    return np.where(chances >= WORTH_NAMING, causes, "")


def _hellinger(one: Floats, other: Floats) -> Floats:
    """The squared Hellinger distance of two shares. It stays small until a set nearly lacks the mark."""
    return np.asarray(1 - np.sqrt(one * other) - np.sqrt(np.clip((1 - one) * (1 - other), 0, 1)))


def as_days(times: pd.Series | np.ndarray) -> Floats:
    """Days since 1970, or NaN."""
    dates = times.to_numpy("datetime64[us]") if isinstance(times, pd.Series) else times
    return np.asarray((dates.astype("datetime64[D]") - np.datetime64(0, "D")) / _DAY)


def periods_of(days: Floats, writers: Ints, authors: int) -> Floats:
    """Authors × their first and last day, or NaN."""
    periods = np.full((2, authors), np.nan)
    np.fmin.at(periods[0], writers, days)
    np.fmax.at(periods[1], writers, days)
    return periods.T


def days_apart(one: Floats, other: Floats) -> Floats:
    """The gap between periods, each a first and a last day: 0 if they overlap, and NaN if either is undated.

    >>> days_apart(np.array([0.0, 10.0]), np.array([[5.0, 20.0], [40.0, 50.0]])).tolist()
    [0.0, 30.0]
    """
    return np.asarray(np.maximum(np.maximum(one[..., 0] - other[..., 1], other[..., 0] - one[..., 1]), 0))


def longest_tested_gap(days: Floats, writers: Ints, tested: Ints) -> float:
    """How long after an author's last training message the `tested` ones came, the odd ones aside."""
    held_out = np.isin(np.arange(len(days)), tested)
    trained = periods_of(np.where(held_out, np.nan, days), writers, writers.max() + 1)
    gaps = days_apart(trained[writers[held_out]], days[held_out, None].repeat(2, axis=1))
    gaps = gaps[~np.isnan(gaps)]
    return max(float(np.quantile(gaps, 0.99)) if len(gaps) else 0.0, _NO_GAP)
