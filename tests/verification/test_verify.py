import codecs
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import authorship
from authorship import compare, verify
from authorship.charts.comparison_report import comparison_report
from authorship.errors import CorpusError, SettingError
from authorship.likelihood import population_fit
from authorship.likelihood.population_fit import WriterProfiles
from authorship.likelihood.ratios import BACKGROUND, TEXTS_ALONE
from authorship.text.preprocessing import Preprocessing
from authorship.verification import accounts
from authorship.verification.circumstances import Circumstances, traces_of
from authorship.verification.languages import kept_to
from authorship.verification.rivals import among_rivals
from authorship.verification.shared_habits import shared_habits
from authorship.verification.verify import NEEDS_BACKGROUND, SAME_TEXT

DAZZA, NANNA = "dazza_of_wimble", "nanna_quibble"


def test_outsiders_match_themselves_and_not_each_other(background, of, table):
    known, questioned = table(d=of(DAZZA)[:30], n=of(NANNA)[:30]), table(x=of(DAZZA)[-10:], y=of(NANNA)[-20:])
    rows = verify(background, known, questioned)
    assert rows.columns.tolist() == ["known", "questioned", "log10_ratio", "reason", "evidence", "note"]
    assert (rows["known"] + rows["questioned"]).tolist() == ["dx", "dy", "nx", "ny"]
    assert np.sign(rows["log10_ratio"]).tolist() == [1, -1, -1, 1]
    assert rows["log10_ratio"].between(-1, 2).all()  # Ten authors can show no more.


def test_without_a_background_the_ratio_rests_on_the_two_sets(of, table):
    rows = verify(None, of(DAZZA)[:40], table(x=of(DAZZA)[-15:], y=of(NANNA)[-15:]))
    assert np.sign(rows["log10_ratio"]).tolist() == [1, -1] and set(rows["evidence"]) == {TEXTS_ALONE}
    pair = compare(None, of(DAZZA)[:40], of(DAZZA)[-15:])
    assert pair.log10_ratio == pytest.approx(rows["log10_ratio"][0]) and pair.pairs.empty
    assert pair.log10_ratio == pytest.approx(compare(None, of(DAZZA)[-15:], of(DAZZA)[:40]).log10_ratio)
    report = comparison_report(pair)
    assert (
        "rests on the two sets alone" in report and "hardest test" in report and "nan" not in report.split()
    )


def test_long_texts_need_a_background(of):
    first, second = (
        " ".join(text for text in part if "RT" not in text) for part in (of(NANNA)[:30], of(NANNA)[30:])
    )
    assert compare(None, first, second).reason == NEEDS_BACKGROUND


def test_the_order_of_rows_changes_nothing(messages, of):
    def ratio(seed):
        background = messages[["author", "text"]].sample(frac=1, random_state=seed).query("author != @DAZZA")
        known = np.random.default_rng(seed).permutation(of(DAZZA)[:20]).tolist()
        return verify(background, known, of(DAZZA)[-5:])["log10_ratio"].item()

    assert ratio(0) == ratio(1) == ratio(2)


def test_a_row_does_not_depend_on_a_few_other_accounts(background, of, table):
    alone = verify(background, of(DAZZA)[:30], table(x=of(DAZZA)[-10:]))
    several = verify(
        background, of(DAZZA)[:30], table(x=of(DAZZA)[-10:], y=of(DAZZA)[-20:-10], z=of(NANNA)[:9])
    )
    assert several["log10_ratio"][0] == pytest.approx(alone["log10_ratio"][0])


def test_among_many_a_better_rival_takes_support_from_a_look_alike(messages, of, table):
    known = messages[messages["author"] != DAZZA].groupby("author").head(40)
    both = table(real=of(DAZZA)[20:70], imitator=of(DAZZA)[:20] + of(NANNA)[50:62])
    rows = verify(messages, pd.concat([known, both]), messages.groupby("author").tail(30))
    ratios = rows[rows["questioned"] == DAZZA].set_index("known")["log10_ratio"]
    assert 0 < ratios["imitator"] < 1 < ratios["real"]


