"""From a score to a likelihood ratio, learnt from pairs whose truth is known."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats
from authorship.decision.regression import fit_logistic

_PENALTY = 0.01
"""For each author's worth of same-author pairs."""

_DRIFT = 0.7
"""What is left of one writer's score after a longer time than the background can show."""

_LEAST_SPREAD = 0.3
"""Of the log sizes. Among pairs of nearly one size, any effect of size is noise."""

_BEND = 6


@dataclass(frozen=True, eq=False)
class Calibration:
    """The pairs, and a logistic regression on their score and size."""

    scores: Floats
    sizes: Floats
    same: Bools
    authors: int
    weights: Floats
    """Of the score, the size, and 1, in log10 units."""
    least: float
    most: float
    """The strongest log10 ratios that the pairs can support."""

    @classmethod
    def fit(cls, scores: Floats, sizes: Floats, same: Bools, *, authors: int, drift: bool) -> "Calibration":
        """With `drift`, each same-author pair counts once as it is and once weakened."""
        rows = np.concatenate([np.arange(len(same)), np.flatnonzero(same & drift)])
        weakened = np.where(np.arange(len(rows)) < len(same), 1, _DRIFT) * scores[rows]
        labels = same[rows]
        worth = (authors / np.bincount(labels))[labels.astype(int)]
        features = np.column_stack([weakened, sizes[rows] * (sizes.std() > _LEAST_SPREAD)])
        weights = fit_logistic(features, labels, penalty=_PENALTY, worth=worth) / np.log(10)
        if weights[0] <= 0:  # These authors cannot be told apart, so no score is evidence.
            return cls(scores, sizes, same, authors, np.zeros(3), 0.0, 0.0)
        return cls(scores, sizes, same, authors, weights, *_bounds(weakened[labels], scores[~same], authors))

    def log10(self, scores: Floats, sizes: Floats) -> Floats:
        tested = sizes.clip(*np.quantile(self.sizes, [0.02, 0.98]))
        line = self.weights[0] * scores + self.weights[1] * tested + self.weights[2]
        bound = np.where(line > 0, self.most, -self.least).clip(1e-9)
        # Bent towards the bound and not cut off at it, so that the ratios still rank the pairs.
        return np.asarray(line / (1 + np.abs(line / bound) ** _BEND) ** (1 / _BEND))


def _bounds(same: Floats, different: Floats, authors: int) -> tuple[float, float]:
    """The strongest ratios that any cut of the scores shows, had one more pair fallen on the wrong side.

    Pairs of the same authors are not independent, so there are as many same-author pairs as authors, and as
    many different-author pairs as pairs of authors.
    """
    same, different = np.sort(same), np.sort(different)
    cuts = np.concatenate([same, different[:: len(different) // 100 + 1]])
    missed, rejected = (np.searchsorted(scores, cuts) / len(scores) for scores in (same, different))
    most = ((1 - missed) / (1 - rejected + 2 / (authors * (authors - 1)))).max()
    against = (rejected / (missed + 1 / authors)).max()
    return -float(np.log10(max(against, 1))), float(np.log10(max(most, 1)))
