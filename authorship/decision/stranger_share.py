"""The share of strangers in a file, estimated from its own cases (Saerens, Latinne and Decaestecker 2002)."""

import numpy as np

from authorship.decision.findings import Findings

FEWEST_CASES = 20
MOST = 0.999

_GRID = np.linspace(-7, 7, 281)
"""In log odds."""
_CREDIBILITY = 0.9


def estimate_strangers(findings: Findings, least: float) -> float:
    """The upper end of what the cases make likely, and at least `least`, which also holds for a few cases.

    Saerens's expectation-maximisation finds the peak of this likelihood. One dimension is as quickly searched
    whole, which gives the margin too.
    """
    judged = findings.take((findings.candidates[:, 0] >= 0) & ~np.isnan(findings.in_set))
    if least == 0 or len(judged) < FEWEST_CASES:
        return least
    # At even odds, the chance of being a suspect's is in proportion to the likelihood of the case under that.
    own, counts = np.unique(judged.chance_in_set(0.5).round(3).clip(1e-4, 1 - 1e-4), return_counts=True)
    shares = 1 / (1 + np.exp(-_GRID))
    likelihoods = np.log(np.outer(1 - shares, own) + np.outer(shares, 1 - own)) @ counts
    posterior = np.exp(likelihoods - likelihoods.max()) * shares * (1 - shares)
    upper = float(shares[np.searchsorted(posterior.cumsum(), _CREDIBILITY * posterior.sum())])
    return max(least, min(round(upper, 2 if upper < 0.95 else 3), MOST))
