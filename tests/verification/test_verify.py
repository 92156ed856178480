import numpy as np
import pandas as pd
import pytest

from authorship import Background, compare, verify
from authorship.errors import CorpusError, SettingError
from authorship.methods.ensemble import MEMBERS, Ensemble
from authorship.verification import accounts, mismatch
from authorship.verification.contest import Contest
from authorship.verification.pairing import SAME_TEXT
from authorship.verification.ratios import Calibration
from authorship.verification.trials import Cuts, Shapes

DAZZA, NANNA = "dazza_of_wimble", "nanna_quibble"


def test_outsiders_match_themselves_and_not_each_other(background, of, table):
    known, questioned = table(d=of(DAZZA)[:30], n=of(NANNA)[:30]), table(x=of(DAZZA)[-10:], y=of(NANNA)[-20:])
    rows = verify(background, known, questioned)
    assert rows.columns.tolist() == ["known", "questioned", "log10_ratio", "reason"]
    assert (rows["known"] + rows["questioned"]).tolist() == ["dx", "dy", "nx", "ny"]
    assert np.sign(rows["log10_ratio"]).tolist() == [1, -1, -1, 1]
    assert rows["log10_ratio"].between(-np.log10(11), np.log10(46)).all()  # Ten authors make 45 pairs.


def test_any_method_can_do_the_scoring(background, of, table):
    questioned = table(x=of(DAZZA)[-30:], y=of(NANNA)[-30:])
    same, apart = verify(background, of(DAZZA)[:30], questioned, method=Ensemble(parts=MEMBERS[:1]))[
        "log10_ratio"
    ]
    assert same > 0 > apart


def test_a_comparison_gives_its_place_its_errors_and_its_habits(background, of):
    same, apart = (compare(background, of(DAZZA)[:30], of(author)[-30:]) for author in (DAZZA, NANNA))
    assert same.table.equals(verify(background, of(DAZZA)[:30], of(DAZZA)[-30:]))
    assert "one writer" in same.strength and "two writers" in apart.strength
    assert same.different_below > 0.99 and apart.same_below < 0.05
    assert same.pairs.groupby("pairs")["share"].sum().tolist() == pytest.approx([1, 1])
    assert (same.errors["different"] == 9 * same.errors["same"]).all()
    assert same.errors["linked"].is_monotonic_decreasing and "10 accounts" in same.tested
    assert "starts in lower case" in same.habits.query("found_in == 'both'")["habit"].tolist()
    assert apart.habits.query("found_in == 'questioned'")["habit"].str.contains("Nanna|x|dear").any()


def test_circumstances_stand_beside_the_ratio_and_do_not_enter_it(background, of):
    def posts(texts, friend, hour):
        times = pd.date_range(f"2025-01-01 {hour}:00", periods=len(texts), freq="24h1min")
        return pd.DataFrame(
            {"text": [f"@{friend} {text} https://{friend}.example/a" for text in texts], "time": times}
        )

    known = posts(of(DAZZA)[:20], "pim", 3)
    near, far = (
        compare(background, known, posts(of(DAZZA)[-20:], *way)) for way in (("pim", 3), ("wren", 14))
    )
    assert near.log10_ratio == far.log10_ratio
    assert near.circumstances["rank"].tolist() == [1, 1, 1]
    assert "pim" in near.circumstances["shared"][1] and near.circumstances["shared"][2] == "pim.example"
    assert far.circumstances["rank"][[0, 2]].isna().all() and near.hours["known"][3] == 1
    dates = compare(background, known.assign(time=known["time"].dt.normalize()), "too little")
    assert not dates.hours["known"].any()


@pytest.mark.parametrize("edit", [str.upper, lambda text: f"@bo so {text} lol http://a.example"])
def test_copies_are_no_evidence(background, of, edit):
    known, own = of(DAZZA)[:35], of(NANNA)[:8]
    copied = [text for text in known if len(text.split()) > 7][:15]
    found = compare(background, known, own + list(map(edit, copied)))
    assert (
        found.log10_ratio < 0 and set(found.texts[1]) <= set(own) and set(copied).isdisjoint(found.texts[0])
    )


def test_an_excerpt_of_a_document_is_a_copy(background, of):
    document = " ".join(text for text in of(NANNA)[:40] if "RT" not in text)
    assert compare(background, document, document[333:1500]).reason == SAME_TEXT


def test_an_account_on_both_sides_is_still_compared_with_the_others(messages, second_account):
    both = pd.concat([messages, second_account])
    rows = verify(messages, both, both).set_index(["known", "questioned"])
    assert rows.loc[(DAZZA, DAZZA), "reason"] == SAME_TEXT
    assert set(rows["log10_ratio"].idxmax()) == {DAZZA, "totally_new_here"}


@pytest.mark.parametrize(
    "questioned", [[], [""], ["ok"], ["http://a.example/" + "x" * 200], ["So it goes on"] * 50]
)
def test_too_little_text_gives_a_reason(background, of, questioned):
    (row,) = verify(background, of(DAZZA), questioned).itertuples()
    assert row.reason.startswith("The questioned set has too little text") and np.isnan(row.log10_ratio)


