"""Many known writers, each of whom may have written a questioned set, are alternatives to each other."""

import numpy as np

from authorship.arrays import Floats

SECOND_ACCOUNT = 0.05
"""How likely a writer is to have two of the accounts, against one. A prior, set by judgement."""


def after_competing_hypotheses(odds: Floats) -> Floats:
    """Writers × sets: the chance that no other writer has the set, or that the two are one person.

    `odds` are those of each writer having each set, taken alone.

    >>> after_competing_hypotheses(np.array([[1000.0], [0.001]])).round(2).tolist()
    [[1.0], [0.05]]
    """
    others = (odds.sum(axis=0) - odds).clip(0)
    return np.asarray(SECOND_ACCOUNT + (1 - SECOND_ACCOUNT) / (1 + others))


def among_rivals(ratios: Floats) -> Floats:
    """Known × questioned likelihood ratios, where "someone else" is as likely as not another known writer.

    A better rival takes support away. It is no evidence against a pair, so a ratio is drawn towards 1.
    """
    kept = after_competing_hypotheses(np.nan_to_num(ratios) / len(ratios))
    return np.where(ratios > 1, 1 + kept * (ratios - 1), ratios)
