from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score

from authorship.decision import metrics
from authorship.decision.calibration import STRANGER
from authorship.decision.posteriors import Posteriors
from authorship.decision.predictions import Predictions
from authorship.decision.threshold import Limit, Rule, curve, measured_at, operating_point
from authorship.errors import SettingError


def honest_record(count, seed=0, best=1.0):
    """Half by strangers, with probabilities that are true by construction."""
    random = np.random.default_rng(seed)
    stranger = np.arange(count) % 2 == 1
    among_known = best * random.beta(1.5, 0.5, count)
    right = random.random(count) < among_known
    authors = random.integers(0, np.where(stranger, 600, 30))
    posteriors = replace(
        Posteriors.unjudged(random.integers(10, 140, count)),
        candidates=np.where(right, authors, (authors + 1) % 30)[:, None],
        among_suspects=among_known[:, None],
        log_ratios=random.normal(np.where(stranger, -2, 2), 2) + np.log(30),
        suspects=np.full(count, 30),
    )
    ranks = np.where(stranger, STRANGER, 1 - right)
    return Predictions(posteriors, np.arange(count), authors, ranks, right, np.zeros((count, 2)))


def altered(record, **fields):
    return replace(record, posteriors=replace(record.posteriors, **fields))


@pytest.mark.parametrize("strangers", [0, 0.2, 0.5, 0.8])
def test_a_target_holds_on_new_messages(strangers):
    point = operating_point(honest_record(60_000), Rule(strangers, 0.95))
    later = measured_at(honest_record(40_000, seed=1), point.rule, point.threshold)
    assert not point.caveat
    assert later.precision.value >= 0.95
    assert later.recall.value > 0
    assert point.right + point.wrong + point.unanswered == pytest.approx(1)
    assert metrics.calibration_error(honest_record(40_000), strangers) < 0.015


def test_a_target_also_keeps_strangers_named_to_a_tenth_but_a_hand_set_threshold_is_free():
    record, later = honest_record(20_000), honest_record(40_000, seed=1)
    point = operating_point(record, Rule(0.05, 0.8))
    assert point.limit == Limit.STRANGERS
    assert "10% of strangers" in point.summary
    assert 0.05 < measured_at(later, point.rule, point.threshold).strangers_named.value < 0.1
    assert operating_point(record, Rule(0.5, 0.97)).limit == Limit.PRECISION
    assert operating_point(record, Rule(0.05, threshold=0.5)).strangers_named.value > 0.3


def test_an_interval_allows_for_the_strangers_that_chance_kept_out():
    record = honest_record(2000)
    record = altered(
        record,
        log_ratios=np.log(30) + np.where(record.by_stranger, -9.0, 9.0),
        among_suspects=record.right[:, None],
    )
    few, many = (measured_at(record, Rule(share), 0.5).precision for share in (0.05, 0.95))
    assert few.value == many.value == 1
    assert few.low > 0.99
    assert many.low < 0.93


def test_a_low_target_never_names_a_likely_wrong_author():
    assert operating_point(honest_record(5000), Rule(0, 0.3)).threshold == 0.5


@pytest.mark.parametrize("record", [honest_record(20), honest_record(5000, best=0.7)])
def test_a_target_without_support_is_not_promised(record):
    point = operating_point(record, Rule(0.2, 0.9))
    assert "not promised" in point.summary
    assert point.threshold >= 0.9


def test_probabilities_that_proved_wrong_name_nobody():
    record = altered(honest_record(5000, best=0.5), among_suspects=np.linspace(0.99, 0.9, 5000)[:, None])
    assert operating_point(record, Rule(0, 0.9)).right < 0.005


def test_the_curve_agrees_with_the_operating_point():
    record = honest_record(500)
    row = curve(record, 0.3).iloc[120]
    point = measured_at(record, Rule(0.3), row["threshold"])
    assert (point.precision.value, point.recall.value) == pytest.approx((row["precision"], row["recall"]))


def test_trying_a_message_again_does_not_narrow_an_interval():
    record = honest_record(400)
    once, thrice = metrics.accuracy(record), metrics.accuracy(Predictions.joined([record] * 3))
    assert (thrice.low, thrice.high, thrice.count) == pytest.approx((once.low, once.high, 200))


def test_tables_agree_with_the_record():
    record = honest_record(2000)
    known, names = record.known, [f"author {number}" for number in range(30)]
    assert metrics.macro_f1(record) == pytest.approx(
        f1_score(known.authors, known.candidates, average="macro")
    )
    for table in (metrics.by_author(record, names), metrics.by_length(record)):
        assert table["tested"] @ table["accuracy"] == pytest.approx(known.right.sum())
    worst = metrics.confusions(record, names).iloc[0]
    assert names.index(worst["taken_for"]) == (names.index(worst["author"]) + 1) % 30


def test_the_share_of_strangers_is_the_prior():
    assert altered(honest_record(1), log_ratios=np.log([30])).posteriors.chance_in_set(0.2) == pytest.approx(
        [0.8]
    )


@pytest.mark.parametrize(
    "settings",
    [{"strangers": 1}, {"precision": 90}, {"threshold": float("nan")}, {"precision": 0.9, "threshold": 0.5}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(SettingError):
        Rule().changed(**settings)
