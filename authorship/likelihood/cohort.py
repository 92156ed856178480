"""The accounts that stand for "someone else", and what is left of a set beyond what they explain."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints, SparseRows, kernel
from authorship.likelihood.ngram_counts import (
    COLUMNS,
    COLUMNS_A_STREAM,
    inner_products,
    ngram_counts,
    of_stream,
)
from authorship.likelihood.sets import TextSets
from authorship.text.language import Languages
from authorship.text.preprocessing import Preprocessing

STREAM_WEIGHTS = (1.0, 2.0, 5.0)
"""For characters, shapes and words. The fewer n-grams a stream has, the more each weighs. Chosen on training
files."""

RARITY = 0.35
"""The power of the inverse document frequency. Chosen on training files; `benchmarks.verification_ablation`
measures it."""

DISPERSION = 0.35
"""The power of the index of dispersion: how much more accounts differ in an n-gram than chance would give.
Chosen on training files; `benchmarks.verification_ablation` measures it."""

SATURATION = 1.5
"""The count from which further uses add less and less (sublinear term frequency). Chosen on training files;
`benchmarks.verification_ablation` measures it."""

_RAREST_SHARE, _PRIOR_SETS, _LEAST_DISPERSION = 0.001, 20, 0.5
"""They keep the weights of very rare n-grams finite and steady."""

SAMPLE = 200
"""The members taken from a corpus that is only a yardstick. Accounts that are ranked are all members: the
regression and the normalisation favour a member over an outsider."""

RIDGE = 0.6
"""Keeps a member who is the set's own writer from explaining its style away."""

OUTSIDER = -1
"""In place of a set's position among the members."""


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


@dataclass(frozen=True, eq=False, repr=False)
class Residuals:
    """Some sets' vectors, less their ridge regression on the cohort. A member is regressed on the others."""

    sets: TextSets
    places: Ints
    """Among the members, or OUTSIDER."""
    own_side: Bools
    """The members on the same side as these sets. They may have the same writers, so are no impostors."""
    vectors: SparseRows
    noise: Floats
    shapes: SparseRows
    shape_noise: Floats
    """The same two from the n-grams of shapes alone, which follow the topic least."""
    shape_counts: SparseRows
    """What `shapes` were weighted from."""
    cosines: Floats
    coefficients: Floats
    """Both sets × members."""
    shrinkage: Floats
    """What regression on itself leaves of a member's residual (Sherman and Morrison), and 1 for others."""

    @property
    def is_member(self) -> Bools:
        return np.asarray(self.places != OUTSIDER)

    @cached_property
    def variances(self) -> Floats:
        """The squared lengths."""
        return np.asarray((1 - (self.cosines * self.coefficients).sum(axis=1)) / self.shrinkage)

    @property
    def reliabilities(self) -> Floats:
        """The share of each residual that another set by its writer would have too."""
        return np.asarray((1 - self.noise / self.variances).clip(0.02))

    def correlations(self, other: "Residuals") -> Floats:
        """These × the other's: partial correlations, given the cohort."""
        if other.is_member.all():  # The regression has found these already.
            products = RIDGE * self.coefficients.take(other.places, axis=1)
        else:
            products = inner_products(self.vectors, other.vectors) - self.coefficients @ other.cosines.T
        lengths = (own.shrinkage * np.sqrt(own.variances) for own in (self, other))
        return np.asarray(products / np.outer(*lengths))


@dataclass(frozen=True, eq=False, repr=False)
class Cohort:
    preprocessing: Preprocessing
    languages: Languages
    population: int
    """The number of accounts that the members were drawn from."""
    weights: Floats
    precision: Floats
    members: Residuals

    @classmethod
    def of(
        cls, sets: TextSets, preprocessing: Preprocessing, languages: Languages, population: int = 0
    ) -> "Cohort":
        counts = ngram_counts(sets.texts, preprocessing)
        weights = term_weights(counts, sets.passages)
        vectors, noise = weighted(counts, sets.passages, weights)
        shapes = _shapes(counts, sets, weights)
        cosines = inner_products(vectors, vectors)
        precision = np.linalg.inv(cosines + RIDGE * np.eye(len(sets)))
        shrinkage = RIDGE * precision.diagonal()
        places, nobody = np.arange(len(sets)), np.zeros(len(sets), bool)
        coefficients = np.eye(len(sets)) - RIDGE * precision
        members = Residuals(sets, places, nobody, vectors, noise, *shapes, cosines, coefficients, shrinkage)
        return cls(preprocessing, languages, max(population, len(sets)), weights, precision, members)

    def __len__(self) -> int:
        return len(self.precision)

    def residuals(
        self, sets: TextSets, places: Ints | None = None, added_members: Ints | None = None
    ) -> Residuals:
        """`places` says which sets are members, if any. `added_members` are those from the same side."""
        own_side = np.isin(np.arange(len(self)), [] if added_members is None else added_members)
        places = np.full(len(sets), OUTSIDER) if places is None else places
        if np.array_equal(places, self.members.places) and not own_side.any():
            return self.members
        counts, outside = ngram_counts(sets.texts, self.preprocessing), places == OUTSIDER
        vectors, noise = weighted(counts, sets.passages, self.weights)
        shapes = _shapes(counts, sets, self.weights)
        cosines = self.members.cosines[places]
        cosines[outside] = inner_products(vectors.take(np.flatnonzero(outside)), self.members.vectors)
        shrinkage = np.where(outside, 1, self.members.shrinkage[places])
        return Residuals(
            sets, places, own_side, vectors, noise, *shapes, cosines, cosines @ self.precision, shrinkage
        )

    def impostor_scores(self, residuals: Residuals) -> Floats:
        """Sets × members: the correlations, with NaN for a set itself and for its own side."""
        table = residuals.correlations(self.members)
        return np.where(
            (residuals.places[:, None] == self.members.places) | residuals.own_side, np.nan, table
        )


def _shapes(counts: SparseRows, sets: TextSets, weights: Floats) -> tuple[SparseRows, Floats, SparseRows]:
    shape_counts = of_stream(counts, "shape")
    return *weighted(shape_counts, sets.passages, weights), shape_counts


def places_among(members: Ints, accounts: Ints, offset: int = 0) -> Ints:
    """Where each of some accounts stands in a cohort that has `members` from `offset` on, or OUTSIDER.

    >>> places_among(np.array([7, 3]), np.array([3, 5, 7]), offset=10).tolist()
    [11, -1, 10]
    """
    found = pd.Index(members).get_indexer(pd.Index(accounts))
    return np.where(found < 0, OUTSIDER, found + offset)
