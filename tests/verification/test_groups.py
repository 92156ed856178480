"""One writer with many accounts, in likely pairs, in a search and in a comparison."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from authorship import Background, compare, pairs, search, verify
from authorship.verification import groups, shortlist
from authorship.verification.accounts import Accounts
from authorship.verification.groups import LEAST_LINK, link_scores
from authorship.verification.pairs import RARE, _by_chance, group_in_words, likely_pairs
from authorship.verification.search import NAMED, Search, chances
from tests.writers import documents, with_habits

WRITER = 50
OTHERS = with_habits(range(20), 25)
WANTED = with_habits([WRITER], 30, seed=99)[["text"]]


def accounts_of(writer, count, name="sock"):
    return pd.concat([with_habits([writer], 25, seed=at).assign(author=f"{name}{at}") for at in range(count)])


SOCKS = accounts_of(WRITER, 6)
CORPUS, NAMES = pd.concat([OTHERS, SOCKS], ignore_index=True), sorted(set(SOCKS["author"]))


@pytest.fixture(scope="module")
def forum():
    return Background.of(CORPUS)


@pytest.fixture(scope="module")
def found(forum):
    return likely_pairs(forum)


def named(table):
    return sorted(table.loc[table["answer"] != "", "answer"])


def test_a_group_leads_with_its_members_strength_habits_and_chance(found):
    (group,) = (row for _, row in found.groups.iterrows())
    assert group["members"] == NAMES and group["by_chance"] <= RARE and group["habits"]
    assert "for one writer" in group_in_words(group) and "Chance would give" in group_in_words(group)
    head, rest = found.table[:15], found.table[15:]
    assert set(zip(head["first"], head["second"], strict=True)) == set(combinations(NAMES, 2))
    assert (head["members"] == ", ".join(NAMES)).all() and (head["group_habits"] == group["habits"]).all()
    assert (head["by_chance"] <= RARE).all() and (rest["by_chance"] > RARE).all()


def test_further_accounts_would_erase_a_pairs_ratio_if_they_stayed_in_the_cohort(forum, found, monkeypatch):
    monkeypatch.setattr(groups, "CANDIDATE_CUT", np.inf)
    among = pairs(forum, top=400).query("first in @NAMES and second in @NAMES")
    assert among["log10_ratio"].median() < found.groups["log10_ratio"].item() - 0.5


def test_two_writers_accounts_stay_two_groups_and_every_linked_pair_has_a_row():
    many, few = accounts_of(WRITER, 15), accounts_of(WRITER + 1, 3, "other")
    table = pairs(pd.concat([OTHERS, many, few]))
    assert sorted(table["group"].value_counts()) == [3, 105] and table["group"].is_monotonic_increasing


def test_a_pair_of_a_group_has_one_ratio_however_it_is_asked(forum, found):
    each, row = dict(list(CORPUS.groupby("author"))), found.table.iloc[7]
    one, other = each[row["first"]], each[row["second"]]
    searched = search(forum, one).set_index("candidate")["log10_ratio"]
    ratios = compare(forum, one, other).log10_ratio, verify(forum, other, one)["log10_ratio"].item()
    assert [*ratios, searched[row["second"]]] == pytest.approx([row["log10_ratio"]] * 3, abs=1e-3)
    for listed in search(forum, WANTED)[::4].itertuples():
        for sides in ((WANTED, each[listed.candidate]), (each[listed.candidate], WANTED)):
            assert verify(forum, *sides)["log10_ratio"].item() == pytest.approx(listed.log10_ratio, abs=1e-3)


def test_a_search_names_all_of_a_writers_accounts_and_none_for_a_stranger(forum):
    found = Search.of(forum, Accounts.of(WANTED))
    assert named(found.table) == NAMES and "6 are named" in found.summary
    assert named(search(forum, with_habits([60], 30))) == []
    many = pd.concat([WANTED.assign(author="banned"), with_habits(range(8), 25, seed=5)])
    assert named(search(forum, many).query("wanted == 'banned'")) == NAMES


@pytest.mark.parametrize("still_there", [30, 4])
def test_an_account_with_the_wanted_messages_is_set_aside_and_the_rest_are_searched(still_there):
    old = pd.concat([WANTED[:still_there], with_habits([WRITER], 60, seed=98)]).assign(author="old name")
    pasted = WANTED.assign(text=WANTED["text"] + " \n")
    found = Search.of(pd.concat([CORPUS, old]), Accounts.of(pasted))
    assert named(found.table) == NAMES and "old name holds" in found.summary
    assert found.left_out.to_numpy().tolist() == [["old name", "the wanted writer's own messages"]]


def test_a_streamed_search_does_both_although_the_old_account_is_busy(monkeypatch, tmp_path):
    for name, value in {
        "MOST_ACCOUNTS": 10,
        "SHORTLIST": 8,
        "SAMPLE": 18,
        "_KEPT_OF_AN_ACCOUNT": 2_500,
    }.items():
        monkeypatch.setattr(shortlist, name, value)
    old = pd.concat([WANTED[:6], with_habits([WRITER], 600, seed=98)]).assign(author="old name")
    pd.concat([CORPUS, old])[["author", "text"]].to_csv(tmp_path / "forum.csv", index=False)
    table = search(tmp_path / "forum.csv", WANTED)
    assert named(table) == NAMES and "old name holds" in table["reason"][0]


def test_documents_form_no_cluster():
    corpus = pd.concat(
        [documents(range(10), 2), *(documents([WRITER], 2, at).assign(author=f"d{at}") for at in range(3))]
    )
    cohort = Background.of(corpus).cohort("ensemble")
    assert not groups.GroupedRatios.of(cohort, cohort.members, cohort.members).together.any()


def test_a_link_needs_more_than_one_score():
    def score(ratio, reference_free, closeness):
        return link_scores(*np.array([[ratio], [reference_free], [closeness]], float)).item()

    assert score(8, 3, 0.9) > score(8, 3, 0.5) > LEAST_LINK > score(8, -3, 0.5)
    assert score(-0.1, 7, 1) < LEAST_LINK and score(5, np.nan, 1) == score(5, np.nan, 0)


def test_many_fair_links_stand_out_where_one_would_not_and_one_member_is_not_enough():
    scores = np.triu(np.random.default_rng(0).normal(-1, 1.3, (45, 45)), 1)
    scores[:6, :6], scores[6, 7], scores[0, 8] = 4.5, 4.5, 4.4
    scores = np.triu(scores, 1) + np.triu(scores, 1).T
    together = np.outer(*[np.arange(45) < 6] * 2)
    stands = _by_chance(scores, together) <= RARE
    assert stands[:6, :6].all() and not stands[6, 7] and not stands[0, 8]


def test_nothing_weak_stands_out_however_narrow_the_tail():
    scores = np.full((12, 12), -5.0)
    scores[0, 1] = scores[1, 0] = LEAST_LINK - 0.5
    assert _by_chance(scores, np.zeros(scores.shape, bool))[0, 1] > RARE


def test_a_groups_accounts_do_not_compete_but_a_second_must_be_more_than_a_look_alike():
    def found(*to_group):
        ratios = np.append(np.full(len(to_group), 300), np.full(30, 0.01))[None]
        return chances(ratios, np.zeros(1), 40, np.append(to_group, np.full(30, np.nan))[None])[0][0]

    assert (found(*[100] * 9, 2)[:10] >= NAMED).tolist() == [True] * 9 + [False]
    assert (found(100, 100)[:2] >= NAMED).tolist() == [True, False]
