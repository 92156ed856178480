import tempfile

import numpy as np
import pandas as pd
import pytest

from authorship import ReadOptions, pairs, search
from authorship.verification import background, dump, shortlist
from authorship.verification.accounts import Accounts
from authorship.verification.search import Search

DAZZA = "dazza_of_wimble"


@pytest.fixture(scope="module")
def forum(messages):
    """Dazza's account, 36 small ones cut from the other people's, and one that has next to no text."""
    messages = messages[~messages["author"].str.endswith("_bot")]
    small = messages["author"] + (np.arange(len(messages)) % 4).astype(str)
    rows = messages.assign(author=small.mask(messages["author"] == DAZZA, DAZZA))[["author", "text", "time"]]
    return pd.concat([rows, rows.head(1).assign(author="quiet", text="Hello")], ignore_index=True)


@pytest.fixture
def small_limits(monkeypatch):
    for module, name, value in (
        (shortlist, "MOST_ACCOUNTS", 10),
        (shortlist, "SHORTLIST", 3),
        (shortlist, "SAMPLE", 15),
        (shortlist, "_CHUNK_CHARACTERS", 12_000),
        (dump, "_ROWS_A_PART", 200),
    ):
        monkeypatch.setattr(module, name, value)


def test_a_shortlist_gives_the_answer_and_the_chances_of_the_full_search(forum, second_account, small_limits):
    found = Search.of(forum, Accounts.of(second_account), top=3)
    full = search(background.Background.of(forum), second_account, top=3)
    assert len(found.background.accounts) < 20 and found.searched == 37
    assert found.table["candidate"][0] == full["candidate"][0] == DAZZA
    assert found.table[["probability", "none"]].to_numpy() == pytest.approx(
        full[["probability", "none"]], abs=0.02
    )
    assert found.left_out.to_numpy().tolist() == [["quiet", "too little text"]]


def test_no_account_is_ranked_as_an_outsider_to_the_cohort(forum, second_account, monkeypatch):
    expected = search(forum, second_account, top=37), pairs(forum)
    monkeypatch.setattr(background, "SAMPLE", 12)
    pd.testing.assert_frame_equal(search(forum, second_account, top=37), expected[0])
    pd.testing.assert_frame_equal(pairs(forum), expected[1])


def test_a_file_in_any_order_gives_the_frames_table(forum, second_account, small_limits, tmp_path):
    forum.sample(frac=1, random_state=0).to_parquet(tmp_path / "forum.parquet")
    expected = search(forum, second_account, top=3)
    pd.testing.assert_frame_equal(search(tmp_path / "forum.parquet", second_account, top=3), expected)


def test_the_least_number_of_messages_applies_to_a_stream(forum, second_account, tmp_path):
    forum.to_csv(tmp_path / "forum.csv", index=False)
    rows = search(tmp_path / "forum.csv", second_account, top=99, options=ReadOptions(min_messages=25))
    counts = forum["author"].value_counts()
    assert 8 <= len(rows) < 37 and counts[rows["candidate"]].min() >= 25


def test_cancelling_leaves_no_file(forum, second_account, small_limits, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def cancel(share, step):
        if step.startswith("Weighing") and share > 0.3:
            assert list(tmp_path.glob("*/*"))
            raise InterruptedError

    with pytest.raises(InterruptedError):
        search(forum, second_account, progress=cancel)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_cluster_gives_the_same_table(forum, second_account, small_limits):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        found = search(forum, second_account, top=3, scheduler=cluster.scheduler_address)
        assert len(cluster.scheduler.transition_log) > 0
    pd.testing.assert_frame_equal(found, search(forum, second_account, top=3), check_exact=True)
