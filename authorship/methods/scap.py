"""SCAP (Frantzeskou et al. 2007), which Layton et al. (2010) used on tweets."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

import numpy as np

from authorship.arrays import Ints
from authorship.errors import SettingError
from authorship.methods.method import Method
from authorship.methods.ngram_sums import NgramSums, NumberedTexts, check_lengths
from authorship.progress import Progress, silent


@dataclass(frozen=True)
class Scap(Method[NumberedTexts]):
    """An author's profile is their most frequent character n-grams; a text scores one for each it holds."""

    name = "scap"
    scorer = NgramSums

    length: int = 4
    profile_size: int = 5000
    """L. It shrinks to what half the authors can fill, or whoever wrote most would match everything best."""

    def __post_init__(self) -> None:
        check_lengths(self.length, self.length)
        if self.profile_size < 1:
            raise SettingError(f"A profile cannot hold {self.profile_size} n-grams. Choose 1 or more.")

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> NumberedTexts:
        return NumberedTexts.of(texts, self.length, self.length)

    def fit(
        self, prepared: NumberedTexts, rows: Ints, authors: Ints, progress: Progress = silent
    ) -> NgramSums:
        counted = list(prepared.counts_by_author(rows, authors))
        size = min(self.profile_size, median_low(len(ngrams) for ngrams, _ in counted))
        profiles = []
        for ngrams, counts in counted:
            # Ties go by hash: an n-gram's number depends on rows that are not being learnt from.
            kept = ngrams[np.lexsort((prepared.lexicon.keys[ngrams], -counts))[:size]]
            profiles.append((kept, np.ones(len(kept))))
        offsets = np.zeros(len(profiles))
        return NgramSums(prepared.lexicon, self.length, prepared.table(profiles), offsets, once=True)
