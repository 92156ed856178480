"""The steps from two scores to one ratio, and what they come to for accounts."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import authorship
from authorship.likelihood import mismatch
from authorship.likelihood.ratios import bounded, fused, mixed
from tests.writers import with_habits

CORPUS = with_habits(range(14), 60)
KNOWN = with_habits([40], 40)


def as_replies(messages):
    """Short, in lower case, and addressed to someone."""
    return messages.assign(
        text="@pal " + messages["text"].str.lower().str.findall(r"[a-z]{3}").str[:7].str.join(" ")
    )


def as_posts(messages):
    return messages.assign(text=messages["text"].str.removeprefix("@pal "))


@pytest.fixture(scope="module")
def background():
    return authorship.Background.of(as_posts(CORPUS))


def test_a_doubtful_population_lifts_a_ratio_by_one_over_the_doubt_at_most():
    found = mixed(np.full(3, 30.0), np.full(3, np.log(3)), np.array([1, 0.25, 0]))
    assert found == pytest.approx([np.log(3), np.log(12), 30])


def test_fusion_weighs_the_logs_and_takes_whichever_there_is():
    found = fused(np.array([4, np.nan, 4]), np.array([2, 2, np.nan]), np.array(0.25))
    assert found == pytest.approx([2.5, 2, 4])


def test_the_bounds_are_those_that_the_test_pairs_allow(background):
    assert np.exp(bounded(np.array([-99.0, 99.0]), 6)) == pytest.approx([1 / 7, 31])
    pair = authorship.compare(background, KNOWN, with_habits([40], 40, seed=1))
    assert 50 < 10**pair.log10_ratio <= pair.errors["different"][0] + 1


@pytest.mark.parametrize("with_background", [True, False])
def test_a_writers_replies_do_not_clear_them_of_their_posts(background, with_background, monkeypatch):
    sets = background if with_background else None, as_posts(KNOWN), as_replies(with_habits([40], 30, seed=1))
    row = authorship.verify(*sets).iloc[0]
    assert row["log10_ratio"] > -0.5
    assert "replies" in row["note"]
    assert row["note"] in authorship.compare(*sets).notes
    monkeypatch.setattr(mismatch, "in_kind", lambda *_: 0.0)
    assert authorship.verify(*sets)["log10_ratio"][0] < row["log10_ratio"] - 0.3


def test_two_peoples_posts_are_still_told_apart():
    table = authorship.verify(None, as_posts(KNOWN), as_posts(with_habits(range(41, 47), 30)))
    assert (table["log10_ratio"] <= -1).mean() > 0.6
    assert set(table["note"]) == {""}


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 3000), st.integers(1, 3000), st.sampled_from([40, 41]), st.booleans())
def test_a_later_date_never_moves_a_ratio_from_one(background, near, further, writer, with_background):
    start, other = pd.Timestamp("2015-01-01"), with_habits([writer], 12, seed=1)
    first, second = (
        authorship.verify(
            background if with_background else None,
            KNOWN.assign(time=start),
            other.assign(time=start + pd.Timedelta(days=gap)),
        )["log10_ratio"][0]
        for gap in (near, near + further)
    )
    assert 0 <= second / first <= 1 + 1e-9


def test_years_between_two_sets_keep_them_from_clearing_a_writer():
    known, other = KNOWN.assign(time=pd.Timestamp("2010-01-01")), with_habits([41], 30)
    soon, late = (
        authorship.verify(None, known, other.assign(time=pd.Timestamp(year))) for year in ("2010", "2015")
    )
    assert soon["log10_ratio"][0] < -1 < late["log10_ratio"][0]
    assert "far apart in time" in late["note"][0]


def test_a_pair_has_one_ratio_in_a_search_in_likely_pairs_and_in_full():
    corpus = pd.concat([CORPUS, with_habits([3], 40, seed=1).assign(author="new")])
    each = dict(list(corpus.groupby("author")))
    listed = authorship.pairs(corpus, top=1).iloc[0]
    assert {listed["first"], listed["second"]} == {"new", "w3"}
    assert authorship.compare(corpus, each["w3"], each["new"]).log10_ratio == pytest.approx(
        listed["log10_ratio"], abs=1e-3
    )
    assert authorship.search(corpus, each["w3"])["log10_ratio"][0] == pytest.approx(
        listed["log10_ratio"], abs=1e-3
    )
    wanted = with_habits([5], 20, seed=2)
    for row in authorship.search(corpus, wanted.assign(author="x"), top=3).itertuples():
        assert authorship.verify(corpus, wanted["text"], each[row.candidate])["log10_ratio"][
            0
        ] == pytest.approx(row.log10_ratio, abs=1e-3)


def test_a_comparison_from_a_list_shows_the_lists_figure_and_caution(background):
    pair = authorship.compare(
        background, KNOWN, with_habits([40], 20, seed=1), listed=(0.5, "Picked from many.")
    )
    assert (pair.log10_ratio, pair.notes[0]) == (0.5, "Picked from many.")
