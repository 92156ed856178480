import numpy as np
import pytest

import authorship
from authorship import Rule
from authorship.attribution.replay import chance_histogram, draw, near_threshold, replay


def test_replays_come_to_the_held_out_figures(sample_model):
    rule, record = Rule(strangers=0, threshold=0.6), sample_model.out_of_fold
    replays = [replay(sample_model, rule, entry) for entry in np.flatnonzero(~record.by_stranger)]
    right = np.mean([one.answer.author == one.author for one in replays])
    assert right == pytest.approx(sample_model.operating_point(rule).recall.value)
    known = dict(zip(sample_model.texts, sample_model.writers, strict=True))
    assert all(sample_model.authors[known[one.text]] == one.author for one in replays)


@pytest.mark.parametrize("share", [0, 0.5])
def test_strangers_are_drawn_as_often_as_expected(sample_model, share):
    entries = [draw(sample_model, Rule(strangers=share), seed) for seed in range(400)]
    assert sample_model.out_of_fold.by_stranger[entries].mean() == pytest.approx(share, abs=share / 5)


def test_the_examples_lie_on_both_sides_of_the_line(sample_model):
    table = near_threshold(sample_model, Rule(threshold=0.6), each_side=3)
    assert (table["probability"] >= 0.6).tolist() == [True] * 3 + [False] * 3
    assert (table["outcome"] == "Don't know").tolist() == [False] * 3 + [True] * 3
    assert table["probability"].between(0.55, 0.65).all()


def test_the_examples_follow_the_size_of_the_case(sample_model):
    rule, size = Rule(threshold=0.6), sample_model.case_sizes[1]
    table = near_threshold(sample_model, rule, size)
    assert table["probability"].isin(sample_model.predictions(rule, size).probabilities(rule.strangers)).all()
    assert table["text"].tolist() != near_threshold(sample_model, rule)["text"].tolist()


def test_simulated_strangers_are_counted_but_never_quoted(sample_corpus):
    model = authorship.train(sample_corpus.messages.query("author in ['nanna_quibble', 'hal_brackwater']"))
    rule = Rule(threshold=0.5)
    assert model.operating_point(rule).reference_free
    assert "Strangers" in set(chance_histogram(model, rule)["kind"])
    assert set(near_threshold(model, rule)["stranger"]) == {False}


def test_the_distributions_come_to_the_held_out_figures(sample_model):
    rule = Rule(threshold=0.6)
    sums = chance_histogram(sample_model, rule).groupby("kind")[["cases", "named"]].sum()
    point, known = sample_model.operating_point(rule), len(sample_model.predictions(rule).known)
    assert sums.loc["Right answers", "named"] / known == pytest.approx(point.recall.value)
    strangers = sums.loc["Strangers"]
    assert strangers["named"] / strangers["cases"] == pytest.approx(point.strangers_named.value)
