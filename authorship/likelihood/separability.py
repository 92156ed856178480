"""How well two sets of messages can be told apart, in statistics that have no unit.

If one person wrote both, the messages that have an n-gram fall on the two sides much as by chance. With `a`
known and `b` questioned messages that have it, `t = a + b`, and `s` the questioned side's share of all uses,
each view gives:

- for bands of `t`: the pairs of uses that straddle the sides, `Σ ab / (t - 1)`, against their expectation
  `Σ t s (1 - s)`;
- the mean and the largest of the chi-squared terms `(b - t s)² / (t s (1 - s))`;
- the questioned side's share of unseen n-grams, against the Good-Turing estimate from the known side.

The last statistic is how far the mean lengths differ, as a log ratio.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Hashes, Ints, SparseRows, kernel, starts_of
from authorship.likelihood.ngram_counts import COLUMNS_A_STREAM, Stream, count_ngrams
from authorship.text.streams import Streams

VIEWS = ("words", "shape", "ends", "punctuation")
"""Character n-grams are no view: they follow the topic, and their calibration differs between corpora."""

_OF_A_VIEW = (
    "straddling, 2 uses",
    "straddling, 3 to 5 uses",
    "straddling, 6 to 15 uses",
    "straddling, more uses",
    "mean chi-squared",
    "largest chi-squared",
    "unseen",
)
STATISTICS = (*(f"{view}: {name}" for view in VIEWS for name in _OF_A_VIEW), "length ratio")

_BANDS = 4
"""Of an n-gram's uses in both sets: 2, up to 5, up to 15, and more."""
_STATISTICS = len(_OF_A_VIEW)
_LARGEST = 3
"""So many chi-squared terms make up one statistic. Chosen with `benchmarks.reference_free`, as were the
bands."""
_FEWEST_USES = 3
"""Of an n-gram, for a chi-squared term."""
_END_SYMBOLS = 4
"""Of the shapes that open and close a message. Chosen likewise."""


@dataclass(frozen=True)
class CountedSets:
    """Sets of messages: for each of `VIEWS`, sets × the number of messages with each n-gram."""

    views: tuple[SparseRows, ...]
    sizes: Ints
    """In messages."""
    mean_lengths: Floats

    @classmethod
    def of(cls, texts: Sequence[str], members: Sequence[Ints]) -> "CountedSets":
        """A set for each array of positions in `texts`. None may be empty."""
        read = Streams(texts)
        lengths = np.diff(read.characters.starts) - 2
        streams = (
            Stream(read.words.values, read.words.starts, 1),
            Stream(read.shape.values, read.shape.starts, 4),
            Stream(*_ends(read.shape.values, read.shape.starts, lengths), 1),
            Stream(read.punctuation.values, read.punctuation.starts, 3),
        )
        sizes = np.array([len(own) for own in members], np.int64)
        rows, firsts = np.concatenate([np.zeros(0, np.int64), *members]), starts_of(sizes)
        views = tuple(count_ngrams([stream], rows, firsts) for stream in streams)
        return cls(views, sizes, np.diff(starts_of(lengths[rows])[firsts]) / sizes)

    def __len__(self) -> int:
        return len(self.sizes)


def separability(known: CountedSets, questioned: CountedSets, pairs: Ints) -> Floats:
    """Pairs × `STATISTICS`. A pair is a position in `known` and one in `questioned`."""
    order = np.argsort(pairs[:, 0], kind="stable")
    ordered = np.ascontiguousarray(pairs[order], np.int64)
    views = [
        _compare(one.columns, one.values, one.starts, other.columns, other.values, other.starts, ordered)
        for one, other in zip(known.views, questioned.views, strict=True)
    ]
    lengths = np.log1p(known.mean_lengths[pairs[:, 0]]) - np.log1p(questioned.mean_lengths[pairs[:, 1]])
    return np.column_stack([np.hstack(views)[np.argsort(order)], np.abs(lengths)])


@kernel
def _ends(shape: Hashes, starts: Ints, lengths: Ints) -> tuple[Hashes, Ints]:
    """Symbols for how a message opens and closes, for each sign of its shape, and for its length."""
    symbols = np.empty(len(shape) + (2 * _END_SYMBOLS + 1) * len(lengths), np.uint64)
    bounds, count, radix = np.zeros(len(starts), np.int64), 0, np.uint64(0x9E3779B1)
    for text in range(len(lengths)):
        first, last = starts[text] + 1, starts[text + 1] - 2
        opening, closing = np.uint64(1), np.uint64(2)
        for step in range(min(_END_SYMBOLS, last - first + 1)):
            opening, closing = opening * radix + shape[first + step], closing * radix + shape[last - step]
            symbols[count], symbols[count + 1] = opening, closing
            count += 2
        for at in range(first, last + 1):
            symbols[count] = shape[at]
            count += 1
        symbols[count] = np.uint64(3) * radix + np.uint64(np.log2(lengths[text] + 1))
        count += 1
        bounds[text + 1] = count
    return symbols[:count], bounds


