import numpy as np
import pandas as pd
import pytest

from authorship import changes
from authorship.charts.style_timeline import style_timeline
from authorship.corpus.edits import combine
from authorship.verification.accounts import Accounts
from authorship.verification.audit import handover_findings, handovers
from authorship.verification.change_point import likeliest_change
from authorship.verification.changes import Changes
from authorship.workspace.sample import sequel

CAFE = "pier_end_cafe"


@pytest.fixture(scope="module")
def corpus(sample_corpus):
    return combine(sample_corpus, sequel())


def test_a_handover_is_found_and_placed_whatever_the_order_of_rows(corpus):
    repost = pd.DataFrame(
        {"author": [CAFE, "brief"], "text": ["RT @bo: hello", "Hi"], "time": pd.Timestamp(0, tz="UTC")}
    )
    found = Changes.of(Accounts.of(pd.concat([corpus.messages.sample(frac=1, random_state=0), repost])))
    rows = found.table.set_index("author")
    assert found.table.columns[:7].tolist() == [
        "author",
        "changed",
        "score",
        "before",
        "time",
        "reason",
        "until",
    ]
    assert rows.index[rows["changed"]].tolist() == [CAFE]
    assert rows.loc[CAFE, "before"] == 31 and f"{rows.loc[CAFE, 'time']:%F}" == "2025-07-21"
    assert pd.isna(rows.loc[CAFE, "until"])
    assert "1 of the 20 messages" in rows.loc["brief", "reason"] and pd.isna(rows.loc["brief", "before"])
    parts = found.timeline(CAFE).groupby("in_stretch")[["like_rest", "like_stretch"]].mean()
    assert parts.idxmax(axis=1).tolist() == ["like_rest", "like_stretch"]
    assert "starts with a small letter" in found.habits(CAFE).query("found_in == 'stretch'")["habit"].tolist()


def test_messages_without_times_are_taken_in_the_order_given(messages, of, table):
    rest = messages.loc[~messages["author"].isin(["fizz_fennimoor", "major_grumbold"]), ["author", "text"]]
    rows = changes(pd.concat([rest, table(sold=of("major_grumbold")[:45] + of("fizz_fennimoor")[:25])]))
    (row,) = rows[rows["changed"]].itertuples()
    assert row.author == "sold" and abs(row.before - 45) <= 2 and pd.isna(row.time)


def test_a_takeover_that_ends_is_found_and_shaded(messages, of, table):
    rest = messages.loc[~messages["author"].isin(["fizz_fennimoor", "major_grumbold"]), ["author", "text"]]
    own = of("major_grumbold")
    found = Changes.of(
        Accounts.of(pd.concat([rest, table(hijacked=own[:25] + of("fizz_fennimoor")[:18] + own[25:])]))
    )
    (row,) = found.table[found.table["changed"]].itertuples()
    assert (row.author, row.before, row.until) == (
        "hijacked",
        pytest.approx(25, abs=2),
        pytest.approx(43, abs=2),
    )
    assert "In 1, the first writer returns" in found.summary
    (shade,) = style_timeline(found.timeline("hijacked"), True).layout.shapes
    assert (shade.x0, shade.x1) == pytest.approx((25.5, 43.5), abs=2)


def test_two_people_in_turn_are_not_said_to_be_one(messages, of, table):
    rest = messages.loc[~messages["author"].isin(["fizz_fennimoor", "major_grumbold"]), ["author", "text"]]
    turns = [text for both in zip(of("major_grumbold"), of("fizz_fennimoor"), strict=False) for text in both]
    found = Changes.of(Accounts.of(pd.concat([rest, table(shared=turns)])))
    row = found.table.set_index("author").loc["shared"]
    assert not row["changed"] and "in turn were not looked for" in row["finding"]
    assert "Two people writing in turn" in found.summary


def test_too_few_accounts_get_a_reason(messages):
    rows = changes(messages[messages["author"] < "i"])
    assert not rows["changed"].any() and rows["reason"].str.contains("3 of 3 have 20 messages").all()


def test_a_step_scores_high_and_a_steady_run_low():
    random = np.random.default_rng(0)
    writers = random.normal(size=(2, 200)) / 2

    def change(counts):
        rows = writers.repeat(counts, axis=0) + random.normal(size=(sum(counts), 200))
        return likeliest_change(rows / np.linalg.norm(rows, axis=1, keepdims=True))

    assert change([60, 0]).score < 0.1 and change([25, 35]) == pytest.approx((25, 60, 1), abs=0.25)


def test_a_short_stretch_among_many_must_differ_more():
    def score(around):
        return likeliest_change(np.eye(2)[[0] * around + [1] * 12 + [0] * around]).score

    assert score(300) < score(12) - 0.2


def test_the_audit_offers_to_exclude_the_account(corpus, sample_corpus):
    (finding,) = handover_findings(handovers(corpus), len(corpus.authors))
    assert finding.authors == (CAFE,) and CAFE not in finding.remedy(corpus).authors
    assert handover_findings(handovers(sample_corpus), len(sample_corpus.authors)) == []
