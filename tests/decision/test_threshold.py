from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score

from authorship.decision import metrics
from authorship.decision.calibration import STRANGER, chance_listed
from authorship.decision.record import Record
from authorship.decision.threshold import Rule, curve, measured_at, operating_point
from authorship.errors import SettingError


def honest_record(count, seed=0, best=1.0):
    """Half by strangers, with probabilities that are true by construction."""
    random = np.random.default_rng(seed)
    stranger = np.arange(count) % 2 == 1
    among_known = best * random.beta(1.5, 0.5, count)
    right = random.random(count) < among_known
    authors = random.integers(0, 30, count)
    return Record(
        messages=np.arange(count),
        authors=authors,
        candidates=np.where(right, authors, (authors + 1) % 30),
        ranks=np.where(stranger, STRANGER, np.where(right, 0, 1)),
        style_right=right,
        among_known=among_known,
        listed=random.normal(np.where(stranger, -2, 2), 2),
        lengths=random.integers(10, 140, count),
    )


@pytest.mark.parametrize("strangers", [0, 0.2, 0.5, 0.8])
def test_a_target_holds_on_new_messages(strangers):
    point = operating_point(honest_record(20_000), Rule(strangers, 0.95), 30)
    later = measured_at(honest_record(40_000, seed=1), point.rule, point.threshold)
    assert not point.caveat
    assert later.precision.value == pytest.approx(0.955, abs=0.015)
    assert point.right + point.wrong + point.unanswered == pytest.approx(1)
    assert metrics.calibration_error(honest_record(40_000), strangers) < 0.015


def test_a_low_target_never_names_a_likely_wrong_author():
    assert operating_point(honest_record(5000), Rule(0, 0.3), 30).threshold == 0.5


@pytest.mark.parametrize("record", [honest_record(20), honest_record(5000, best=0.7)])
def test_a_target_without_support_is_not_promised(record):
    point = operating_point(record, Rule(0.2, 0.9), 30)
    assert "not promised" in point.summary
    assert point.threshold >= 0.9


def test_probabilities_that_proved_wrong_name_nobody():
    record = replace(honest_record(5000, best=0.5), among_known=np.linspace(0.9, 0.99, 5000)[::-1])
    assert operating_point(record, Rule(0, 0.9), 30).right < 0.005


def test_the_curve_agrees_with_the_operating_point():
    record = honest_record(500)
    row = curve(record, 0.3).iloc[120]
    point = measured_at(record, Rule(0.3), row["threshold"])
    assert (point.precision.value, point.recall.value) == pytest.approx((row["precision"], row["recall"]))


def test_trying_a_message_again_does_not_narrow_an_interval():
    record = honest_record(400)
    once, thrice = metrics.accuracy(record), metrics.accuracy(Record.joined([record] * 3))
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
    assert chance_listed(np.zeros(1), 0.2) == pytest.approx([0.8])


@pytest.mark.parametrize(
    "settings",
    [{"strangers": 1}, {"precision": 90}, {"threshold": float("nan")}, {"precision": 0.9, "threshold": 0.5}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(SettingError):
        Rule().changed(**settings)
