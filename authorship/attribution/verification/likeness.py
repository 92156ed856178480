"""The score of a pair of sets: their standardised cosine, allowing for how much each set repeats itself."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from authorship.arrays import Floats
from authorship.attribution.verification.standings import Standings, standardised

_LINEAR_RANGE = 3
_COSINE_WEIGHT, _REPETITION_WEIGHT = 0.5, 1.5
_REPETITION_FLOOR = 0.03
_LEAST_EXCESS = -0.6
"""A medley of writers repeats little. That must not pass for strong evidence."""


class Likeness(NamedTuple):
    """Tables of first sets × second sets. Both are about 0 for two authors of the cohort."""

    score: Floats
    closeness: Floats
    """How alike the two sets are, against how alike the passages within each are."""


@dataclass(frozen=True)
class Norms:
    """What is usual for the cohort's sets of each size, in logarithms."""

    cosines: Floats
    """Sizes × sizes: between different authors."""
    spread: Floats
    """Of a set's mean cosine with the largest sets."""
    repetition: Floats

    @classmethod
    def of(cls, cohort: Standings) -> "Norms":
        sizes = cohort.blend.shape[1]
        usualness = _log(cohort.usualness).reshape(sizes, -1, sizes)
        repetition = np.log(cohort.repetition + _REPETITION_FLOOR).reshape(sizes, -1)
        return cls(usualness.mean(axis=1), usualness[:, :, -1].std(axis=1), np.median(repetition, axis=1))

    def likeness(self, cosines: Floats, first: Standings, second: Standings) -> Likeness:
        """Someone who always writes alike should match themselves better than a varied writer would."""
        excess = self._excess_repetition(first)[:, None] + self._excess_repetition(second)
        cosine = _log(cosines) - first.blend @ (self.cosines + self.cosines.T) @ second.blend.T / 2
        # Automated accounts stand dozens of deviations out, and would bend the line for everyone.
        standing = _LINEAR_RANGE * np.arcsinh(standardised(cosines, first, second) / _LINEAR_RANGE)
        return Likeness(standing + _COSINE_WEIGHT * cosine - _REPETITION_WEIGHT * excess, cosine - excess / 2)

    def oddness(self, sets: Standings) -> Floats:
        """By how many standard deviations each set is less like the cohort than the cohort's own sets are."""
        shortfall = sets.blend @ self.cosines[:, -1] - _log(sets.usualness[:, -1])
        return np.asarray(shortfall / (sets.blend @ self.spread).clip(1e-6))

    def _excess_repetition(self, sets: Standings) -> Floats:
        excess = np.log(sets.repetition + _REPETITION_FLOOR) - sets.blend @ self.repetition
        # A single passage cannot repeat itself, and a few say little.
        return np.asarray(excess.clip(_LEAST_EXCESS) * (1 - 1 / sets.passages.clip(1)))


def _log(cosines: Floats) -> Floats:
    return np.asarray(np.log(cosines.clip(1e-3)))
