"""Whether the other authors can stand for strangers of a suspect's own circle.

A classifier measures a suspect against the other authors. If those are of another circle, platform or period,
it learns the circle, and takes any stranger of it for the suspect. So a suspect's nearest authors, whether
suspects or reference, must be as near as people of one circle are.
"""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.periods import days_apart
from authorship.decision.reference_free.ratio import LARGEST_LINEUP
from authorship.decision.writer_profiles import WriterProfiles

FEWEST_PEERS = 7
TOGETHER, FELLOW_SUSPECTS, APART = 2.6, 0.0, -2.5
"""The prior log odds that two authors are of one circle: from one source, suspects from two, or neither."""

_WEIGHTS, _INTERCEPT = np.array([-9.74, 0.8, 0.77, -2.16, -3.54, -3.07], np.float32), -4.22
"""For `pair_features`, from `benchmarks/reference_fit.py`."""
_SPREADS = np.array([0.3, 0.8, 0.7], np.float32)
"""How much each of the distances varies."""
_SAME_PERIOD = 365
_LEAST_FOR_A_PEER = -5.0
"""A log ratio. The others of a circle lie well behind the nearest, for whom the test was fitted."""


@dataclass(frozen=True)
class ReferenceFit:
    fits: Bools
    """For each suspect."""
    peers: Bools
    """For each author, whether they may be of the circle of a suspect for whom the others fit."""
    cohorts: Ints
    """Suspects × the nearest authors who are suspects or may be of their circle, filled up with -1."""

    @classmethod
    def of(cls, profiles: WriterProfiles, suspects: int, sources: Ints, periods: Floats) -> "ReferenceFit":
        """`sources` numbers where each author came from; `periods` has their first and last day, or NaN."""
        nearest, features = pair_features(profiles, suspects)
        is_suspect = np.arange(len(sources)) < suspects
        priors = np.where(
            sources[:suspects, None] == sources, TOGETHER, np.where(is_suspect, FELLOW_SUSPECTS, APART)
        )
        log_ratios = features @ _WEIGHTS + _INTERCEPT
        log_ratios[days_apart(periods[:suspects, None], periods) > _SAME_PERIOD] = -np.inf
        fits, peers = np.zeros(suspects, bool), np.zeros(len(sources), bool)
        # A reference from elsewhere is judged by itself, or a few of the circle would carry it.
        for group in (priors > APART, priors == APART):
            log_odds = np.where(group, log_ratios + priors, -np.inf)
            passed = _mean_of_first(np.take_along_axis(log_odds, nearest, axis=1)) > 0
            fits |= passed
            peers |= (group & (log_ratios > _LEAST_FOR_A_PEER))[passed].any(axis=0)
        in_cohort = is_suspect | (log_ratios + np.maximum(priors, 0) > 0)
        cohorts = np.full((suspects, LARGEST_LINEUP - 1), -1)
        for suspect in np.flatnonzero(~fits):
            members = nearest[suspect][in_cohort[suspect, nearest[suspect]]][: cohorts.shape[1]]
            cohorts[suspect, : len(members)] = members
        return cls(fits, peers | np.pad(fits, (0, len(sources) - suspects)), cohorts)


def pair_features(profiles: WriterProfiles, suspects: int) -> tuple[Ints, Floats]:
    """For the first `suspects` authors: the others, nearest first; and suspects × authors × features.

    The features are the distances, and by how much they exceed those between the other author and their own
    nearest, as in the local outlier factor (Breunig et al. 2000).
    """
    distances = profiles.distances()
    overall = np.einsum("ijd,d->ij", distances, 1 / _SPREADS)
    np.fill_diagonal(overall, np.inf)
    nearest = np.argsort(overall, axis=1, kind="stable")[:, :-1]
    usual = np.take_along_axis(distances, nearest[:, :FEWEST_PEERS, None], axis=1).mean(axis=1)
    return nearest[:suspects], np.concatenate([distances[:suspects], distances[:suspects] - usual], axis=2)


def _mean_of_first(ranked: Floats) -> Floats:
    """Of each row's first `FEWEST_PEERS` finite values, or minus infinity if it has fewer."""
    finite = np.isfinite(ranked)
    chosen = finite & (finite.cumsum(axis=1) <= FEWEST_PEERS)
    means = np.where(chosen, ranked, 0).sum(axis=1) / FEWEST_PEERS
    return np.where(chosen.sum(axis=1) == FEWEST_PEERS, means, -np.inf)
