"""The share of strangers in a file, estimated from its own cases (Saerens, Latinne and Decaestecker 2002)."""

from dataclasses import replace

import numpy as np

from authorship.arrays import sigmoid
from authorship.decision.findings import Findings

FEWEST_CASES = 20
MOST = 0.999

_MOST_SEEMING = 0.9
_SHARES = sigmoid(np.linspace(-7, 7, 281))


def estimate_strangers(findings: Findings, own: Findings, least: float) -> float:
    """At least `least`, which also holds for a few cases. `own` are held-out cases of the suspects.

    Some of the suspects' own messages look like a stranger's, so even a file without strangers seems to have
    some. That part is taken off, as in adjusted classify-and-count (Forman 2005).
    """
    if least == 0 or len(judged := _judged(findings)) < FEWEST_CASES:
        return least
    seeming = min(_posterior_median(_judged(own)), _MOST_SEEMING)
    share = (_posterior_median(judged) - seeming) / (1 - seeming)
    return max(least, min(round(share, 2 if share < 0.95 else 3), MOST))


def _judged(findings: Findings) -> Findings:
    """A mismatch is left out, or a later date could lower the estimate and so bring names."""
    judged = findings.take((findings.candidates[:, 0] >= 0) & ~np.isnan(findings.log_ratios))
    return replace(judged, mismatches=np.zeros(len(judged)))


def _posterior_median(findings: Findings) -> float:
    """Under a flat prior. Saerens's expectation-maximisation finds this likelihood's peak; one dimension is
    as quickly searched whole.
    """
    # At even odds, the chance of being a suspect's is in proportion to the likelihood of the case under that.
    own, counts = np.unique(findings.chance_in_set(0.5).round(3).clip(1e-4, 1 - 1e-4), return_counts=True)
    log_likelihoods = np.log(np.outer(1 - _SHARES, own) + np.outer(_SHARES, 1 - own)) @ counts
    posterior = np.cumsum(np.exp(log_likelihoods - log_likelihoods.max()) * np.gradient(_SHARES))
    return float(_SHARES[np.searchsorted(posterior, posterior[-1] / 2)])
