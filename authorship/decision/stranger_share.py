"""The share of strangers in a file, estimated from its own cases (Saerens, Latinne and Decaestecker 2002)."""

import numpy as np

from authorship.decision.findings import Findings
from authorship.decision.regression import sigmoid

FEWEST_CASES = 20
MOST = 0.999

_SHARES = sigmoid(np.linspace(-7, 7, 281))


def estimate_strangers(findings: Findings, least: float) -> float:
    """The posterior median under a flat prior, and at least `least`, which also holds for a few cases.

    Saerens's expectation-maximisation finds the peak of this likelihood; one dimension is as quickly searched
    whole. It needs no margin: the in-set odds err towards strangers, and so does the estimate.
    """
    judged = findings.take((findings.candidates[:, 0] >= 0) & ~np.isnan(findings.in_set))
    if least == 0 or len(judged) < FEWEST_CASES:
        return least
    # At even odds, the chance of being a suspect's is in proportion to the likelihood of the case under that.
    own, counts = np.unique(judged.chance_in_set(0.5).round(3).clip(1e-4, 1 - 1e-4), return_counts=True)
    log_likelihoods = np.log(np.outer(1 - _SHARES, own) + np.outer(_SHARES, 1 - own)) @ counts
    posterior = np.cumsum(np.exp(log_likelihoods - log_likelihoods.max()) * np.gradient(_SHARES))
    median = float(_SHARES[np.searchsorted(posterior, posterior[-1] / 2)])
    return max(least, min(round(median, 2 if median < 0.95 else 3), MOST))
