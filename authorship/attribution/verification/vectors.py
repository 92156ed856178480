"""A set of passages as one vector of weighted n-grams, and the cosines between such vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from authorship.arrays import Bools, Floats, Hashes, Ints, kernel, starts_of
from authorship.attribution.verification.accounts import Accounts
from authorship.features.views import View
from authorship.parallel import on_threads
from authorship.text.streams import Streams

Matrix: TypeAlias = Any
"""A `scipy.sparse.csr_array`."""

VIEWS = {"characters": (4, 1.0), "words": (2, 1.0), "shape": (6, 0.4), "skeleton": (3, 0.15),
         "punctuation": (3, 0.1)}  # fmt: skip
"""For each stream, its longest n-gram and its weight in the cosine."""

_COUNT_POWER = 0.7
_EXTRA_AUTHORS = 5
"""Added to the number of authors, so that an n-gram which all of them use still counts a little."""

_BLOCK_ROWS = 64
_COMMON_SHARE, _FEWEST_DENSE = 0.12, 20


class Vectors(NamedTuple):
    matrix: Matrix
    repetition: Floats
    """The share of each vector that rests on n-grams which recur within its set."""


@dataclass(frozen=True, eq=False)
class Space:
    """The n-grams of some reference authors, and how many of them use each."""

    common_words: Hashes
    keys: pd.Index
    users: Ints
    authors: int

    @classmethod
    def learn(cls, accounts: Accounts, authors: list[Ints], sets: list[Ints]) -> tuple["Space", Vectors]:
        """The space of `authors`, and in it the vectors of `sets`. Both are lists of their passages."""
        counts = _Counts.of(accounts, authors + sets, None)
        users = np.bincount(counts.matrix[: len(authors)].indices, minlength=len(counts.keys))
        space = cls(counts.common_words, pd.Index(counts.keys), users, len(authors))
        return space, space._weigh(
            counts.matrix[len(authors) :], users, counts.views, np.zeros(len(sets), bool)
        )

    def vectors(self, accounts: Accounts, sets: list[Ints], outsiders: Bools) -> Vectors:
        """N-grams that the reference authors lack get further columns, which hold within this result only."""
        counts = _Counts.of(accounts, sets, self.common_words)
        columns = self.keys.get_indexer(pd.Index(counts.keys))
        new = columns < 0
        users = np.where(new, 0, self.users[columns])
        matrix, repetition = self._weigh(counts.matrix, users, counts.views, outsiders)
        columns[new] = len(self.keys) + np.arange(new.sum())
        parts = matrix.data, columns.astype(matrix.indices.dtype)[matrix.indices], matrix.indptr
        return Vectors(sparse.csr_array(parts, shape=(len(sets), len(self.keys) + new.sum())), repetition)

    def _weigh(self, counts: Matrix, users: Ints, views: Ints, outsiders: Bools) -> Vectors:
        """In place. An outsider counts as one more author and user, as a reference author does."""
        outside = np.array([[0], [1]])
        ratios = (self.authors + _EXTRA_AUTHORS + outside) / (np.arange(self.authors + 1) + outside).clip(1)
        weights = np.array([weight for _, weight in VIEWS.values()])
        recurring = 1 - 1 / counts.data
        counts.data **= _COUNT_POWER
        rarities, shares = np.sqrt(np.log(ratios)), weights / weights.sum()
        _scale(counts.data, counts.indices, counts.indptr, users, outsiders, rarities, views, shares)
        parts = counts.data**2 * recurring, counts.indices, counts.indptr
        return Vectors(counts, sparse.csr_array(parts, shape=counts.shape).sum(axis=1))


class Postings(NamedTuple):
    """Vectors laid out by n-gram, as the second argument of `cosines`."""

    common: Ints
    dense: Floats
    """The `common` n-grams × vectors. They make most of the products, which BLAS does far faster."""
    rest: Matrix

    @classmethod
    def of(cls, vectors: Matrix) -> "Postings":
        rest = vectors.T.tocsr()
        holders = np.diff(rest.indptr)
        is_common = holders >= max(_COMMON_SHARE * vectors.shape[0], _FEWEST_DENSE)
        dense = rest[is_common].toarray()
        rest.data[np.repeat(is_common, holders)] = 0
        rest.eliminate_zeros()
        return cls(np.flatnonzero(is_common), dense, rest)


def cosines(vectors: Matrix, others: Postings) -> Floats:
    """Vectors × others. scipy would build this full table as a sparse one, on one thread."""
    rest = others.rest
    table: Floats = vectors[:, others.common].toarray() @ others.dense

    def fill(first: int) -> None:
        starts = vectors.indptr[first : first + _BLOCK_ROWS + 1]
        _multiply(vectors.data, vectors.indices, starts, rest.data, rest.indices, rest.indptr, table[first:])

    on_threads(fill, range(0, len(table), _BLOCK_ROWS))
    return table


@dataclass(frozen=True)
class _Counts:
    matrix: Matrix
    """Sets × n-grams: how many of a set's passages have each."""
    keys: Hashes
    views: Ints
    common_words: Hashes

    @classmethod
    def of(cls, accounts: Accounts, sets: Sequence[Ints], common_words: Hashes | None) -> "_Counts":
        rows, places = np.unique(np.concatenate(sets), return_inverse=True)
        starts = starts_of(np.array([len(one) for one in sets]))
        members = _ones(places, starts, len(rows))
        streams = Streams(accounts.texts(rows), common_words)

        def count(stream: str) -> tuple[Matrix, Hashes]:
            view = View.learn(getattr(streams, stream), VIEWS[stream][0])
            return members @ _ones(view.distinct, view.distinct_starts, len(view.lexicon)), view.lexicon.keys

        matrices, keys = zip(*on_threads(count, VIEWS), strict=True)
        views = np.repeat(np.arange(len(VIEWS), dtype=np.uint8), [len(own) for own in keys])
        # The view's number keeps apart the same n-gram in two streams.
        return cls(sparse.hstack(matrices, "csr"), np.concatenate(keys) + views, views, streams.common_words)


def _ones(columns: Ints, starts: Ints, width: int) -> Matrix:
    parts = np.ones(len(columns), np.float32), columns.astype(np.int32), starts.astype(np.int32)
    return sparse.csr_array(parts, shape=(len(starts) - 1, width))


@kernel
def _scale(
    values: Floats,
    columns: Ints,
    starts: Ints,
    users: Ints,
    outsiders: Bools,
    rarities: Floats,
    views: Ints,
    shares: Floats,
) -> None:
    for row in range(len(starts) - 1):
        squares = np.zeros(len(shares))
        for at in range(starts[row], starts[row + 1]):
            values[at] *= rarities[int(outsiders[row]), users[columns[at]]]
            squares[views[columns[at]]] += values[at] ** 2
        factors = np.sqrt(shares / squares)
        for at in range(starts[row], starts[row + 1]):
            values[at] *= factors[views[columns[at]]]


@kernel
def _multiply(
    values: Floats, columns: Ints, starts: Ints, weights: Floats, holders: Ints, firsts: Ints, table: Floats
) -> None:
    for row in range(len(starts) - 1):
        sums = table[row]
        for at in range(starts[row], starts[row + 1]):
            column, value = columns[at], values[at]
            if column < len(firsts) - 1:
                for entry in range(np.uint64(firsts[column]), np.uint64(firsts[column + 1])):
                    sums[np.uint32(holders[entry])] += value * weights[entry]
