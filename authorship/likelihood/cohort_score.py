"""How alike two sets are, given a cohort of other people, and the likelihood ratio that this gives.

The ratio is a logistic regression, fitted once across corpora. The conditions of a pair enter as quality
measures, so none needs trials of its own. Two sets of documents have a regression of their own.
"""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.likelihood.cohort import Cohort, Residuals
from authorship.likelihood.fitted import Terms, fitted, log_odds
from authorship.likelihood.ngram_counts import inner_products
from authorship.likelihood.sets import TextSets

PRIOR_IMPOSTORS = 10.0
"""A set's spread is shrunk towards the cohort's, as by this many more members. Chosen on training files;
`benchmarks.verification_ablation` measures it."""

LEAST_RELIABILITY = 0.2
"""Of a set's shapes. One or two passages cannot show how far a set repeats itself. Chosen on training files;
`benchmarks.verification_ablation` measures it."""

LINEAR_RANGE = 3.0
"""Automated accounts stand dozens of deviations out, which is not dozens of times the evidence. Chosen on
training files; `benchmarks.verification_ablation` measures it."""

SMALLEST_COHORT = 20
"""The trials have hardly any smaller, so the fit is not extrapolated below it."""

DOCUMENT_PASSAGES = (2, 4)
"""Passages a text. Up to the first, the regression for messages holds, and from the second that for
documents, whose trials have no shorter texts. Between them the two are averaged."""

COMMON_SHAPES = 0.3
"""The share of the cohort that must use an n-gram of shapes for Cosine Delta to read it. 0.6 did as well."""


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

    @property
    def compressed(self) -> Floats:
        return np.asarray(LINEAR_RANGE * np.arcsinh(self.normalised / LINEAR_RANGE))


def log_ratios(cohort: Cohort, first: Residuals, second: Residuals, scores: Scores) -> Floats:
    """First × second: one writer against two who are like the cohort."""
    logs = log_odds(fitted().cohort_score, terms(cohort, first, second, scores))
    weights = np.minimum.outer(document_weights(first.sets), document_weights(second.sets))
    if not weights.any():
        return logs
    as_documents = log_odds(fitted().document_score, document_terms(cohort, first, second, scores))
    return np.asarray(logs + weights * (as_documents - logs))


def document_weights(sets: TextSets) -> Floats:
    """For each set: 0 for messages, and 1 for documents."""
    return np.asarray(np.interp(sets.passages / sets.messages, DOCUMENT_PASSAGES, (0, 1)))


def terms(cohort: Cohort, first: Residuals, second: Residuals, scores: Scores) -> Terms:
    score = scores.compressed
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


def document_terms(cohort: Cohort, first: Residuals, second: Residuals, scores: Scores) -> Terms:
    """Two documents by one writer mostly have two subjects, so less is asked of what is rare in both."""
    members = np.add.outer(1.0 * first.is_member, second.is_member)
    yield "score", scores.compressed
    yield "cosine delta", cosine_delta(cohort, first, second)
    yield "small cohort", 1 / len(cohort)
    yield "small cohort × members", members / len(cohort)


def cosine_delta(cohort: Cohort, first: Residuals, second: Residuals) -> Floats:
    """First × second: the cosine of the common shapes' z-scores in the cohort (Smith and Aldridge 2011)."""
    columns, users = np.unique(cohort.members.shapes.columns, return_counts=True)
    common = columns[users >= COMMON_SHAPES * len(cohort.members.sets)]
    usual, one, other = (_root_rates(own, common) for own in (cohort.members, first, second))
    # A tenth of the mean variance keeps an n-gram that a small cohort happens to use alike from ruling.
    spreads = np.sqrt(usual.var(axis=0) + usual.var(axis=0).mean() / 10 + 1e-12)
    one, other = ((own - usual.mean(axis=0)) / spreads for own in (one, other))
    lengths = np.outer(np.linalg.norm(one, axis=1), np.linalg.norm(other, axis=1))
    return np.asarray(one @ other.T / lengths.clip(1e-12))


def _root_rates(own: Residuals, columns: Ints) -> Floats:
    """Sets × some shapes, in rising order: the root of the share of passages, which steadies the variance."""
    counts, table = own.shape_counts, np.zeros((len(own.sets), len(columns)), np.float32)
    rows, wanted = np.arange(len(counts)).repeat(np.diff(counts.starts)), np.isin(counts.columns, columns)
    table[rows[wanted], np.searchsorted(columns, counts.columns[wanted])] = counts.values[wanted]
    return np.asarray(np.sqrt(table / own.sets.passages[:, None]))


def shape_similarity(first: Residuals, second: Residuals) -> Floats:
    """First × second: the disattenuated cosine of the shapes, from 0 to 1. Nothing is regressed out.

    The score asks whether two sets share what is rare. This asks whether they differ in what is common.
    """
    reliabilities = ((1 - own.shape_noise).clip(LEAST_RELIABILITY) for own in (first, second))
    cosines = inner_products(first.shapes, second.shapes)
    return np.asarray((cosines / np.sqrt(np.outer(*reliabilities))).clip(max=1))
