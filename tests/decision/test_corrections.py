"""Each statistical correction, in a situation where the figures would be wrong without it."""

from dataclasses import replace

import numpy as np
import pytest

import authorship
from authorship.decision.calibration import GROWTH, STRANGER, Calibrator, Odds
from authorship.decision.conformal import ConformalTest
from authorship.decision.posteriors import Posteriors, _for_suspects, estimate_strangers
from authorship.decision.predictions import Predictions
from authorship.decision.probes import Probes
from authorship.decision.regression import softmax
from authorship.decision.threshold import Rule, measured_at, operating_point


def probes_of(scores, size=1):
    count = len(scores)
    return Probes.unweighed(scores, np.full(count, size), np.full(count, 80.0)).weighed(
        np.ones(scores.shape[2])
    )


def predictions(in_set, authors, strangers):
    """Every suspect's case is ranked rightly."""
    count = len(in_set)
    posteriors = replace(
        Posteriors.unjudged(np.full(count, 80)),
        candidates=np.where(strangers, 0, authors)[:, None],
        among_suspects=np.ones((count, 1)),
        log_ratios=np.asarray(in_set, float),
    )
    ranks = np.where(strangers, STRANGER, 0)
    return Predictions(posteriors, np.arange(count), authors, ranks, ~strangers, np.zeros((count, 2)))


def test_temperature_scaling_finds_how_sharp_the_scores_are():
    random = np.random.default_rng(0)
    scores = random.normal(size=(4000, 5, 1))
    truth = (softmax(3 * scores[:, :, 0]).cumsum(axis=1) > random.random((4000, 1))).argmax(axis=1)
    calibrator = Calibrator.fit(1, 1.0, [(probes_of(scores), truth)], [])
    assert calibrator.scale(probes_of(scores)) == pytest.approx(3, abs=0.2)


def test_a_small_corpus_is_not_timid_about_a_case_larger_than_any_tested(sample_corpus):
    few = sample_corpus.messages[sample_corpus.messages["author"].isin(["hal_brackwater", "major_grumbold"])]
    model = authorship.train(few.groupby("author").head(30))
    asked = few[few["author"] == "major_grumbold"]["text"].tail(12)
    probes, largest = model.case(asked).pooled, model.calibration.calibrators[-1]
    assert largest.size < 12
    assert largest.scale(probes) == pytest.approx(largest.inverse_temperature * (12 / largest.size) ** GROWTH)
    assert model.case(asked).answer(Rule(0)).probability > 0.99


def test_cross_fitting_keeps_noise_from_passing_for_a_way_to_spot_strangers():
    random = np.random.default_rng(0)
    folds = [(probes_of(random.normal(size=(20, 3, 9)), 20), np.tile([0, STRANGER], 10)) for _ in range(5)]
    calibrator = Calibrator.fit(20, 20.0, [(probes, np.zeros(20, int)) for probes, _ in folds], folds)

    def right(calibrators):
        pairs = zip(calibrators, folds, strict=True)
        return np.mean([(one.odds(probes).in_set > 0) == (truth == 0) for one, (probes, truth) in pairs])

    assert right([calibrator] * 5) > 0.65
    assert right(calibrator.cross_fitted(folds)) < 0.6


def test_a_case_torn_between_two_suspects_may_well_be_a_strangers():
    among = np.array([[0.6, 0.4, 0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 0, 0]])
    odds = Odds(among, np.full(2, 4.0), np.ones(2), np.zeros(2, bool))
    torn, clear = _for_suspects(odds, 2)[1]
    assert torn < np.log(10) < np.log(100) < clear


def test_a_poor_fit_by_style_alone_counts_against_a_match():
    test = ConformalTest.fit(np.random.default_rng(0).normal(size=(500, 4)))
    usual, unlike = test.p_values(np.array([[0, 0, 0, 0], [0, 0, 0, 8]]))
    assert unlike < 0.02 < 0.5 < usual


def test_a_conformal_test_on_few_cases_refuses_no_more_than_it_says():
    random = np.random.default_rng(0)
    p_values = np.array(
        [
            ConformalTest.fit(random.normal(size=(10, 4))).p_values(random.normal(size=(50, 4)))
            for _ in range(40)
        ]
    )
    assert p_values.min() == pytest.approx(1 / 11)


