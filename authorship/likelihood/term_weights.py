"""From counts of n-grams to vectors of length 1, in which what tells accounts apart weighs most."""

import numpy as np

from authorship.arrays import Floats, Ints, SparseRows, kernel
from authorship.likelihood.ngram_counts import COLUMNS, COLUMNS_A_STREAM

STREAM_WEIGHTS = (1.0, 2.0, 5.0)
"""For characters, shapes and words. The fewer n-grams a stream has, the more each weighs."""

RARITY = 0.35
"""The power of the inverse document frequency."""

DISPERSION = 0.35
"""The power of the index of dispersion: how much more accounts differ in an n-gram than chance would give."""

SATURATION = 1.5
"""The count from which further uses add less and less (sublinear term frequency)."""

_RAREST_SHARE, _PRIOR_SETS, _LEAST_DISPERSION = 0.001, 20, 0.5


def term_weights(counts: SparseRows, passages: Ints) -> Floats:
    """A weight for each column, from some accounts' counts and their numbers of passages."""
    totals, squares = _sums(counts.starts, counts.columns, counts.values, passages)
    seen, streams = np.flatnonzero(totals), np.sqrt(STREAM_WEIGHTS, dtype=np.float32)
    shares = (totals[seen] + 0.5) / passages.sum()
    chi_squared = squares[seen] / shares - totals[seen]
    expected = (len(passages) - 1) * (1 - shares).clip(0.02)
    dispersion = ((chi_squared + _PRIOR_SETS) / (expected + _PRIOR_SETS)).clip(_LEAST_DISPERSION)
    weights = np.full(COLUMNS, (0.5 / passages.sum() + _RAREST_SHARE) ** -RARITY, np.float32)
    weights[seen] = (shares + _RAREST_SHARE) ** -RARITY * dispersion**DISPERSION
    return np.ravel(weights.reshape(-1, COLUMNS_A_STREAM) * streams[:, None])


def weighted(counts: SparseRows, passages: Ints, weights: Floats) -> tuple[SparseRows, Floats]:
    """The vectors, and the share of each one's squared length that is sampling noise."""
    damped = np.log1p(np.arange(passages.max(initial=0) + 1) / SATURATION)
    values, recurring = _weigh(counts.starts, counts.columns, counts.values, weights, damped)
    # The product of a count and that count less one leaves out each passage's product with itself.
    noise = 1 - recurring * passages / (passages - 1).clip(1)
    return SparseRows(counts.starts, counts.columns, values, counts.width), noise


@kernel
def _sums(starts: Ints, columns: Ints, counts: Floats, passages: Ints) -> tuple[Floats, Floats]:
    totals, squares = np.zeros(COLUMNS, np.float32), np.zeros(COLUMNS, np.float32)
    for row in range(len(passages)):
        for at in range(starts[row], starts[row + 1]):
            totals[columns[at]] += counts[at]
            squares[columns[at]] += counts[at] ** 2 / passages[row]
    return totals, squares


@kernel
def _weigh(
    starts: Ints, columns: Ints, counts: Floats, weights: Floats, damped: Floats
) -> tuple[Floats, Floats]:
    values, recurring = np.empty_like(counts), np.zeros(len(starts) - 1)
    for row in range(len(recurring)):
        squared = 0.0
        for at in range(starts[row], starts[row + 1]):
            weight, count = weights[columns[at]], int(counts[at])
            values[at] = weight * damped[count]
            squared += values[at] ** 2
            recurring[row] += values[at] * weight * damped[count - 1]
        values[starts[row] : starts[row + 1]] /= np.sqrt(squared)
        recurring[row] /= squared
    return values, recurring