def test_another_language_gives_a_reason(background, of, german):
    assert compare(background, german, of(DAZZA)).reason == (
        "The known set is in German, but the background is in English."
    )
    assert (
        compare(background, of(DAZZA)[:15] + german[:3], of(NANNA)[:15] + german[3:]).reason == mismatch.MIXED
    )


def test_a_set_in_two_languages_is_judged_by_the_backgrounds(background, of, german):
    own, more = (
        of(DAZZA)[-8:],
        [f"{one}, denn {other}" for one, other in zip(german, german[::-1], strict=True)],
    )
    kept = background.in_its_language(accounts.Accounts.of(german + more + own))
    assert kept.sets([0]) == [own]


def test_a_refusal_counts_the_accounts_and_says_why(messages, of, table, german):
    few = messages[messages["author"].isin(messages["author"].unique()[:7])]
    odd = table(tiny=["Hello all"], essayist=[" ".join(of("hal_brackwater")[50:70])], gast=german)
    (reason,) = verify(pd.concat([few, odd]), "a", "b")["reason"]
    assert "7 of 10 qualify, and 8 are needed" in reason
    assert all(
        f"1 with {why}" in reason for why in ("too little text", "only one message", "another language")
    )
    assert "0 of 0 qualify" in verify(messages.head(0), of(DAZZA), of(NANNA))["reason"][0]


def test_compared_accounts_do_not_count_as_someone_else(messages, background, of, table):
    held = background.holds(
        accounts.Accounts.of(table(alias=of("fizz_fennimoor")[:30], major_grumbold=of(DAZZA)))
    )
    assert set(np.compress(held, background.accounts.names)) == {"fizz_fennimoor", "major_grumbold"}
    eight = messages[messages["author"].isin(messages["author"].unique()[:8])]
    assert "6 of 8 qualify" in compare(eight, of(DAZZA), of(NANNA)).reason


def test_the_writer_under_another_name_in_the_background_does_not_hide_a_match(messages, of):
    rest = messages[~messages["text"].isin(of(DAZZA)[:25] + of(DAZZA)[-25:])]
    found = compare(rest, of(DAZZA)[:25], of(DAZZA)[-25:])
    assert found.log10_ratio > 1 and DAZZA in " ".join(found.notes)


@pytest.mark.parametrize("gap", [30, 200, 2_000])
def test_trials_lie_as_far_apart_as_the_sets_or_as_far_as_they_can(messages, gap):
    shuffled = Background.of(messages.sample(frac=1, random_state=0))
    shapes, day = Shapes(np.array([500]), np.array([300]), np.array([gap])), shuffled.accounts.middle_day
    cuts = Cuts.draw(shuffled.accounts, shuffled.testable, shapes, 0)
    apart = [day(later) - day(earlier) for earlier, later in zip(cuts.earlier, cuts.later, strict=True)]
    assert np.median(apart) == pytest.approx(min(gap, 290), rel=0.25)


def test_two_writers_of_another_kind_are_not_matched(background):
    random = np.random.default_rng(0)
    shared = "WHEREAS THE PARTY SHALL HEREBY AGREE UNDER SECTION CLAUSE OF NOTICE TERM PAYMENT TO ANY SUCH"
    known, questioned = (
        [" ".join(random.choice(f"{shared} {own}".split(), 14)) + ";" for _ in range(20)]
        for own in ("LESSEE RENT PREMISES DEPOSIT LANDLORD", "VENDOR GOODS INVOICE FREIGHT CARRIER")
    )
    assert compare(background, known, questioned).reason == mismatch.UNUSUAL


@pytest.mark.parametrize(
    ("closeness", "distinctness", "passages", "ceiling"),
    [(0.6, 1.5, 30, 0), (0.6, 1.0, 30, 0.9), (1.0, 1.5, 5, 0.9), (1.0, 1.5, 30, 2.4), (0.6, 0.5, 30, 2.9)],
)
def test_a_likeness_that_may_be_only_of_kind_is_held_down(closeness, distinctness, passages, ceiling):
    contest, sets = Contest(np.array([[closeness]]), np.array([[distinctness]])), [["text"] * passages]
    assert mismatch.ceilings(contest, sets, sets).item() == pytest.approx(ceiling)


def test_accounts_that_all_match_each_other_are_withheld():
    ratios = 4 * np.eye(10) - 2
    ratios[0, :6] = 2  # One person with several accounts stays.
    assert not mismatch.crowded(ratios).any()
    assert mismatch.crowded(np.ones((10, 10))).all()


def test_scores_that_tell_nothing_give_no_evidence():
    same = np.arange(2000) < 200
    scores = np.random.default_rng(0).normal(size=2000) - 0.5 * same
    calibration = Calibration.fit(scores, np.ones(2000), same, authors=20, drift=False)
    assert not calibration.log10(np.array([-5.0, 5.0]), np.ones(2)).any()


def test_limits_are_refused(background, of, table, monkeypatch):
    two = table(a=of(DAZZA), b=of(NANNA))
    with pytest.raises(SettingError, match="2 accounts"):
        compare(background, two, of(DAZZA))
    monkeypatch.setattr(accounts, "MOST_ACCOUNTS", 1)
    with pytest.raises(CorpusError, match="at most 1"):
        verify(background, two, of(DAZZA))
