"""From a standardised score to a likelihood ratio, learnt from the background's pairs of each two sizes."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from authorship.arrays import Floats
from authorship.decision.regression import fit_balanced_logistic
from authorship.parallel import on_threads

_PENALTY = 0.008
"""For each author's worth of same-author pairs."""

_BEND = 6


@dataclass(frozen=True)
class Curve:
    """The scores of pairs of two sizes, sorted, and the line through them."""

    same: Floats
    different: Floats
    slope: float
    intercept: float
    least: float
    most: float
    """All four in log10 units."""

    @classmethod
    def fit(cls, same: Floats, different: Floats, authors: int) -> "Curve":
        same, different = np.sort(same), np.sort(different)
        labels = np.arange(len(same) + len(different)) < len(same)
        scores = np.concatenate([same, different])
        penalty = _PENALTY * len(same) / authors
        slope, intercept = fit_balanced_logistic(scores[:, None], labels, penalty=penalty) / np.log(10)
        if slope <= 0:  # These authors cannot be told apart, so no score is evidence.
            return cls(same, different, 0, 0, 0, 0)
        return cls(same, different, slope, intercept, *_bounds(same, different, authors))


@dataclass(frozen=True)
class Ratios:
    curves: list[list[Curve]]

    @classmethod
    def fit(cls, scores: Floats) -> "Ratios":
        """`scores` has the axes size, author and draw for the earlier sets, and again for the later ones."""
        sizes, authors = scores.shape[:2]
        own = np.eye(authors, dtype=bool)
        pairs = list(combinations_with_replacement(range(sizes), 2))

        def curve(pair: tuple[int, int]) -> Curve:
            one, other = pair
            both = np.stack([scores[one, :, :, other], scores[other, :, :, one]]).transpose(1, 3, 0, 2, 4)
            return Curve.fit(both[own].ravel(), both[~own].ravel(), authors)

        curves = dict(zip(pairs, on_threads(curve, pairs), strict=True))
        return cls([[curves[min(a, b), max(a, b)] for b in range(sizes)] for a in range(sizes)])

    def log10(self, scores: Floats, first: Floats, second: Floats) -> Floats:
        """`first` and `second` are the `Standings.blend` of the rows and of the columns of `scores`."""
        lines = [[(one.slope, one.intercept, one.least, one.most) for one in row] for row in self.curves]
        slope, intercept, least, most = first @ np.moveaxis(np.array(lines), 2, 0) @ second.T
        line = slope * scores + intercept
        bound = np.where(line > 0, most, -least).clip(1e-9)
        # Bent towards the bound and not cut off at it, so that the ratios still rank the pairs.
        return np.asarray(line / (1 + np.abs(line / bound) ** _BEND) ** (1 / _BEND))


def _bounds(same: Floats, different: Floats, authors: int) -> tuple[float, float]:
    """The strongest ratios that any cut of the scores shows, had one more pair fallen on the wrong side.

    Pairs of the same authors are not independent, so there are as many same-author pairs as authors, and as
    many different-author pairs as pairs of authors.
    """
    cuts = np.concatenate([same, different[:: len(different) // 100 + 1]])
    missed, rejected = (np.searchsorted(scores, cuts) / len(scores) for scores in (same, different))
    most = ((1 - missed) / (1 - rejected + 2 / (authors * (authors - 1)))).max()
    against = (rejected / (missed + 1 / authors)).max()
    return -float(np.log10(max(against, 1))), float(np.log10(max(most, 1)))
