"""Standardised scores: how far a cosine stands above each set's cosines with the cohort (S-norm)."""

from dataclasses import dataclass, fields

import numpy as np

from authorship.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Standings:
    """How some sets compare with the cohort's sets."""

    means: Floats
    squares: Floats
    """Sets × sizes × authors: the mean cosine with each author's sets of each size, and the mean square."""
    blend: Floats
    """Sets × sizes: each set's own size, as shares of the two nearest of the cohort's sizes."""
    others: Bools
    """Sets × authors: the authors who stand for "someone else"."""
    repetition: Floats
    passages: Ints

    @classmethod
    def of(
        cls, cosines: Floats, repetition: Floats, sets: list[Ints], cohort_sizes: Floats, own: Bools
    ) -> "Standings":
        """`cosines` are with `Cohort.sets`, and `sets` are the sizes of each set's passages.

        `own` marks the authors that each set is known to come from.
        """
        cube = cosines.reshape(len(cosines), len(cohort_sizes), own.shape[1], -1).astype(np.float64)
        means, others = cube.mean(axis=3), ~own
        # The nearest author may be the writer under another name, who would hide a true match.
        others[np.arange(len(own)), np.where(own, -1, means.sum(axis=1)).argmax(axis=1)] = False
        sizes, units = np.array([one.sum() for one in sets]), np.eye(len(cohort_sizes))
        blend = np.column_stack(
            [np.interp(np.log(sizes.clip(1)), np.log(cohort_sizes), unit) for unit in units]
        )
        return cls(
            means, (cube**2).mean(axis=3), blend, others, repetition, np.array([len(one) for one in sets])
        )

    def take(self, rows: Ints) -> "Standings":
        return Standings(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def usualness(self) -> Floats:
        """Sets × sizes: the mean cosine with the other authors."""
        shares = self.others / _counts(self.others.sum(axis=1))[:, None]
        return np.asarray(np.einsum("sla,sa->sl", self.means, shares))


def standardised(cosines: Floats, first: Standings, second: Standings) -> Floats:
    """First × second: in standard deviations, averaged over the two sides."""
    return (_one_side(cosines, first, second) + _one_side(cosines.T, second, first).T) / 2


def _one_side(cosines: Floats, own: Standings, partner: Standings) -> Floats:
    """Against sets of the partner's size, by the authors who are someone else for both."""
    weights = (partner.blend[:, :, None] * partner.others[:, None, :]).reshape(len(partner.blend), -1)
    counts = _counts(own.others.astype(np.float64) @ partner.others.T)

    def averaged(values: Floats) -> Floats:
        return (values * own.others[:, None, :]).reshape(len(values), -1) @ weights.T / counts

    # Measured from each size's own mean, or the step between two sizes would pass for spread.
    centres = own.usualness[:, :, None]
    shift = averaged(own.means - centres)
    variance = averaged(own.squares - 2 * own.means * centres + centres**2) - shift**2
    return np.asarray((cosines - own.usualness @ partner.blend.T - shift) / np.sqrt(variance.clip(1e-6)))


def _counts(counts: Floats) -> Floats:
    return np.maximum(counts, 1)
