import numpy as np
import pandas as pd
import pytest

from authorship import AccountIndex, pairs, search, verify
from authorship.errors import CorpusError, SettingError
from authorship.verification.search import NO_MATCH, chances

DAZZA, NANNA = "dazza_of_wimble", "nanna_quibble"


@pytest.fixture(scope="module")
def index(messages):
    return AccountIndex.of(messages[messages["author"] != NANNA])


def test_a_writer_who_came_back_is_named_and_one_who_did_not_is_not(index, second_account, of, table):
    wanted = pd.concat([second_account, table(gone=of(NANNA)[:40], brief=["ok then"])])
    rows = search(index, wanted)
    assert rows.columns[:5].tolist() == ["wanted", "answer", "candidate", "probability", "reason"]
    assert rows["answer"].tolist() == [DAZZA, "", ""]
    assert rows["reason"][:2].tolist() == ["", NO_MATCH] and "too little text" in rows["reason"][2]
    assert (
        rows["none"][0] < 0.15 and rows["none"][1] > 0.5 and "major_grumbold" in rows["shared_addressees"][0]
    )
    alone = search(index, second_account, top=99)
    assert alone["probability"][0] == pytest.approx(rows["probability"][0])
    assert alone["rank"].tolist() == list(range(1, 12)) and alone["probability"].is_monotonic_decreasing


def test_many_writers_are_searched_for_at_once(index, sample_questions):
    rows = search(index, sample_questions).set_index("wanted")["answer"]
    named = rows[rows != ""]
    assert len(named) >= 7 and (named == named.index).all()


def test_copied_messages_are_reported_and_name_nobody(index, of):
    (row,) = search(index, of("hal_brackwater")[:30] + of(NANNA)[:10]).itertuples()
    assert row.answer == "" and "hal_brackwater holds 30" in row.reason


def test_a_wanted_writers_own_account_is_not_a_find(messages, second_account):
    rows = search(pd.concat([messages, second_account]), messages[messages["author"] == DAZZA], top=20)
    assert rows["answer"][0] == "totally_new_here" and DAZZA not in rows["candidate"].tolist()
    with pytest.raises(CorpusError, match="likely pairs"):
        search(messages, messages)


def test_a_shared_language_names_nobody(messages, table, german):
    (row,) = search(pd.concat([messages, table(gast=german[:3])]), german[3:]).itertuples()
    assert row.answer == "" and np.isnan(row.probability) and "another language" in row.reason


def test_the_chance_allows_for_the_number_searched_and_for_two_accounts():
    def found(*high, among, unlisted=0):
        ratios = np.append(high, np.full(10, 0.01))[None]
        return chances(ratios, np.array([unlisted]), among)[0][0]

    assert found(100, among=10)[0] > 0.8 and found(100, among=2_000)[0] < 0.1
    assert found(1e4, 1e4, among=40)[:2].min() > 0.9
    assert found(100, among=1_000, unlisted=5_000)[0] < found(100, among=1_000)[0] / 2


def test_an_account_that_is_plainly_one_writers_is_not_named_for_another():
    ratios = np.full((8, 50), 0.01)
    ratios[:2, 0] = 1e5, 500
    first, second = chances(ratios, np.zeros(8), 50)[0][:2, 0]
    assert first > 0.95 and second < 0.5 < 0.75 < chances(ratios[1:2], np.zeros(1), 50)[0][0, 0]


def test_search_verify_and_pairs_agree_on_a_pair(messages, second_account):
    both = pd.concat([messages, second_account])
    ratios = [
        search(messages, second_account)["log10_ratio"][0],
        verify(messages, second_account, messages[messages["author"] == DAZZA])["log10_ratio"][0],
        pairs(both)["log10_ratio"][0],
    ]
    assert min(ratios) > 1 and np.ptp(ratios) < 0.3


def test_what_cannot_be_searched_is_refused(messages, index):
    with pytest.raises(CorpusError, match="3 of 3 qualify"):
        search(messages[messages["author"] < "i"], "Hello there")
    with pytest.raises(SettingError, match="1 or more"):
        search(index, "Hello there", top=0)
    assert "too little text" in search(index, [])["reason"].item()
