"""Strangers for a model that has none of its suspects' circle: those of the ratio's own trials."""

from dataclasses import replace

import numpy as np

from authorship.decision.calibration import STRANGER
from authorship.decision.findings import Findings
from authorship.decision.population import Population
from authorship.decision.predictions import Predictions
from authorship.decision.reference_free.ratio import LARGEST_LINEUP, LOG_RATIO_GRID, fitted

SIMULATED = 2000


def with_simulated_strangers(held_out: Predictions, population: Population) -> Predictions:
    """The held-out cases of the suspects who are alone, and simulated strangers.

    Their ratios are the quantiles of the hardest corpus. They have no text: their message is negative.
    """
    alone = np.flatnonzero(population.alone)
    passing, numbers = fitted().strangers_passing[min(len(alone), LARGEST_LINEUP) - 1], np.arange(SIMULATED)
    log_ratios = np.interp(-(numbers + 0.5) / SIMULATED, -passing, LOG_RATIO_GRID)
    findings = replace(
        Findings.unjudged(np.full(SIMULATED, int(np.median(held_out.lengths)))),
        candidates=np.resize(alone, (SIMULATED, 1)),
        among_suspects=np.ones((SIMULATED, 1)),
    ).with_ratios(numbers, log_ratios, population.suspects)
    ranks, style_right = np.full(SIMULATED, STRANGER), np.zeros(SIMULATED, bool)
    strangers = Predictions(findings, -1 - numbers, len(population) + numbers, ranks, style_right)
    known = held_out.take(~held_out.by_stranger & population.alone[held_out.authors])
    return Predictions.joined([known, strangers])
