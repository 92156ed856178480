import numpy as np
import pytest

from authorship import Rule
from authorship.attribution.replay import draw, near_threshold, replay


def test_replays_come_to_the_held_out_figures(sample_model):
    rule, record = Rule(strangers=0, threshold=0.6), sample_model.record
    replays = [replay(sample_model, rule, entry) for entry in np.flatnonzero(~record.by_stranger)]
    right = np.mean([one.answer.author == one.author for one in replays])
    assert right == pytest.approx(sample_model.operating_point(rule).recall.value)
    known = dict(zip(sample_model.texts, sample_model.writers, strict=True))
    assert all(sample_model.authors[known[one.text]] == one.author for one in replays)


@pytest.mark.parametrize("share", [0, 0.5])
def test_strangers_are_drawn_as_often_as_expected(sample_model, share):
    entries = [draw(sample_model, Rule(strangers=share), seed) for seed in range(400)]
    assert sample_model.record.by_stranger[entries].mean() == pytest.approx(share, abs=share / 5)


def test_the_examples_lie_on_both_sides_of_the_line(sample_model):
    table = near_threshold(sample_model, Rule(threshold=0.6), each_side=3)
    assert (table["probability"] >= 0.6).tolist() == [True] * 3 + [False] * 3
    assert (table["outcome"] == "Don't know").tolist() == [False] * 3 + [True] * 3
    assert table["probability"].between(0.55, 0.65).all()