def test_rivals_only_take_support_and_spare_a_second_account():
    ratios = np.full((10, 1), 0.01)
    ratios[:4, 0] = 1e5, 1e5, 0.5, np.nan
    assert among_rivals(ratios)[:4, 0] == pytest.approx([5e3, 5e3, 0.5, np.nan], rel=0.01, nan_ok=True)


def test_without_a_background_a_year_between_the_sets_adds_no_certainty(of):
    def ratio(year):
        known = pd.DataFrame({"text": of(DAZZA)[:30], "time": pd.Timestamp("2024", tz="UTC")})
        later = pd.DataFrame({"text": of(DAZZA)[-10:], "time": pd.Timestamp(year, tz="UTC")})
        return compare(None, known, later).log10_ratio

    assert 0 < ratio("2025") < ratio("2024")


@pytest.mark.parametrize(
    ("term", "edit"),
    [
        ("vocabulary", lambda text: codecs.encode(text, "rot13")),
        ("length", lambda text: text[:25]),
        ("platform marks", lambda text: f"@bo #so {text} http://a.example"),
    ],
)
def test_each_sign_of_another_kind_raises_the_doubt_of_the_background(background, of, term, edit):
    members = background.accounts.sets(background.members).texts
    sets = [*members, of(DAZZA)[:40], [edit(text) for text in of(DAZZA)[:40]]]
    everyone, writers = np.split(np.arange(len(sets)), [len(members)])
    usual, edited = population_fit.log_ratios(WriterProfiles.of(sets), writers, everyone)[1].mean(axis=1)
    assert edited < usual - 1, term


def test_a_comparison_shows_itself_briefly(background, of, table):
    pair = compare(background, table(**{"<b>": of(DAZZA)[:30]}), of(DAZZA)[-30:])
    assert len(repr(pair)) < 100 and len(repr(background)) < 100 and "same_below" not in dir(pair)
    assert pair.strength in pair._repr_html_() and "rests on a background" in pair._repr_html_()
    assert authorship.plot(pair).data[0].type == "bar"


def test_a_comparison_gives_its_place_its_errors_and_its_habits(background, of):
    same, apart = (compare(background, of(DAZZA)[:30], of(author)[-30:]) for author in (DAZZA, NANNA))
    assert same.table.equals(verify(background, of(DAZZA)[:30], of(DAZZA)[-30:]))
    assert "one writer" in same.strength and "two writers" in apart.strength
    assert same.different_below > 0.99 and apart.same_below < 0.2 and same.evidence == BACKGROUND
    assert same.pairs.groupby("pairs")["share"].sum().tolist() == pytest.approx([1, 1])
    assert same.errors["linked"].is_monotonic_decreasing and "10 accounts" in same.tested
    assert "uses small letters only" in same.habits.query("found_in == 'both'")["habit"].tolist()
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
    assert near.log10_ratio == pytest.approx(far.log10_ratio, abs=0.01)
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
        "The known set is in German, but the questioned set is in English."
    )
    assert "in German" in compare(None, of(DAZZA), german).reason


def test_a_habit_of_english_is_not_asked_of_another_language(german):
    known = [f"{text}, im Ernst {number}" for number, text in enumerate(german * 2)]
    habits = shared_habits(known, german * 2, [], Preprocessing())["habit"]
    assert habits.str.contains("Ernst").any() and not habits.str.contains("apostrophes").any()


def test_a_piece_of_a_listed_trait_is_not_listed_again(messages, of):
    others = messages.loc[messages["author"] != DAZZA, "text"].tolist()
    habits = shared_habits(of(DAZZA)[::2], of(DAZZA)[1::2], others, Preprocessing())["habit"]
    assert habits.str.contains(":P").any() and not habits.str.contains("“P”").any()


def test_line_breaks_are_not_asked_of_a_set_that_may_have_lost_them(of):
    broken, flat = [text.replace(" ", "\n", 1) for text in of(DAZZA)[:40]], of(DAZZA)[40:80]

    def is_listed(questioned):
        return (
            shared_habits(broken, questioned, [], Preprocessing())["habit"].str.contains("into lines").any()
        )

    assert is_listed([*flat, "Two\nlines"]) and not is_listed(flat)


