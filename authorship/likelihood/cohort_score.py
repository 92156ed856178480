"""How alike two sets are, given a cohort of other people, and the likelihood ratio that this gives.

The ratio is a logistic regression, fitted once across corpora. The conditions of a pair enter as quality
measures, so none needs trials of its own.
"""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats
from authorship.likelihood.cohort import Cohort, Residuals
from authorship.likelihood.fitted import Terms, fitted, log_odds
from authorship.likelihood.ngram_counts import inner_products

PRIOR_IMPOSTORS = 10.0
"""A set's spread is shrunk towards the cohort's, as by this many more members."""

LEAST_RELIABILITY = 0.2
"""Of a set's shapes. One or two passages cannot show how far a set repeats itself."""

LINEAR_RANGE = 3.0
"""Automated accounts stand dozens of deviations out, which is not dozens of times the evidence."""

SMALLEST_COHORT = 20
"""The trials have hardly any smaller, so the fit is not extrapolated below it."""


@dataclass(frozen=True, eq=False)
class Scores:
    """Tables of first sets × second sets."""

    correlations: Floats
    """Partial correlations, less the cohort's mean."""
    normalised: Floats
    """In standard deviations above a usual pair of different people: less both sets' means against the
    cohort, and over both their spreads (two-way standardisation)."""
    disattenuated: Floats
    """The correlation as it would be with unlimited text (Spearman 1904): about 0 for two people, and up to
    about 1 for one. Two people of one circle have a high score, but each is still more like themselves."""

    @classmethod
    def of(cls, cohort: Cohort, first: Residuals, second: Residuals) -> "Scores":
        usual = cohort.impostor_scores(cohort.members)
        centre, variance = np.nanmean(usual), max(float(np.nanvar(usual)), 1e-8)
        correlations = first.correlations(second) - centre

        def moments(own: Residuals, other: Residuals, table: Floats) -> tuple[Floats, Floats]:
            """Of each set's scores with the members, but for the pair's own."""
            impostors, cell = cohort.impostor_scores(own) - centre, table * other.is_member
            count = np.isfinite(impostors).sum(axis=1, keepdims=True) - other.is_member
            mean = (np.nansum(impostors, axis=1, keepdims=True) - cell) / count.clip(1)
            squares = np.nansum(impostors**2, axis=1, keepdims=True) - cell**2 - count * mean**2
            return mean, np.sqrt(
                ((squares + PRIOR_IMPOSTORS * variance) / (count + PRIOR_IMPOSTORS)).clip(1e-10)
            )

        row_means, row_spreads = moments(first, second, correlations)
        column_means, column_spreads = moments(second, first, correlations.T)
        spreads = row_spreads * column_spreads.T / np.sqrt(variance)
        reliabilities = np.sqrt(np.outer(first.reliabilities, second.reliabilities))
        normalised = (correlations - row_means - column_means.T) / spreads
        return cls(correlations, normalised, correlations / reliabilities)


def log_ratios(cohort: Cohort, first: Residuals, second: Residuals, scores: Scores) -> Floats:
    """First × second: one writer against two who are like the cohort."""
    return log_odds(fitted().cohort_score, terms(cohort, first, second, scores))


def terms(cohort: Cohort, first: Residuals, second: Residuals, scores: Scores) -> Terms:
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


def shape_similarity(first: Residuals, second: Residuals) -> Floats:
    """First × second: the disattenuated cosine of the shapes, from 0 to 1. Nothing is regressed out.

    The score asks whether two sets share what is rare. This asks whether they differ in what is common.
    """
    reliabilities = ((1 - own.shape_noise).clip(LEAST_RELIABILITY) for own in (first, second))
    cosines = inner_products(first.shapes, second.shapes)
    return np.asarray((cosines / np.sqrt(np.outer(*reliabilities))).clip(max=1))
