"""The ensemble's SVM: binary n-grams of several views, weighted by how unevenly authors use them."""

from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np

from authorship.arrays import Bools, Floats, Ints, SparseRows, kernel, starts_of
from authorship.features.views import Counts
from authorship.methods.codecs import LINEAR_WEIGHTS
from authorship.methods.ensemble.member import FittedMember, Member, Training, Views
from authorship.methods.kernels.solver import LinearWeights, fit_svm, shuffling
from authorship.progress import Progress, silent
from authorship.storage.codecs import ANY, REAL, TEXT, WHOLE, Array, Each, Struct


@dataclass(frozen=True)
class ViewShare:
    """A view's n-grams up to `longest`, and the length that its part of a text's vector is scaled to."""

    stream: str
    longest: int
    share: float


@dataclass(frozen=True)
class Regime:
    """The settings that suit texts of about `length` characters."""

    length: float
    cost: float
    passes: float
    selectivity: float
    """How much more an n-gram weighs for being spread unevenly over authors."""
    brevity: float
    """How much less a long n-gram weighs, since it repeats what its parts say."""

    def towards(self, longer: "Regime", length: float) -> "Regime":
        """The settings for a length between the two; outside, those of the nearer."""
        pairs = zip(astuple(self), astuple(longer), strict=True)
        return Regime(*(float(np.interp(length, (self.length, longer.length), pair)) for pair in pairs))


@dataclass(frozen=True)
class ViewSvm(Member):
    views: tuple[ViewShare, ...] = (
        ViewShare("characters", 4, 1.0),
        ViewShare("words", 2, 0.5),
        ViewShare("shape", 5, 0.9),
        ViewShare("skeleton", 3, 0.5),
        ViewShare("punctuation", 4, 0.4),
    )
    for_short: Regime = field(default=Regime(length=250, cost=1.0, passes=3, selectivity=0.9, brevity=0.7))
    for_long: Regime = field(default=Regime(length=800, cost=16.0, passes=8, selectivity=0.0, brevity=0.0))
    """A long text shows style throughout, and the n-grams that only one author uses mostly show its topic."""
    smallest_weight: float = 0.01
    """Dropping weights under this costs no accuracy, nor does about five times as much among many authors."""

    @property
    def reads(self) -> dict[str, int]:
        return {view.stream: view.longest for view in self.views}

    def fit(self, training: Training, progress: Progress = silent) -> "FittedViewSvm":
        views, counts, rows, authors = training.views, training.counts, training.rows, training.authors
        shuffle = shuffling(len(rows))
        rows, authors = rows[shuffle], authors[shuffle]
        regime = self.for_short.towards(self.for_long, training.mean_length)
        columns: list[_Columns] = []
        width = 0
        for view in self.views:
            columns.append(_Columns.fit(view, regime, counts[view.stream], len(rows), width))
            width += len(columns[-1].weights)
        # A prolific author's texts count for less each, or that author would win every doubtful case.
        sizes = np.bincount(authors)
        costs = regime.cost * np.minimum(1, 1.5 * np.median(sizes) / sizes)[authors]
        weights = fit_svm(
            _matrix(columns, views, rows),
            authors,
            cost=costs,
            passes=round(regime.passes),
            smallest_weight=self.smallest_weight * np.clip(len(sizes) / 100, 1, 5.5),
            shuffled=True,
            progress=progress,
        )
        return FittedViewSvm(tuple(columns), weights)


