"""How sure an accuracy is, and whether two methods differ by more than chance."""

import numpy as np
import pandas as pd
from scipy import stats

from authorship.decision.metrics import wilson

FEWEST_GROUPS = 5


def interval(tests: pd.DataFrame) -> tuple[float, float]:
    """A 95% interval for the accuracy on such authors, from the columns `group`, `author` and `right`.

    Messages are not independent: some authors are easier, and so are some groups. It is Wilson's interval for
    the number of independent messages that would vary as much (Korn and Graubard's effective sample size).
    """
    accuracy, count = float(tests["right"].mean()), float(len(tests))
    levels = (
        [["group", "author"], ["group"]]
        if tests["group"].nunique() >= FEWEST_GROUPS
        else [["group", "author"]]
    )
    for keys in levels:
        surplus = (tests["right"] - accuracy).groupby([tests[key] for key in keys]).sum().to_numpy()
        freedom = len(surplus) - 1
        if freedom and (variance := surplus @ surplus / len(tests) ** 2 * len(surplus) / freedom) > 1e-12:
            few = (stats.norm.ppf(0.975) / stats.t.ppf(0.975, freedom)) ** 2
            count = min(count, accuracy * (1 - accuracy) / variance * few)
    low, high = wilson(np.array(accuracy), np.array(count))
    return max(float(low), 0.0), min(float(high), 1.0)


def paired_p_value(first: pd.DataFrame, second: pd.DataFrame) -> float:
    """A two-sided paired t-test on two methods' tests, with the columns `group`, `fold` and `right`.

    The pairs are groups of authors. With few groups they are folds, which share most of their training
    messages; the variance then has Nadeau and Bengio's correction, without which chance passes for a gain.
    """
    by_group = first["group"].nunique() >= FEWEST_GROUPS
    keys = ["group"] if by_group else ["group", "fold"]
    gains = (first.groupby(keys)["right"].mean() - second.groupby(keys)["right"].mean()).to_numpy()
    overlap = 0 if by_group else 1 / (first["fold"].nunique() - 1)
    error = np.sqrt(gains.var(ddof=1) * (1 / len(gains) + overlap))
    if error < 1e-12:  # The same gain in every pair says nothing about how gains vary.
        return np.nan if gains.any() else 1.0
    return float(2 * stats.t.sf(abs(gains.mean()) / error, len(gains) - 1))
