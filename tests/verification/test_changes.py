import numpy as np
import pandas as pd
import pytest

from authorship import changes
from authorship.verification.accounts import Accounts
from authorship.verification.audit import handover_findings, handovers
from authorship.verification.change_point import likeliest_change
from authorship.verification.changes import Changes
from authorship.workspace.sample import with_sequel

CAFE = "pier_end_cafe"


@pytest.fixture(scope="module")
def corpus(sample_corpus):
    return with_sequel(sample_corpus)


def test_a_handover_is_found_and_placed_whatever_the_order_of_rows(corpus):
    repost = pd.DataFrame(
        {"author": [CAFE, "brief"], "text": ["RT @bo: hello", "Hi"], "time": pd.Timestamp(0, tz="UTC")}
    )
    found = Changes.of(Accounts.of(pd.concat([corpus.messages.sample(frac=1, random_state=0), repost])))
    rows = found.table.set_index("author")
    assert found.table.columns.tolist() == ["author", "changed", "score", "before", "time", "reason"]
    assert rows.index[rows["changed"]].tolist() == [CAFE]
    assert rows.loc[CAFE, "before"] == 31 and f"{rows.loc[CAFE, 'time']:%F}" == "2025-07-21"
    assert "1 of the 20 messages" in rows.loc["brief", "reason"] and pd.isna(rows.loc["brief", "before"])
    parts = found.timeline(CAFE).groupby("later")[["like_earlier", "like_later"]].mean()
    assert parts.idxmax(axis=1).tolist() == ["like_earlier", "like_later"]
    assert "starts in lower case" in found.habits(CAFE).query("found_in == 'after'")["habit"].tolist()


def test_messages_without_times_are_taken_in_the_order_given(messages, of, table):
    rest = messages.loc[~messages["author"].isin(["fizz_fennimoor", "major_grumbold"]), ["author", "text"]]
    rows = changes(pd.concat([rest, table(sold=of("major_grumbold")[:45] + of("fizz_fennimoor")[:25])]))
    (row,) = rows[rows["changed"]].itertuples()
    assert row.author == "sold" and abs(row.before - 45) <= 2 and pd.isna(row.time)


def test_too_few_accounts_get_a_reason(messages):
    rows = changes(messages[messages["author"] < "i"])
    assert not rows["changed"].any() and rows["reason"].str.contains("3 of 3 have 20 messages").all()


def test_a_step_scores_high_and_a_steady_run_low():
    random = np.random.default_rng(0)
    writers = random.normal(size=(2, 200)) / 2

    def change(counts):
        rows = writers.repeat(counts, axis=0) + random.normal(size=(sum(counts), 200))
        return likeliest_change(rows / np.linalg.norm(rows, axis=1, keepdims=True))

    assert change([60, 0]).score < 0.1 and change([17, 43]) == pytest.approx((17, 1), abs=0.25)


def test_the_audit_offers_to_exclude_the_account(corpus, sample_corpus):
    (finding,) = handover_findings(handovers(corpus), len(corpus.authors))
    assert finding.authors == (CAFE,) and CAFE not in finding.remedy(corpus).authors
    assert handover_findings(handovers(sample_corpus), len(sample_corpus.authors)) == []
