"""Each step of the score and each term of its calibration, on a case that goes wrong without it."""

import codecs
from dataclasses import replace

import numpy as np
import pytest

from authorship.likelihood.cohort import OUTSIDER, Cohort, term_weights, weighted
from authorship.likelihood.cohort_score import Scores, log_ratios, shape_similarity
from authorship.likelihood.ngram_counts import inner_products, ngram_counts
from authorship.likelihood.sets import TextSets
from authorship.text.language import Languages
from authorship.text.preprocessing import Preprocessing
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


@pytest.mark.parametrize("rows_at_once", [7, 256])
def test_the_products_are_those_of_dense_vectors(people, rows_at_once, monkeypatch):
    monkeypatch.setattr("authorship.likelihood.ngram_counts._ROWS_AT_ONCE", rows_at_once)
    counts = ngram_counts([own[at : at + 2] for own in people.texts for at in range(4)], PLAIN)
    columns = np.unique(counts.columns, return_inverse=True)[1]
    dense = np.zeros((len(counts), columns.max() + 1))
    dense[np.repeat(np.arange(len(counts)), np.diff(counts.starts)), columns] = counts.values
    assert inner_products(counts, counts) == pytest.approx(dense @ dense.T)
    for count in (0, 5, 30):
        some = replace(counts, starts=counts.starts[: count + 1])
        assert inner_products(counts, some) == pytest.approx(dense @ dense[:count].T)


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


def test_the_members_correlations_are_those_that_their_vectors_give(people, of):
    cohort, outsider = cohort_of(people), sets_of(of("dazza_of_wimble")[:30])
    places = np.array([4, 2, -1])
    mixed = cohort.residuals(people.take(places[:2]) + outsider, places)
    assert mixed.cosines == pytest.approx(inner_products(mixed.vectors, cohort.members.vectors), abs=1e-5)
    quick = mixed.correlations(cohort.members)[:, places[:2]]
    assert quick == pytest.approx(mixed.correlations(mixed)[:, :2], abs=1e-5)


def test_standardisation_discounts_a_set_that_is_very_like_some_impostors(people, of):
    cohort = cohort_of(people)
    plain, medley = of("dazza_of_wimble")[:30], people.texts[0][:15] + people.texts[1][:15]
    first, second = (
        cohort.residuals(sets_of(plain, medley)),
        cohort.residuals(sets_of(of("nanna_quibble")[:30])),
    )
    # A higher cosine leaves the impostors' scores as they were.
    closer = replace(second, vectors=replace(second.vectors, values=2 * second.vectors.values))
    before, after = (Scores.of(cohort, first, one) for one in (second, closer))
    gains = (after.normalised - before.normalised) / (after.correlations - before.correlations)
    assert gains[0] > 2 * gains[1]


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
        Scores.of(
            cohort, cohort.residuals(known), cohort.residuals(questioned, places, added_members)
        ).normalised
        for added_members in (None, places)
    )
    assert (without > 1.2 * with_them).all()


def test_the_cohort_is_cut_to_the_size_of_the_sets(background, of):
    small = sets_of(of("dazza_of_wimble")[:8])
    assert matched_sets(background, background.testable, small, small).sizes.max() < 1.5 * small.sizes.item()


def test_shapes_match_whatever_the_words(people, of):
    cohort, own = cohort_of(people), of("dazza_of_wimble")
    other_words = [codecs.encode(text, "rot13") for text in own[30:] if "http" not in text]
    first = cohort.residuals(sets_of(own[:30]))
    same, other = shape_similarity(first, cohort.residuals(sets_of(other_words, of("nanna_quibble")[:30])))[0]
    assert same > 0.8 > 0.6 > other


def test_one_message_is_not_taken_to_have_everyones_shapes(people, of):
    cohort = cohort_of(people)
    singles = cohort.residuals(sets_of(*[[text] for text in of("nanna_quibble")[:20]]))
    assert np.median(shape_similarity(cohort.members, singles)) < 0.7


@pytest.fixture(scope="module")
def log_ratio(people, of):
    cohort = cohort_of(people)
    residuals = cohort.residuals(sets_of(of("dazza_of_wimble")[:20], of("nanna_quibble")[:20]))

    def at(score=3.0, correlation=0.05, members=0, cohort_size=50, same_shapes=True, **conditions):
        sets = replace(residuals.sets, **{name: np.full(2, value) for name, value in conditions.items()})
        places = [0] * members + [OUTSIDER] * (2 - members)
        sides = [replace(residuals, sets=sets, places=np.full(2, place)) for place in places]
        sized = replace(cohort, precision=np.eye(cohort_size))
        scores = Scores(*np.multiply.outer([correlation, score, 0], np.ones((2, 2))))
        return log_ratios(sized, *sides, scores)[0, 0 if same_shapes else 1]

    return at


def test_a_high_score_needs_a_high_correlation_and_like_shapes_too(log_ratio):
    assert log_ratio(correlation=0.01) < log_ratio(correlation=0.1) - 1
    assert log_ratio(same_shapes=False) < log_ratio() - 1


def test_a_middling_score_says_less_where_one_writer_would_reach_more(log_ratio):
    assert log_ratio(sizes=10_000) < log_ratio(sizes=300) - 1
    assert log_ratio(days=np.nan) < log_ratio() - 0.4


def test_a_rise_in_the_score_says_more_for_larger_sets(log_ratio):
    small, large = (log_ratio(6, sizes=size) - log_ratio(0, sizes=size) for size in (300, 10_000))
    assert large > small + 1


def test_documents_are_weighed_more_gently(log_ratio):
    assert log_ratio(0, messages=10) > log_ratio(0) + 0.5
    assert log_ratio(5, messages=2) - log_ratio(0, messages=2) < log_ratio(5) - log_ratio(0) - 0.5


def test_for_documents_common_shapes_count_and_a_small_cohort_does_not_flatter(log_ratio):
    assert log_ratio(messages=2, same_shapes=False) < log_ratio(messages=2) - 1
    assert log_ratio(messages=2, cohort_size=8) < log_ratio(messages=2, cohort_size=100) - 0.3
    assert log_ratio(messages=2, cohort_size=8, members=2) > log_ratio(messages=2, cohort_size=8) + 1


def test_a_score_says_more_for_members_of_the_cohort_but_hardly_in_a_large_one(log_ratio):
    assert log_ratio(members=2) > log_ratio(members=1) + 0.5 > log_ratio() + 1
    assert 0 < log_ratio(members=1, cohort_size=1_000) - log_ratio() < 0.3
    assert log_ratio(members=1, cohort_size=8) == log_ratio(members=1, cohort_size=20)


def test_an_extreme_score_is_compressed(log_ratio):
    assert 0 < log_ratio(60) - log_ratio(30) < log_ratio(6) - log_ratio(0)
