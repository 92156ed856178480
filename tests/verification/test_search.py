import numpy as np
import pandas as pd
import pytest

from authorship import AccountIndex, search
from authorship.errors import CorpusError, SettingError
from authorship.verification.chances import chances
from authorship.verification.search import NO_MATCH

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
        rows["none"][0] < 0.1 and rows["none"][1] > 0.5 and "major_grumbold" in rows["shared_addressees"][0]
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
    assert row.answer == "" and "hal_brackwater posts" in row.reason


def test_a_wanted_writers_own_account_is_not_a_find(messages, second_account):
    rows = search(pd.concat([messages, second_account]), messages[messages["author"] == DAZZA], top=20)
    assert rows["answer"][0] == "totally_new_here" and DAZZA not in rows["candidate"].tolist()
    with pytest.raises(CorpusError, match="likely pairs"):
        search(messages, messages)


def test_a_shared_language_names_nobody(messages, table, german):
    (row,) = search(pd.concat([messages, table(gast=german[:3])]), german[3:]).itertuples()
    assert (row.candidate, row.answer) == ("gast", "") and "German" in row.reason


def test_the_chance_allows_for_the_number_searched_and_for_two_accounts():
    same = np.eye(40, dtype=bool)
    trials = np.random.default_rng(0).normal(size=same.shape) + 4 * same, np.ones(same.shape), same

    def found(*high, among):
        scores = np.append(high, np.zeros(among - len(high)))[None]
        return chances(scores, np.ones(scores.shape), trials, 40)[0][0]

    assert found(3.5, among=10)[0] > 0.8 and found(3.5, among=2_000)[0] < 0.3
    assert found(7, 7, among=40)[:2].min() > 0.9


def test_what_cannot_be_searched_is_refused(messages, index):
    with pytest.raises(CorpusError, match="3 of 3 qualify"):
        search(messages[messages["author"] < "i"], "Hello there")
    with pytest.raises(SettingError, match="1 or more"):
        search(index, "Hello there", top=0)
    assert "too little text" in search(index, [])["reason"].item()