def test_accounts_with_the_same_contact_share_the_last_place(table):
    posts = {f"account {count}": [f"@bo word{'s' * at}" for at in range(count)] for count in range(1, 41)}
    everyone, places = accounts.Accounts.of(table(**posts)), np.arange(40)
    around = Circumstances([everyone], [traces_of(everyone, places[:0])])
    assert set(around.columns(places[1:], places[:-1], places)["addressees_rank"]) == {39}


def test_a_second_language_in_both_sets_is_not_weighed_against_the_background(messages, of, table, german):
    sets = table(one=of(DAZZA)[:9] + german[:3]), table(other=of(DAZZA)[-9:] + german[3:])
    corpus = pd.concat([messages[messages["author"] != DAZZA], *sets])
    assert compare(corpus, *sets).evidence == TEXTS_ALONE


def test_a_set_in_two_languages_is_judged_by_the_backgrounds(background, of, german):
    own, more = (
        of(DAZZA)[-8:],
        [f"{one}, denn {other}" for one, other in zip(german, german[::-1], strict=True)],
    )
    kept = kept_to(background.languages, accounts.Accounts.of(german + more + own), background.least)
    assert set(kept.sets([0]).texts[0]) == set(own)


def test_too_small_a_background_is_not_used_and_the_result_says_why(messages, of, table, german):
    few = messages[messages["author"].isin(messages["author"].unique()[:6])]
    odd = table(tiny=["Hello all"], essayist=[" ".join(of("hal_brackwater")[50:70])], gast=german)
    pair = compare(pd.concat([few, odd]), of(NANNA)[:30], of(NANNA)[30:])
    reason = pair.basis
    assert pair.evidence == TEXTS_ALONE and pair.log10_ratio > 0
    assert "6 of 9 qualify, and 7 are needed" in reason and "1 being compared" in reason
    assert all(f"1 with {why}" in reason for why in ("too little text", "another language"))


def test_compared_accounts_do_not_count_as_someone_else(messages, background, of, table):
    held = background.holders(
        accounts.Accounts.of(table(alias=of("fizz_fennimoor")[:30], major_grumbold=of(DAZZA)))
    )
    assert set(np.take(background.accounts.names, held["holder"])) == {"fizz_fennimoor", "major_grumbold"}
    eight = messages[messages["author"].isin(messages["author"].unique()[:8])]
    assert "6 of 8 qualify" in compare(eight, of(DAZZA), of(NANNA)).basis


def test_the_writer_under_another_name_in_the_background_does_not_hide_a_match(messages, of):
    rest = messages[~messages["text"].isin(of(DAZZA)[:25] + of(DAZZA)[-25:])]
    found = compare(rest, of(DAZZA)[:25], of(DAZZA)[-25:])
    assert found.log10_ratio > 0.7


def test_two_writers_of_another_kind_are_not_matched(background):
    random = np.random.default_rng(0)
    shared = "WHEREAS THE PARTY SHALL HEREBY AGREE UNDER SECTION CLAUSE OF NOTICE TERM PAYMENT TO ANY SUCH"
    known, questioned = (
        [" ".join(random.choice(f"{shared} {own}".split(), 14)) + end for _ in range(20)]
        for own, end in (("LESSEE RENT PREMISES DEPOSIT", ";"), ("VENDOR GOODS INVOICE FREIGHT", "."))
    )
    pair = compare(background, known, questioned)
    assert pair.evidence == TEXTS_ALONE and pair.log10_ratio < 0 and "of another kind" in pair.basis


def test_one_long_text_takes_memory_in_proportion():
    novel = " ".join(f"word{number}" for number in range(20_000))
    tracemalloc.start()
    found = accounts.Accounts.of([novel, "A short one"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(found.texts) > 500 and peak < 100 * len(novel)


def test_limits_are_refused(background, of, table, monkeypatch):
    two = table(a=of(DAZZA), b=of(NANNA))
    with pytest.raises(SettingError, match="2 accounts"):
        compare(background, two, of(DAZZA))
    monkeypatch.setattr(accounts, "MOST_ACCOUNTS", 1)
    with pytest.raises(CorpusError, match="at most 1"):
        verify(background, two, of(DAZZA))
