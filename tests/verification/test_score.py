"""Each step of the score and each term of its calibration, on a case that goes wrong without it."""

from dataclasses import replace

import numpy as np
import pytest

from authorship.text.language import Languages
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import TextSets
from authorship.verification.calibration import log_odds, ratio_terms
from authorship.verification.cohort import Cohort
from authorship.verification.ngram_counts import inner_products, ngram_counts
from authorship.verification.scores import Scores
from authorship.verification.term_weights import term_weights, weighted
from authorship.verification.verify import matched_sets

PLAIN = Preprocessing()


def sets_of(*texts):
    sizes = np.array([sum(map(len, own)) for own in texts])
    return TextSets(list(texts), sizes, np.array([len(own) for own in texts]), np.zeros(len(texts)))


def cohort_of(sets):
    return Cohort.of(sets, PLAIN, Languages())


def weights_of(sets, *words):
    weights = term_weights(ngram_counts(sets.texts, PLAIN), sets.passages)
    own = [set(ngram_counts([[f"a {word} a"]], PLAIN).columns) for word in (*words, "zzz")]
    return [weights[list(columns - own[-1])].mean() for columns in own[:-1]]


@pytest.fixture(scope="module")
def people(background):
    return background.accounts.sets(background.testable, 2_500)


def test_the_products_are_those_of_dense_vectors(people):
    counts = ngram_counts([own[at : at + 2] for own in people.texts for at in range(4)], PLAIN)
    columns = np.unique(counts.columns, return_inverse=True)[1]
    dense = np.zeros((len(counts), columns.max() + 1))
    dense[np.repeat(np.arange(len(counts)), np.diff(counts.starts)), columns] = counts.values
    assert inner_products(counts, counts) == pytest.approx(dense @ dense.T)


def test_inverse_document_frequency_favours_the_rare():
    common, rare = weights_of(
        sets_of(*[["a both a"] * 10 + ["a seldom a"] + ["a"] * 9] * 10), "both", "seldom"
    )
    assert rare > 1.5 * common


def test_the_index_of_dispersion_favours_what_few_accounts_use_much():
    sets = sets_of(["a mine a"] * 19 + ["a all a"] * 2, *[["a all a"] * 2 + ["a"] * 19] * 9)
    clustered, even = weights_of(sets, "mine", "all")
    assert clustered > 1.5 * even


def test_sublinear_frequency_keeps_one_burst_from_drowning_the_rest(people):
    own = people.texts[0]
    sets = sets_of(own, own + ["Vote Quibble for mayor"] * 30)
    counts = ngram_counts(sets.texts, PLAIN)
    vectors = weighted(counts, sets.passages, cohort_of(people).weights)[0]
    assert inner_products(vectors, vectors)[0, 1] > 0.75


def test_regression_on_the_cohort_removes_what_everyone_shares(people, of):
    cohort, pair = cohort_of(people), sets_of(of("dazza_of_wimble")[:30], of("nanna_quibble")[:30])
    residuals = cohort.residuals(pair)
    cosine = inner_products(residuals.vectors, residuals.vectors)[0, 1]
    assert abs(residuals.correlations(residuals)[0, 1]) < 0.75 * cosine


def test_s_norm_discounts_a_set_that_is_very_like_some_impostors(people, of):
    cohort = cohort_of(people)
    plain, medley = of("dazza_of_wimble")[:30], people.texts[0][:15] + people.texts[1][:15]
    first, second = (
        cohort.residuals(sets_of(plain, medley)),
        cohort.residuals(sets_of(of("nanna_quibble")[:30])),
    )
    spreads = np.sqrt(first.reliabilities) / Scores.of(cohort, first, second).attainable[:, 0]
    assert spreads[1] > 2 * spreads[0]


def test_shrinkage_keeps_the_score_finite_where_impostors_all_score_alike(people, of):
    cohort = cohort_of(people)
    first, second = (
        cohort.residuals(sets_of(["§§§ ¶¶¶ §¶"] * 5)),
        cohort.residuals(sets_of(of("nanna_quibble")[:30])),
    )
    flat = replace(first, cosines=0 * first.cosines, coefficients=0 * first.coefficients)
    assert abs(Scores.of(cohort, flat, second).normalised.item()) < 10


def test_sets_on_one_side_are_no_impostors_to_each_other(people, of):
    own = of("dazza_of_wimble")
    known, questioned = sets_of(own[:20]), sets_of(own[20:35], own[35:50], own[50:65])
    cohort, places = cohort_of(questioned + people), np.arange(3)
    with_them, without = (
        Scores.of(cohort, cohort.residuals(known), cohort.residuals(questioned, places, guests)).normalised
        for guests in (None, places)
    )
    assert (without > 1.2 * with_them).all()


def test_the_cohort_is_cut_to_the_size_of_the_sets(background, of):
    small = sets_of(of("dazza_of_wimble")[:8])
    assert matched_sets(background, background.testable, small, small).sizes.max() < 1.5 * small.sizes.item()


@pytest.fixture(scope="module")
def log_ratio(people, of):
    cohort = cohort_of(people)
    residuals = cohort.residuals(sets_of(of("dazza_of_wimble")[:20]))

    def at(score=3.0, attainable=10.0, member=False, cohort=cohort, **conditions):
        sets = replace(residuals.sets, **{name: np.array([value]) for name, value in conditions.items()})
        own = replace(residuals, sets=sets, places=np.array([0 if member else -1]))
        scores = Scores(*np.array([score, 0, attainable]).reshape(3, 1, 1))
        return log_odds("ratio", ratio_terms(cohort, own, own, scores)).item()

    return at


def test_a_middling_score_says_less_where_one_writer_would_reach_more(log_ratio):
    assert log_ratio(0, attainable=30) < log_ratio(0, attainable=3) - 1
    assert log_ratio(sizes=10_000) < log_ratio(sizes=300) - 0.3
    assert log_ratio(days=np.nan) < log_ratio() - 0.5
    assert log_ratio(3, 30) - log_ratio(0, 30) < log_ratio(3, 3) - log_ratio(0, 3) - 1


def test_a_score_says_more_for_documents_and_for_members_of_the_cohort(log_ratio):
    assert log_ratio(messages=2) > log_ratio() + 1 and log_ratio(member=True) > log_ratio() + 0.5


def test_membership_counts_for_less_in_a_large_cohort(log_ratio):
    assert log_ratio(0, member=True, cohort=range(400)) < log_ratio(0, member=True) - 0.5
    assert log_ratio(0, member=True, cohort=range(400)) < log_ratio(0) - 0.3


def test_an_extreme_score_is_compressed(log_ratio):
    assert 0 < log_ratio(60) - log_ratio(30) < log_ratio(6) - log_ratio(0)
    assert log_ratio(60, attainable=1e9) > log_ratio(0, attainable=1e9)
