"""From scores to likelihood ratios: two logistic regressions, fitted once across corpora.

The conditions of a pair enter as quality measures, so none needs trials of its own.
`benchmarks/verification_fit.py` fits the weights, and gives the ablation of each term.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from authorship.arrays import Floats
from authorship.decision.writer_profiles import DISTANCES, WriterProfiles
from authorship.verification.cohort import Cohort, Residuals
from authorship.verification.scores import Scores, shape_similarity

Terms = Iterator[tuple[str, Floats | float]]
"""A regression's columns by name, each of which broadcasts to first sets × second sets."""

FITTED = Path(__file__).with_name("fitted.json")

LINEAR_RANGE = 3.0
"""Automated accounts stand dozens of deviations out, which is not dozens of times the evidence."""

SMALLEST_COHORT = 20
"""The trials have hardly any smaller, so the fit is not extrapolated below it."""

_NEIGHBOURS = 7
_VOCABULARY = DISTANCES.index("vocabulary")
_SPREADS = np.array([0.3, 0.8, 0.7])
"""How much each of the `DISTANCES` varies."""


@cache
def fitted() -> dict[str, dict[str, float]]:
    """The weights of the terms of `ratio` and of `misfit`."""
    return dict(json.loads(FITTED.read_text(encoding="utf-8")))


def log_odds(regression: str, terms: Terms) -> Floats:
    weights = fitted()[regression]
    return np.asarray(sum((weights[name] * term for name, term in terms), weights["intercept"]))


def ratio_terms(cohort: Cohort, first: Residuals, second: Residuals, scores: Scores) -> Terms:
    """For the log likelihood ratio of one writer against two who are like the cohort."""
    score = LINEAR_RANGE * np.arcsinh(scores.normalised / LINEAR_RANGE)
    one, other = first.sets, second.sets
    size = np.minimum.outer(np.log(one.sizes), np.log(other.sizes))
    members = np.add.outer(1.0 * first.is_member, second.is_member)
    documents = np.add.outer(*(np.log(own.passages / own.messages) for own in (one, other)))
    yield "score", score
    yield "correlation", scores.correlations
    yield "shapes", shape_similarity(first, second)
    yield "score × members", score * members / np.sqrt(max(len(cohort), SMALLEST_COHORT))
    yield "smaller size", size
    yield "score × smaller size", score * size
    yield "documents", documents
    yield "score × documents", score * documents
    yield "undated", np.isnan(np.add.outer(one.days, other.days)).astype(np.float32)


def misfit_terms(cohort: Cohort, first: Residuals, second: Residuals) -> Terms:
    """For the log odds that the sets are of another kind than the cohort. The larger set tells that best."""
    count = len(cohort)
    texts = cohort.members.sets.texts + first.sets.texts + second.sets.texts
    distances = WriterProfiles.of(texts).distances()[:, :count]
    overall = distances @ (1 / _SPREADS)
    np.fill_diagonal(overall, np.inf)
    nearest = np.argsort(overall, axis=1, kind="stable")[:, : np.clip(count // 3, 1, _NEIGHBOURS)]
    own = np.take_along_axis(distances, nearest[:, :, None], axis=1).mean(axis=1)
    # As in the local outlier factor (Breunig et al. 2000): against the neighbours' distances to their own.
    own[:, _VOCABULARY] -= own[nearest, _VOCABULARY].mean(axis=1)
    firsts, seconds = np.split(own[count:], [len(first.sets)])
    is_larger = first.sets.sizes[:, None] > second.sets.sizes
    for column, name in enumerate(DISTANCES):
        yield f"distance in {name}", np.where(is_larger, firsts[:, column, None], seconds[:, column])
