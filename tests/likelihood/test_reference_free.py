from collections import Counter

import numpy as np
import pytest

from authorship.likelihood import reference_free as ratio
from authorship.likelihood.separability import separability
from tests.writers import with_habits, written

ONE_PAIR = np.array([[0, 0]])


def known_sets(sets):
    return ratio.counted(sets, ratio.MOST_KNOWN)


def questioned_sets(sets):
    return ratio.counted(sets, ratio.MOST_QUESTIONED)


def texts_of(author, count, seed=0):
    return with_habits([author], count, seed)["text"].tolist()


def log_ratio(known, questioned):
    return ratio.log_ratios(known_sets([known]), questioned_sets([questioned]), ONE_PAIR)[0]


@pytest.mark.parametrize("size", [1, 4, 30])
def test_the_statistics_equal_their_definition(size):
    sides = [
        [
            " ".join(word for word in text.split() if word.isalpha())
            for text in written([author], count)["text"]
        ]
        for author, count in ((1, 50), (2, size))
    ]
    counts = [Counter(word for text in side for word in {"<", ">", *text.split()}) for side in sides]
    a, b = (np.array([one[word] for word in counts[0] | counts[1]]) for one in counts)
    t, s = a + b, (b.sum() + 1) / (a.sum() + b.sum() + 2)
    bands = [(low <= t) & (t <= high) for low, high in ((2, 2), (3, 5), (6, 15), (16, 999))]
    squares = np.sort(((b - t * s) ** 2 / (t * s * (1 - s)))[t >= 3])
    expected = [(((a * b)[own] / (t[own] - 1)).sum() + 1) / (t[own].sum() * s * (1 - s) + 1) for own in bands]
    expected += [(squares.sum() + 1) / (len(squares) + 1), squares[-3:].mean() + 1]
    expected.append((b[a == 0].sum() + 1) / (b.sum() + 1) / (((a == 1).sum() + 1) / (a.sum() + 1)))
    found = separability(known_sets(sides[:1]), questioned_sets(sides[1:]), ONE_PAIR)
    assert found[0, :7] == pytest.approx(np.log(expected))


def test_one_writer_scores_above_one_and_two_writers_below():
    known = known_sets([texts_of(author, 60) for author in range(12)])
    questioned = questioned_sets([texts_of(author, 10, seed=1) for author in range(12)])
    pairs = np.argwhere(np.ones((12, 12)))
    logs, same = ratio.log_ratios(known, questioned, pairs), pairs[:, 0] == pairs[:, 1]
    assert (logs[same] > 0).mean() > 0.9
    assert (logs[~same] > np.log(4)).mean() < 0.05
    assert ratio.log_ratios(known, questioned, pairs[[77]]) == pytest.approx(logs[77])


def test_the_order_of_the_messages_does_not_matter():
    known, questioned = texts_of(1, 300), texts_of(1, 100, seed=1)
    assert log_ratio(known[::-1], questioned[::-1]) == pytest.approx(log_ratio(known, questioned))


def test_there_is_no_ratio_where_it_was_not_shown_to_hold():
    known = texts_of(1, 60)
    assert np.isnan(log_ratio(known, [" ".join(texts_of(1, 20, seed=1))]))
    assert np.isnan(log_ratio(known[:4], known[4:]))


def test_a_text_that_resembles_the_whole_cohort_speaks_for_nobody():
    alike, alone, foreign = ratio.cohort_normalised(np.array([[3, 3, 3], [3, np.nan, np.nan], [3, -50, -50]]))
    assert alike < np.log(2)
    assert (alone, foreign) == pytest.approx((3, 3 + np.log(2)))
