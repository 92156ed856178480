"""The two small regressions behind every probability, by Newton's method.

Both are penalised: unpenalised, their weights diverge on a corpus that is small or easy.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from authorship.arrays import Bools, Floats, Ints, kernel

_AT_ONCE = 256
"""So many terms of a Hessian fit in the processor's first cache."""

_Objective = Callable[[Floats], tuple[float, Floats, Floats]]


def softmax(logits: Floats) -> Floats:
    """Probabilities along the last axis."""
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def fit_softmax(
    blocks: Sequence[tuple[Floats, Ints]], *, prior: Floats, penalty: Floats, least: Floats | float = -np.inf
) -> Floats:
    """Weights for `softmax(scores @ weights)`, drawn towards `prior` and none under `least`.

    A block is scores (cases × authors × weights) and each case's true author.
    """

    def objective(weights: Floats) -> tuple[float, Floats, Floats]:
        gradient, hessian = np.zeros(len(weights)), np.zeros((len(weights), len(weights)))
        loss = sum(_add_softmax_terms(scores, truth, weights, gradient, hessian) for scores, truth in blocks)
        return loss, gradient, hessian

    return _minimise(objective, prior, penalty, least)


def fit_balanced_logistic(features: Floats, labels: Bools, *, penalty: float) -> Floats:
    """Weights, the last being the intercept, for the log odds of a true label if both were as common."""
    counts = np.bincount(labels, minlength=2)
    return fit_logistic(
        features, labels, penalty=penalty, sample_weights=(counts.min() / counts)[labels.astype(int)]
    )


def fit_logistic(
    features: Floats,
    labels: Bools,
    *,
    penalty: float,
    sample_weights: Floats | None = None,
    offset: Floats | float = 0.0,
) -> Floats:
    """Weights, the last being the intercept, for what the log odds of a true label add to `offset`."""
    centre, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    design = np.ones((len(centre) + 1, len(labels)))
    design[:-1] = ((features - centre) / spread).T
    sample_weights = np.ones(len(labels)) if sample_weights is None else sample_weights
    objective = partial(
        _logistic_terms, design, labels.astype(float), sample_weights, np.zeros(len(labels)) + offset
    )
    weights = _minimise(objective, np.zeros(len(design)), np.full(len(design), penalty), -np.inf)
    slopes = weights[:-1] / spread
    return np.append(slopes, weights[-1] - slopes @ centre)


def _minimise(objective: _Objective, prior: Floats, penalty: Floats, least: Floats | float) -> Floats:
    def penalised(weights: Floats) -> tuple[float, Floats, Floats]:
        loss, gradient, hessian = objective(weights)
        pull = penalty * (weights - prior)
        return loss + 0.5 * float(pull @ (weights - prior)), gradient + pull, hessian + np.diag(penalty)

    weights = np.maximum(prior, least)
    loss, gradient, hessian = penalised(weights)
    for _ in range(50):
        free = (weights > least) | (gradient < 0)
        step = np.zeros(len(weights))
        step[free] = np.linalg.solve(hessian[np.ix_(free, free)], gradient[free])
        if step @ gradient < 1e-5 * (1 + loss):
            break
        for halvings in range(20):
            trial = np.maximum(weights - step / 2**halvings, least)
            if (found := penalised(trial))[0] < loss:
                break
        else:
            break
        weights, (loss, gradient, hessian) = trial, found
    return weights


@kernel
def _logistic_terms(
    design: Floats, labels: Floats, sample_weights: Floats, offsets: Floats, weights: Floats
) -> tuple[float, Floats, Floats]:
    """`design` is terms × cases, so that every sum runs along a row, by vector instructions."""
    size, cases = design.shape
    logits, errors, curvatures = offsets.copy(), np.empty(cases), np.empty(cases)
    for one in range(size):
        for case in range(cases):
            logits[case] += design[one, case] * weights[one]
    loss = 0.0
    for case, logit in enumerate(logits):
        odds = np.exp(-abs(logit))  # Of the less likely label, so it cannot overflow.
        lesser = odds / (1 + odds)
        loss += sample_weights[case] * (np.log(1 + odds) + max(logit, 0) - labels[case] * logit)
        errors[case] = sample_weights[case] * ((1 - lesser if logit > 0 else lesser) - labels[case])
        curvatures[case] = sample_weights[case] * lesser * (1 - lesser)
    gradient, hessian = np.zeros(size), np.zeros((size, size))
    for one in range(size):
        for case in range(cases):
            gradient[one] += errors[case] * design[one, case]
    _add_moments(design, curvatures, cases, hessian)
    return loss, gradient, hessian


@kernel
def _add_moments(terms: Floats, weights: Floats, count: int, moments: Floats) -> None:
    """moments += terms × diag(weights) × termsᵀ, over the first `count` columns. BLAS would start threads."""
    for one in range(len(terms)):
        for other in range(one + 1):
            total = 0.0
            for at in range(count):
                total += weights[at] * terms[one, at] * terms[other, at]
            moments[one, other] += total
            if other < one:
                moments[other, one] += total


@kernel
def _add_softmax_terms(
    scores: Floats, truth: Ints, weights: Floats, gradient: Floats, hessian: Floats
) -> float:
    cases, authors, size = scores.shape
    chances, mean = np.empty(authors), np.empty(size)
    # The Hessian's terms are gathered, and added up many at a time.
    leads, shares, count = np.empty((size, _AT_ONCE + authors + 1)), np.empty(_AT_ONCE + authors + 1), 0
    loss = 0.0
    for case in range(cases):
        for author in range(authors):
            logit = 0.0
            for one in range(size):
                logit += scores[case, author, one] * weights[one]
            chances[author] = logit
        top = chances.max()
        loss += top - chances[truth[case]]
        total = 0.0
        for author in range(authors):
            chances[author] = np.exp(chances[author] - top)
            total += chances[author]
        loss += np.log(total)
        mean[:] = 0
        for author in range(authors):
            chance = chances[author] / total
            if chance < 1e-6:
                continue
            for one in range(size):
                # Measured from the true author, the terms stay small and lose no precision.
                leads[one, count] = scores[case, author, one] - scores[case, truth[case], one]
                mean[one] += chance * leads[one, count]
            shares[count], count = chance, count + 1
        for one in range(size):
            gradient[one] += mean[one]
            leads[one, count] = mean[one]
        shares[count], count = -1, count + 1
        if count >= _AT_ONCE or case == cases - 1:
            _add_moments(leads, shares, count, hessian)
            count = 0
    return loss
