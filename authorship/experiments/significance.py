"""Whether two methods differ by more than chance."""

import numpy as np
import pandas as pd
from scipy import stats

FEWEST_GROUPS = 5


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
