"""From a wanted writer's scores to the chance of each account, and of none, learnt from trial searches."""

import numpy as np

from authorship.arrays import Bools, Floats
from authorship.decision.regression import fit_softmax

_TYPICAL_SCORE = 2.7
_PRIOR, _PENALTY = np.array([3.0, 0.0, np.log(100)]), np.array([3.0, 9.0, 1.5])
"""For the log ratio's slope in the score, its slope in the size, and its level at the typical score."""

_SECOND_ACCOUNT = 0.05
"""How likely a writer is to have two of the accounts, against one."""

_SUREST = 0.99
_ABSENT = -1e3


def chances(
    scores: Floats, sizes: Floats, trials: tuple[Floats, Floats, Bools], authors: int
) -> tuple[Floats, Floats]:
    """Wanted writers × accounts, and for each writer the chance of none.

    Beforehand, a writer is as likely to be among the accounts as not. Each account starts with its share of
    that half, so the more are searched, the better one must match.
    """
    tested = sizes.clip(*np.quantile(trials[1], [0.02, 0.98])) - trials[1].mean()
    slope, growth, level = _fit(*trials, authors)
    odds = np.exp(slope * (scores - _TYPICAL_SCORE) + growth * tested + level) / scores.shape[1]
    total = odds.sum(axis=1, keepdims=True)
    # Two accounts that both match well would otherwise halve each other's chance, and neither be named.
    with_another = 2 * _SECOND_ACCOUNT * odds * (total - odds)
    everything = 1 + total + with_another.sum(axis=1, keepdims=True) / 2
    return _SUREST * (odds + with_another) / everything, 1 - _SUREST * (1 - 1 / everything[:, 0])


def _fit(scores: Floats, sizes: Floats, same: Bools, authors: int) -> Floats:
    """A softmax over the accounts and "none". Each trial is searched with its own account and without.

    The ratios of single pairs would not do: a search turns on the few highest scores, which they fit poorly.
    """
    searches, accounts = scores.shape
    features = np.zeros((2, searches, accounts + 1, 3))
    features[:, :, :-1] = np.stack(
        [scores - _TYPICAL_SCORE, sizes - sizes.mean(), np.ones(same.shape)], axis=2
    )
    features[1, :, :-1, 0][same] = _ABSENT
    blocks = [(features[0], same.argmax(axis=1)), (features[1], np.full(searches, accounts))]
    spread = np.array([0, 0, np.log(accounts)])
    penalty, least = _PENALTY * searches / authors / 2, np.array([0.1, -np.inf, -np.inf])
    return np.asarray(fit_softmax(blocks, prior=_PRIOR - spread, penalty=penalty, least=least) + spread)
