import numpy as np
import pandas as pd
import pytest
from scipy import stats

from authorship.experiments.cross_validation import interval, paired_p_value


def trials(groups, accuracy, seed):
    cells = pd.MultiIndex.from_product([range(groups), range(10), range(30)], names=["group", "fold", "n"])
    return cells.to_frame(index=False).assign(right=np.random.default_rng(seed).random(len(cells)) < accuracy)


def means(key, *tables):
    return [table.groupby(key)["right"].mean() for table in tables]


def test_many_groups_give_the_plain_paired_t_test():
    pair = trials(6, 0.6, 0), trials(6, 0.55, 1)
    assert paired_p_value(*pair) == pytest.approx(stats.ttest_rel(*means("group", *pair)).pvalue)


def test_folds_are_corrected_for_their_overlap():
    pair = trials(1, 0.6, 0), trials(1, 0.5, 1)
    corrected = stats.ttest_rel(*means("fold", *pair)).statistic / np.sqrt(1 + 10 / 9)
    assert paired_p_value(*pair) == pytest.approx(2 * stats.t.sf(abs(corrected), 9))


@pytest.mark.parametrize(("groups", "group_spread"), [(1, 0), (10, 0), (10, 0.08)])
def test_an_interval_holds_the_truth_although_authors_and_groups_differ(groups, group_spread):
    random = np.random.default_rng(0)
    cells = pd.MultiIndex.from_product([range(groups), range(10), range(100)], names=["group", "author", "n"])
    tests, held = cells.to_frame(index=False), []
    for _ in range(150):
        ease = 0.5 + random.normal(0, group_spread, (groups, 1, 1)) + random.normal(0, 0.12, (groups, 10, 1))
        low, high = interval(tests.assign(right=(random.random((groups, 10, 100)) < ease).ravel()))
        held.append(low < 0.5 < high)
    assert 0.9 < np.mean(held) < 0.995


def test_equal_methods_do_not_differ():
    assert paired_p_value(trials(1, 0.6, 0), trials(1, 0.6, 0)) == 1
