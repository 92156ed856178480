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

import numpy as np

from authorship.arrays import Floats, Ints, kernel
from authorship.decision.reference_free.ngram_sets import NgramSets, mask_for, slot_of

_BANDS = 4
_STATISTICS = _BANDS + 3
_LARGEST = 3
_FEWEST_USES = 3
"""Of an n-gram, for a chi-squared term."""


def separability(known: NgramSets, questioned: NgramSets, pairs: Ints) -> Floats:
    """Pairs × statistics. A pair is a position in `known` and one in `questioned`."""
    order = np.argsort(pairs[:, 0], kind="stable")
    ordered = np.ascontiguousarray(pairs[order], np.int64)
    views = [
        _compare(one.keys, one.counts, one.starts, other.keys, other.counts, other.starts, ordered)
        for one, other in zip(known.views, questioned.views, strict=True)
    ]
    lengths = np.log1p(known.mean_lengths[pairs[:, 0]]) - np.log1p(questioned.mean_lengths[pairs[:, 1]])
    return np.column_stack([np.hstack(views)[np.argsort(order)], np.abs(lengths)])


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
    counts: Ints,
    starts: Ints,
    other_keys: Ints,
    other_counts: Ints,
    other_starts: Ints,
    pairs: Ints,
) -> Floats:
    """The sums over a known set are made once, and corrected for the n-grams that a questioned set has."""
    found, at = np.empty((len(pairs), _STATISTICS)), 0
    while at < len(pairs):
        known = pairs[at, 0]
        own_keys, own = keys[starts[known] : starts[known + 1]], counts[starts[known] : starts[known + 1]]
        mask = mask_for(len(own))
        table, uses = np.full(mask + 1, -1, np.int32), np.zeros(_BANDS + 1)
        for place in range(len(own)):
            table[slot_of(table, mask, own_keys, own_keys[place])] = place
            uses[_band(own[place])] += own[place]
        common = np.flatnonzero(own >= _FEWEST_USES)
        common = common[np.argsort(-own[common])]
        met = np.full(len(own), -1, np.int32)
        while at < len(pairs) and pairs[at, 0] == known:
            begin, end = other_starts[pairs[at, 1]], other_starts[pairs[at, 1] + 1]
            theirs = other_counts[begin:end]
            matched = np.zeros(len(theirs), np.int32)
            for one in range(len(theirs)):
                place = table[slot_of(table, mask, own_keys, other_keys[begin + one])]
                if place >= 0:
                    matched[one], met[place] = own[place], at
            unmet = np.zeros(_LARGEST)
            for known_place in common:
                if unmet[-1]:
                    break
                if met[known_place] != at:
                    _keep_largest(unmet, own[known_place])
            _statistics(found[at], matched, theirs, uses, len(common), unmet)
            at += 1
    return found


@kernel
def _statistics(
    found: Floats, known: Ints, questioned: Ints, known_uses: Floats, common: int, unmet: Floats
) -> None:
    """`known` and `questioned` count the questioned set's n-grams. The rest sums up the known set: its uses
    by band, its number of common n-grams, and the largest counts among those that the other lacks.
    """
    known_total, questioned_total = known_uses.sum() + 1, questioned.sum() + 1
    share = questioned_total / (known_total + questioned_total)
    uses, straddling, unseen = known_uses.copy(), np.zeros(_BANDS + 1), 0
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
