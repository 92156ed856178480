"""Suspects, who can be named, and how far the other authors can stand for someone else of their circle."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.likelihood import population_fit
from authorship.likelihood.mismatch import days_apart
from authorship.likelihood.population_fit import WriterProfiles
from authorship.likelihood.reference_free import LARGEST_COHORT, LONGEST_MESSAGES

TOGETHER, FELLOW_SUSPECTS, APART = 2.6, 0.0, -1.8
"""The prior log odds that two authors are of one circle: from one source, suspects from two, or neither.
Chosen on draws from the training files; `benchmarks/population_fit.py` gives the doubts that result."""

CLASSIFIER_WEIGHTS = {1: 0.0, 2: 0.25, 6: 0.6, 11: 1.0}
"""By the number of other authors, and in between by a line. On draws from the training files, a mean with the
reference-free ratio beat the classifier alone up to about ten."""

_SAME_PERIOD = 365
"""In days. Messages follow the news and the platform. For writers of long texts there is no such limit: among
ten authors of technical prose, it cost nearly every right name to stop 2% of outsiders."""
_LEAST_FOR_A_PEER = -5.0
"""A log ratio. The others of a circle lie well behind the nearest, for whom the test was fitted. Set by
judgement."""


@dataclass(frozen=True)
class Population:
    """The authors that the method tells apart. They are numbered suspects first, and pools last."""

    sources: Ints
    """For each author, a number that is the same for those who came together or were said to belong so."""
    pools: int
    """Groups of reference authors with too little text to be learned one by one."""
    doubts: Floats
    """For each suspect, the chance that the nearest other authors are not of their circle."""
    weights: Floats
    """For each suspect, the classifier's weight if they are. It grows with their number."""
    reference_doubts: Floats
    """For each suspect, the same doubt about the reference authors by themselves."""
    peers: Bools
    """For each author, whether they may be of a suspect's circle, and so are tried as a stranger."""
    cohorts: Ints
    """Suspects × the nearest authors who are suspects or may be of their circle, filled up with -1."""

    @classmethod
    def of(
        cls, profiles: WriterProfiles, suspects: int, pools: int, sources: Ints, periods: Floats
    ) -> "Population":
        """`periods` has each author's first and last day, or NaN."""
        authors = np.arange(len(sources))
        nearest, log_ratios = population_fit.log_ratios(profiles, authors[:suspects], authors)
        writes_messages = profiles.lengths[:suspects, None] <= np.log1p(LONGEST_MESSAGES)
        log_ratios[writes_messages & (days_apart(periods[:suspects, None], periods) > _SAME_PERIOD)] = -np.inf
        np.fill_diagonal(log_ratios, -np.inf)
        is_suspect = authors < suspects
        priors = np.where(
            sources[:suspects, None] == sources, TOGETHER, np.where(is_suspect, FELLOW_SUSPECTS, APART)
        )
        doubts, weights, peers = np.ones(suspects), np.zeros(suspects), np.zeros(len(sources), bool)
        # A reference from elsewhere is judged by itself, or a few of the circle would carry it.
        for group in (priors > APART, priors == APART):
            counts = group & np.isfinite(log_ratios)
            ranked = np.take_along_axis(np.where(counts, log_ratios + priors, np.nan), nearest, axis=1)
            doubt = population_fit.as_doubt(population_fit.chance_of_fit(ranked))
            weight = np.interp(
                counts.sum(axis=1), list(CLASSIFIER_WEIGHTS), list(CLASSIFIER_WEIGHTS.values())
            )
            better = (1 - doubt) * weight >= (1 - doubts) * weights
            doubts, weights = np.where(better & (doubt < 1), [doubt, weight], [doubts, weights])
            peers |= (group & (log_ratios > _LEAST_FOR_A_PEER))[(1 - doubt) * weight > 0].any(axis=0)
        ranked = np.take_along_axis(np.where(is_suspect, np.nan, log_ratios + priors), nearest, axis=1)
        reference_doubts = population_fit.as_doubt(population_fit.chance_of_fit(ranked))
        peers[:suspects] |= (1 - doubts) * weights > 0
        in_cohort = (is_suspect & (authors != authors[:suspects, None])) | (log_ratios + priors.clip(0) > 0)
        return cls(sources, pools, doubts, weights, reference_doubts, peers, _cohorts(nearest, in_cohort))

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def suspects(self) -> int:
        return len(self.doubts)

    @property
    def individuals(self) -> int:
        return len(self) - self.pools

    @property
    def reference_free(self) -> Floats:
        """For each suspect, how far their answers rest on the reference-free ratio, from 0 to 1."""
        return np.asarray(1 - (1 - self.doubts) * self.weights)

    @property
    def fellows(self) -> Ints:
        """For each suspect, the number of other authors from their source."""
        return np.asarray(np.bincount(self.sources)[self.sources[: self.suspects]] - 1)

    @property
    def measures_strangers(self) -> bool:
        return bool((self.reference_free < 1).any())


def _cohorts(nearest: Ints, in_cohort: Bools) -> Ints:
    cohorts = np.full((len(nearest), LARGEST_COHORT - 1), -1)
    for suspect, ranked in enumerate(nearest):
        members = ranked[in_cohort[suspect, ranked]][: cohorts.shape[1]]
        cohorts[suspect, : len(members)] = members
    return cohorts
