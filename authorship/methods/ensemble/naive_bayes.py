"""Naive Bayes on which n-grams a text uses, smoothed towards the corpus.

It gives full weight to a word that one author used once, which the SVM cannot learn from.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from authorship.arrays import Floats, Ints, kernel
from authorship.methods.codecs import Table
from authorship.methods.ensemble.member import FittedMember, Member, Training, Views
from authorship.methods.kernels.author_table import AuthorTable, add_row, entry
from authorship.progress import Progress, silent
from authorship.storage.codecs import ANY, TEXT, Array


@dataclass(frozen=True)
class ViewNaiveBayes(Member):
    """Each author's count of an n-gram is raised by `smoothing` × (its mean count) ** `power`."""

    stream: str
    shortest: int
    longest: int
    smoothing: float
    power: float

    @property
    def reads(self) -> dict[str, int]:
        return {self.stream: self.longest}

    def fit(self, training: Training, progress: Progress = silent) -> "FittedNaiveBayes":
        counts = training.counts[self.stream]
        lengths = counts.relations.lengths
        wanted = np.flatnonzero((counts.totals > 0) & (self.shortest <= lengths) & (lengths <= self.longest))
        priors = np.zeros(len(lengths), np.float32)
        priors[wanted] = self.smoothing * (counts.totals[wanted] / counts.author_count) ** self.power
        rows, entries, used = _gains(counts.ngrams, counts.texts, counts.starts, priors)
        norms = np.log(used + priors[wanted].sum() + 1e-9)
        gains = AuthorTable.gather([(rows, entries)], int(wanted.max(initial=-1)) + 1, counts.author_count)
        return FittedNaiveBayes(self.stream, gains, (norms - norms.mean()).astype(np.float32))


@dataclass(frozen=True)
class FittedNaiveBayes(FittedMember):
    """log P(n-gram | author), less what is the same for all, is their gain for it minus their norm."""

    kind = "naive Bayes"
    parts_stored: ClassVar = {"stream": TEXT, "gains": Table(ANY), "norms": Array("authors")}

    stream: str
    gains: AuthorTable
    norms: Floats

    def score(self, views: Views, rows: Ints) -> Floats:
        view = views[self.stream]
        sums = np.zeros((len(rows), len(self.norms)), np.float32)
        known = _add_gains(
            view.distinct, view.distinct_starts, rows, self.gains.starts, self.gains.entries, sums
        )
        return (sums - known[:, None] * self.norms) / _damping(known)[:, None]

    def explain(self, views: Views, author: int, rival: int) -> dict[str, Floats]:
        view = views[self.stream]
        known = self.gains.has(view.distinct)
        parts = np.zeros(len(known))
        parts[known] = (
            self.gains.lead(view.distinct[known], author, rival) - self.norms[author] + self.norms[rival]
        )
        texts = view.texts_of_distinct
        return {self.stream: view.over_positions(parts / _damping(np.bincount(texts, known))[texts])}


def _damping(ngrams: Floats | Ints) -> Floats:
    return np.sqrt(ngrams + 3, dtype=np.float32)


@kernel
def _gains(ngrams: Ints, texts: Ints, starts: Ints, priors: Floats) -> tuple[Ints, Ints, Floats]:
    rows, entries = np.empty(len(ngrams), np.uint32), np.empty(len(ngrams), np.uint32)
    used = np.zeros(len(starts) - 1)
    count = 0
    for author in range(len(used)):
        for at in range(starts[author], starts[author + 1]):
            prior = priors[ngrams[at]]
            if prior > 0:
                rows[count], entries[count] = (
                    ngrams[at],
                    entry(author, np.log(np.float32(1 + texts[at] / prior))),
                )
                used[author] += texts[at]
                count += 1
    return rows[:count], entries[:count], used


@kernel
def _add_gains(
    distinct: Ints, starts: Ints, rows: Ints, gain_starts: Ints, gains: Ints, sums: Floats
) -> Floats:
    known = np.zeros(len(rows), np.float32)
    for text in range(len(rows)):
        scores = sums[text]
        for ngram in distinct[starts[rows[text]] : starts[rows[text] + 1]]:
            if ngram + 1 < len(gain_starts) and gain_starts[ngram] < gain_starts[ngram + 1]:
                known[text] += 1
                add_row(gain_starts, gains, ngram, np.float32(1), scores)
    return known