def test_the_prior_is_shared_among_the_suspects():
    posteriors = predictions([np.log(10)], np.array([0]), np.array([False])).posteriors
    assert posteriors.chances(0.2)[0, 0] == pytest.approx(40 / 41)
    assert replace(posteriors, suspects=np.array([5])).chances(0.2)[0, 0] == pytest.approx(8 / 9)


def test_a_ratio_near_one_gets_no_name_whatever_the_prior():
    posteriors = predictions(np.log([1.0, 1.9, 2.1]), np.zeros(3, int), np.zeros(3, bool)).posteriors
    for strangers in (0.001, 0.2):
        assert posteriors.named(strangers, 0.5).tolist() == [False, False, True]
    assert posteriors.named(0, 0.5).all()


def test_with_nearly_all_strangers_an_unsupported_threshold_stays_near_the_target():
    strangers, random = np.arange(400) >= 200, np.random.default_rng(0)
    held_out = predictions(random.normal(np.where(strangers, -3, 6)), np.arange(400), strangers)
    point = operating_point(held_out, Rule(0.98))
    assert "not promised" in point.caveat
    assert point.threshold >= 0.88


def test_the_most_wrong_names_follow_from_the_lowest_precision():
    point = measured_at(predictions([9.0] * 40, np.arange(40), np.zeros(40, bool)), Rule(0), 0.5)
    assert (point.wrong, point.wrong_at_most) == pytest.approx((0, 1 - point.precision.low))
    assert point.wrong_at_most > 0.05


def test_a_withheld_case_is_shown_with_even_odds_at_best():
    posteriors = predictions([9.0], np.array([0]), np.array([False])).posteriors
    assert posteriors.chances(0.2)[0, 0] > 0.99
    assert replace(posteriors, p_values=np.zeros(1)).chances(0.2)[0, 0] == 0.5


def test_the_margin_makes_the_limit_on_strangers_hold_on_new_ones():
    strangers, authors = np.arange(400) >= 200, np.arange(400)
    over = []
    for seed in range(30):
        random = np.random.default_rng(seed)
        held_out = predictions(random.normal(np.where(strangers, 0, 4)), authors, strangers)
        threshold = operating_point(held_out, Rule(0.2, 0.6)).threshold
        over.append(np.log(threshold / (1 - threshold) / 4) < 1.2816)  # The strangers' 90th percentile.
    assert np.mean(over) <= 0.15


def test_many_messages_by_few_strangers_count_for_less_than_as_many_strangers():
    strangers = np.arange(1000) >= 500
    in_set = np.where(strangers, -9, 9)
    many, few = (
        measured_at(predictions(in_set, authors, strangers), Rule(), 0.5).strangers_named.high
        for authors in (np.arange(1000), np.arange(1000) // 250)
    )
    assert few > 3 * many


def test_an_easy_reference_does_not_water_down_the_suspects_as_strangers():
    authors = np.concatenate([np.tile(np.arange(5), 80), 5 + np.arange(2000) // 20])
    strangers = np.arange(len(authors)) >= 200
    mistaken = (authors < 5) & (np.arange(len(authors)) // 5 % 2 == 0)
    record = predictions(np.where(~strangers | mistaken, 9, -9), authors, strangers)
    assert measured_at(record, Rule(), 0.5).strangers_named.value == 0.5


def test_the_suspects_own_weak_messages_are_not_counted_as_strangers():
    random = np.random.default_rng(0)

    def posteriors(own, strangers):
        in_set = np.concatenate([random.normal(0.5, 2, own), random.normal(-3.5, 2, strangers)])
        return predictions(in_set, np.zeros(len(in_set), int), np.zeros(len(in_set), bool)).posteriors

    assert estimate_strangers(posteriors(4000, 0), posteriors(4000, 0), 0.01) < 0.1
    assert (
        0.5 <= estimate_strangers(posteriors(2000, 2000), posteriors(4000, 0), 0.01) < 0.75
    )  # It errs high.
