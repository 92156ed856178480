"""A threshold that is set by hand for one size of case leaves the other sizes alone."""

import pytest

import authorship
from authorship import Rule
from authorship.storage.codecs import from_fields


def test_only_that_size_changes(sample_model, sample_questions):
    texts = sample_questions.query("author == 'nanna_quibble'")["text"].tolist()
    size = sample_model.tested_size(len(texts))
    tuned = sample_model.with_rule(Rule().with_threshold_for(size, 0.25))
    assert size > 1 and tuned.case(texts).answer().threshold == 0.25
    assert tuned.case(texts[0]).answer() == sample_model.case(texts[0]).answer()
    assert tuned.operating_point(size=1) == sample_model.operating_point(size=1)


def test_a_threshold_or_target_without_a_size_holds_for_all():
    rule = Rule(threshold=0.8).with_threshold_for(20, 0.3)
    assert [rule.for_size(size).threshold for size in (1, 20)] == [0.8, 0.3]
    assert rule.changed(strangers=0.5).by_size == rule.by_size
    assert rule.changed(threshold=0.7) == Rule(threshold=0.7)
    assert rule.changed(precision=0.95) == Rule(precision=0.95)
    with pytest.raises(authorship.AuthorshipError, match="from 0 to 1"):
        rule.with_threshold_for(1, 1.5)


def test_it_is_stored_and_earlier_rules_open(sample_model, tmp_path):
    rule = Rule().with_threshold_for(5, 0.4).with_threshold_for(1, 0.9)
    sample_model.with_rule(rule).save(tmp_path / "tuned.model")
    assert authorship.load(tmp_path / "tuned.model").rule == rule
    assert from_fields(Rule, {"strangers": 0.3, "precision": 0.9, "threshold": 0.6}) == Rule(0.3, 0.9, 0.6)