@kernel
def _band(uses: int) -> int:
    """0 to 3 for 2, 3 to 5, 6 to 15, and more uses. An n-gram with fewer is in a band that is not read."""
    return _BANDS if uses < 2 else int(uses > 2) + int(uses > 5) + int(uses > 15)


@kernel
def _keep_largest(largest: Floats, value: float) -> None:
    for place in range(len(largest)):
        if value > largest[place]:
            largest[place], value = value, largest[place]


@kernel
def _compare(
    keys: Ints,
    counts: Floats,
    starts: Ints,
    other_keys: Ints,
    other_counts: Floats,
    other_starts: Ints,
    pairs: Ints,
) -> Floats:
    """The sums over a known set are made once, and corrected for the n-grams that a questioned set has."""
    found, at = np.empty((len(pairs), _STATISTICS)), 0
    places = np.zeros(COLUMNS_A_STREAM, np.int32)  # From 1. Place 0 stands for an n-gram that is not there.
    matched, theirs = np.empty((2, len(other_keys) + 1), np.int32)
    while at < len(pairs):
        known = pairs[at, 0]
        own_keys, own = keys[starts[known] : starts[known + 1]], counts[starts[known] : starts[known + 1]]
        uses = np.zeros(_BANDS + 1)
        for place in range(len(own)):
            places[own_keys[place]] = place + 1
            uses[_band(int(own[place]))] += own[place]
        common = np.flatnonzero(own >= _FEWEST_USES)
        common = common[np.argsort(-own[common])]
        met, own_or_none = np.full(len(own) + 1, -1, np.int32), np.zeros(len(own) + 1, np.int32)
        own_or_none[1:] = own
        while at < len(pairs) and pairs[at, 0] == known:
            begin, end = other_starts[pairs[at, 1]], other_starts[pairs[at, 1] + 1]
            count = singles = 0
            for one in range(begin, end):  # Writing always and advancing sometimes avoids a branch.
                place, uses_there = places[other_keys[one]], other_counts[one]
                matched[count], theirs[count], met[place] = own_or_none[place], uses_there, at
                single = (place == 0) & (uses_there == 1)
                count, singles = count + (not single), singles + single
            unmet = np.zeros(_LARGEST)
            for known_place in common:
                if unmet[-1]:
                    break
                if met[known_place + 1] != at:
                    _keep_largest(unmet, own[known_place])
            _statistics(found[at], matched[:count], theirs[:count], singles, uses, len(common), unmet)
            at += 1
        places[own_keys] = 0
    return found


@kernel
def _statistics(
    found: Floats, known: Ints, questioned: Ints, singles: int, known_uses: Floats, common: int, unmet: Floats
) -> None:
    """`known` and `questioned` count the questioned set's n-grams, but for the `singles` that occur just once
    in both sets together. The rest sums up the known set: its uses by band, its number of common n-grams, and
    the largest counts among those that the other lacks.
    """
    known_total, questioned_total = known_uses.sum() + 1, questioned.sum() + singles + 1
    share = questioned_total / (known_total + questioned_total)
    uses, straddling, unseen = known_uses.copy(), np.zeros(_BANDS + 1), singles
    odds = share / (1 - share)
    largest, squares = unmet * odds, known_uses[1:_BANDS].sum() * odds
    for one in range(len(known)):
        a, b = int(known[one]), int(questioned[one])
        uses[_band(a)] -= a
        uses[_band(a + b)] += a + b
        straddling[_band(a + b)] += a * b / max(a + b - 1, 1)
        unseen += b * (a == 0)
        if a + b >= _FEWEST_USES:
            square = (b - (a + b) * share) ** 2 / ((a + b) * share * (1 - share))
            squares += square - a * odds * (a >= _FEWEST_USES)
            common += a < _FEWEST_USES
            if square > largest[-1]:
                _keep_largest(largest, square)
    for band in range(_BANDS):
        found[band] = np.log((straddling[band] + 1) / (uses[band] * share * (1 - share) + 1))
    singletons = (known_uses[_BANDS] + 1) / known_total
    found[_BANDS] = np.log((max(squares, 0) + 1) / (common + 1))
    found[_BANDS + 1] = np.log(largest.mean() + 1)
    found[_BANDS + 2] = np.log((unseen + 1) / questioned_total / singletons)
