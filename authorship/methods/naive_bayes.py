"""Multinomial naive Bayes on character n-grams, the kind of classifier that Boutwell (2011) used."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Ints
from authorship.errors import SettingError
from authorship.methods.method import Method
from authorship.methods.ngram_sums import NgramSums, NumberedTexts, check_lengths
from authorship.progress import Progress, silent


@dataclass(frozen=True)
class NaiveBayes(Method[NumberedTexts]):
    """Every author is equally likely beforehand, however much of the corpus they wrote."""

    name = "naive-bayes"
    scorer = NgramSums

    shortest: int = 1
    longest: int = 4
    smoothing: float = 0.1
    """Added to every count; 1 is Laplace's rule."""

    def __post_init__(self) -> None:
        check_lengths(self.shortest, self.longest)
        if not 0 < self.smoothing < np.inf:
            raise SettingError(f"The smoothing cannot be {self.smoothing}. Choose a number above 0.")

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> NumberedTexts:
        return NumberedTexts.of(texts, self.shortest, self.longest)

    def fit(
        self, prepared: NumberedTexts, rows: Ints, authors: Ints, progress: Progress = silent
    ) -> NgramSums:
        # log P(n-gram | author) = log(1 + count / smoothing) - log(total / smoothing + vocabulary).
        # The first term is zero for what the author never wrote, which keeps the table sparse.
        columns, totals = [], []
        for ngrams, counts in prepared.counts_by_author(rows, authors):
            columns.append((ngrams, np.log1p(counts / self.smoothing)))
            totals.append(counts.sum())
        table = prepared.table(columns)
        vocabulary = max(np.count_nonzero(np.diff(table.starts)), 1)
        offsets = -np.log(np.array(totals) / self.smoothing + vocabulary)
        return NgramSums(prepared.lexicon, self.shortest, table, offsets, once=False)
