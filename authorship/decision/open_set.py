"""Open-set recognition: the log odds that a case's writer is among the authors, by logistic regression."""

import numpy as np

from authorship.arrays import Bools, Floats
from authorship.decision.probes import Probes
from authorship.decision.regression import fit_balanced_logistic


def open_set_features(probes: Probes, length: Floats) -> Floats:
    """How well the winner and the average author fit by each member, the lead, the length, and the misfit.

    `length` is each probe's place in the range of lengths, from -0.5 to 0.5.
    """
    logits = probes.logits
    winner = probes.scores[np.arange(len(logits)), logits.argmax(axis=1)]
    second, best = np.partition(logits, -2, axis=1)[:, -2:].T
    lead = best - logits.mean(axis=1)
    average = np.einsum("cam->cm", probes.scores) / logits.shape[1]
    return np.column_stack([winner, average, lead, best - second, length, lead * length, probes.misfit])


def fit_open_set(size: int, folds: list[tuple[Floats, Bools]]) -> Floats | None:
    """Weights and an intercept, at even prior odds. A fold is its features, and which writers were listed.

    None if the folds lack either kind of writer.
    """
    listed = np.concatenate([np.zeros(0, bool), *(own for _, own in folds)])
    if listed.all() or not listed.any():
        return None
    return fit_balanced_logistic(np.vstack([features for features, _ in folds]), listed, penalty=30 / size)
