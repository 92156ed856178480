"""Strangers of the suspects' own circle, for a model that has too few: those of the reference-free trials."""

from dataclasses import dataclass, replace

import numpy as np

from authorship.arrays import Floats, sigmoid
from authorship.decision.calibration import STRANGER
from authorship.decision.population import Population
from authorship.decision.posteriors import Posteriors
from authorship.decision.predictions import Predictions
from authorship.likelihood.reference_free import (
    HARDEST_STRANGERS,
    SUSPECTS,
    TRIAL_RATIOS,
    TRIAL_SIZES,
    TRIAL_SUSPECTS,
    USUAL_STRANGERS,
    share_reaching,
)

_STEP = 0.05
"""Of the grid of log ratios: 5% apart, which is finer than the trials can tell."""
_LOG_RATIOS = np.arange(TRIAL_RATIOS[0], TRIAL_RATIOS[-1], _STEP)
"""That grid, over the range of the trials."""


@dataclass(frozen=True)
class Trials:
    """The shares of the trials' cases that reached each of a rising series of ratios."""

    cohort_size: int
    """The number of suspects. Two stand for more, since the chances already allow for their number."""
    suspects: Floats
    usual_strangers: Floats
    hardest_strangers: Floats

    @classmethod
    def of(cls, size: int, larger: float, suspects: int) -> "Trials":
        """For cases from `size` messages to under `larger`."""
        cohort_size, sizes = (
            min(suspects, TRIAL_SUSPECTS[-1]),
            [size, *(one for one in TRIAL_SIZES if size < one < larger)],
        )
        hardest = np.max(
            [share_reaching(_LOG_RATIOS, HARDEST_STRANGERS, one, cohort_size) for one in sizes], axis=0
        )
        usual = (share_reaching(_LOG_RATIOS, who, size, cohort_size) for who in (SUSPECTS, USUAL_STRANGERS))
        return cls(cohort_size, *usual, hardest)  # type: ignore[call-arg]

    def chances(self, strangers: float) -> Floats:
        """What each of the ratios comes to, under that share of strangers."""
        return sigmoid(_LOG_RATIOS + np.log((1 - strangers) / strangers / self.cohort_size))

    def added_to(self, held_out: Predictions, population: Population) -> Predictions:
        """The held-out cases, and simulated strangers as far as the answers rest on the reference-free ratio.

        A simulated case has no text, and a negative message. It stands for all the strangers at one ratio:
        its `trial_shares` are their shares of all strangers, in the usual corpus and in the hardest.
        """
        share, doubts = population.reference_free.mean(), population.doubts
        if not held_out.by_stranger.any():
            share, doubts = 1.0, np.ones(1)
        # A classifier of another circle takes every stranger for a suspect, and lifts the ratio by 1 / doubt.
        lift = -np.log(doubts[doubts > 0].mean()) if doubts.any() else 0.0
        parts = [(doubts.mean(), lift), (share - doubts.mean(), 0.0)]
        simulated = [self._strangers(held_out, population, *part) for part in parts if part[0] > 1e-9]
        return Predictions.joined([held_out, *simulated])

    def _strangers(
        self, held_out: Predictions, population: Population, share: float, lift: float
    ) -> Predictions:
        count, free = len(_LOG_RATIOS), population.reference_free
        reaching = np.column_stack([self.usual_strangers, self.hardest_strangers])
        reaching[0] = 1
        # The chances are those of the trials. The ratios would give them among this model's suspects,
        # with one more for what the rivals take; that decides which have the least support.
        suspects = population.suspects + (population.suspects > 1)
        posteriors = replace(
            Posteriors.unjudged(np.full(count, int(np.median(held_out.lengths)))),
            candidates=np.resize(np.flatnonzero(free), (count, 1)),
            among_suspects=np.ones((count, 1)),
            log_ratios=_LOG_RATIOS + _STEP / 2 + lift + np.log(suspects / self.cohort_size),
            suspects=np.full(count, suspects),
            reference_free=np.full(count, free[free > 0].mean()),
        )
        return Predictions(
            posteriors,
            messages=-1 - np.arange(count),
            authors=np.full(count, len(population)),
            ranks=np.full(count, STRANGER),
            style_right=np.zeros(count, bool),
            trial_shares=-share * np.diff(reaching, axis=0, append=0),
        )