@dataclass(frozen=True)
class _Columns:
    """One view's columns of the matrix."""

    stream: str
    share: float
    first: int
    kept: Bools
    """Which n-grams of the lexicon have a column."""
    weights: Floats
    pivot: float
    """Added to a text's squared norm, so that a very short text's few n-grams are not blown up."""

    @classmethod
    def fit(cls, view: ViewShare, regime: Regime, counts: Counts, texts: int, first: int) -> "_Columns":
        lengths, authors = counts.relations.lengths, counts.author_count
        has_column = (counts.totals >= 2) & (lengths <= view.longest)
        kept = np.flatnonzero(has_column)
        # The entropy of an n-gram's spread over authors, with two texts shared out among them as smoothing.
        smoothed = np.arange(counts.texts.max(initial=0) + 1) + 2 / authors
        terms = smoothed * np.log(smoothed)
        sums = _sums(counts.ngrams, counts.texts, terms - terms[0], len(lengths))[kept] + authors * terms[0]
        totals = counts.totals[kept] + 2.0
        entropy = np.log(totals) - sums / totals
        weights = (1.05 - entropy / np.log(authors)) ** regime.selectivity / lengths[kept] ** regime.brevity
        pivot = 0.5 * float((counts.totals[kept] * weights**2).sum()) / texts + 1e-9
        return cls(view.stream, view.share, first, has_column, weights.astype(np.float32), pivot)

    @cached_property
    def places(self) -> Ints:
        """For each n-gram of the lexicon, its place in `weights`, or -1."""
        places = np.full(len(self.kept), -1, np.int32)
        places[np.flatnonzero(self.kept)] = np.arange(len(self.weights))
        return places


@dataclass(frozen=True)
class FittedViewSvm(FittedMember):
    kind = "SVM"
    parts_stored: ClassVar = {
        "columns": Each(
            Struct(
                _Columns,
                stream=TEXT,
                share=REAL,
                first=WHOLE,
                kept=Array(ANY),
                weights=Array(ANY),
                pivot=REAL,
            )
        ),
        "weights": LINEAR_WEIGHTS,
    }

    columns: tuple[_Columns, ...]
    weights: LinearWeights

    def score(self, views: Views, rows: Ints) -> Floats:
        return self.weights.score(_matrix(self.columns, views, rows))

    def explain(self, views: Views, author: int, rival: int) -> dict[str, Floats]:
        found = {}
        for columns in self.columns:
            view = views[columns.stream]
            row = _matrix((columns,), views, np.arange(len(view.starts) - 1))
            parts = np.zeros(len(view.distinct))
            parts[columns.places[view.distinct] >= 0] = row.values * self.weights.table.lead(
                row.columns, author, rival
            )
            found[columns.stream] = view.over_positions(parts)
        return found


def _matrix(columns: tuple[_Columns, ...] | list[_Columns], views: Views, rows: Ints) -> SparseRows:
    sizes = np.zeros(len(rows), np.int64)
    for one in columns:
        _add_sizes(views[one.stream].distinct, views[one.stream].distinct_starts, rows, one.places, sizes)
    starts = starts_of(sizes)
    indices, values = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32)
    cursors = starts[:-1].copy()
    for one in columns:
        texts = (views[one.stream].distinct, views[one.stream].distinct_starts, rows)
        _fill(*texts, one.places, one.weights, one.first, one.share, one.pivot, cursors, indices, values)
    return SparseRows(starts, indices, values, columns[-1].first + len(columns[-1].weights))


@kernel
def _sums(ngrams: Ints, texts: Ints, terms: Floats, size: int) -> Floats:
    sums = np.zeros(size)
    for at in range(len(ngrams)):
        sums[ngrams[at]] += terms[texts[at]]
    return sums


@kernel
def _add_sizes(distinct: Ints, starts: Ints, rows: Ints, places: Ints, sizes: Ints) -> None:
    for text in range(len(rows)):
        size = 0
        for ngram in distinct[starts[rows[text]] : starts[rows[text] + 1]]:
            size += places[ngram] >= 0
        sizes[text] += size


@kernel
def _fill(
    distinct: Ints,
    starts: Ints,
    rows: Ints,
    places: Ints,
    weights: Floats,
    first: int,
    share: float,
    pivot: float,
    cursors: Ints,
    indices: Ints,
    values: Floats,
) -> None:
    for text in range(len(rows)):
        at = cursors[text]
        squares = pivot
        for ngram in distinct[starts[rows[text]] : starts[rows[text] + 1]]:
            place = places[ngram]
            if place >= 0:
                indices[at], values[at] = first + place, weights[place]
                squares += weights[place] * weights[place]
                at += 1
        scale = np.float32(share / np.sqrt(squares))
        for filled in range(cursors[text], at):
            values[filled] *= scale
        cursors[text] = at
