import numpy as np
import pandas as pd
import pytest

from authorship import verify
from authorship.attribution.verification import accounts
from authorship.attribution.verification.background import TOO_SMALL, Background
from authorship.attribution.verification.comparison import compare
from authorship.attribution.verification.pairing import _crowded
from authorship.attribution.verification.ratios import Curve
from authorship.attribution.verification.scoring import MIXED
from authorship.errors import CorpusError, SettingError

DAZZA, NANNA = "dazza_of_wimble", "nanna_quibble"
GERMAN = [
    "Ich habe heute leider keine Zeit für dich, vielleicht morgen wieder",
    "Das Wetter ist wirklich schön und wir gehen gleich in den Garten",
    "Meine Schwester hat gestern einen wunderbaren Kuchen gebacken",
    "Wir warten schon seit einer Stunde auf den verspäteten Zug",
    "Kannst du mir bitte sagen, wann die Bibliothek geschlossen wird",
    "Nächste Woche fahren wir mit den Kindern endlich an die Ostsee",
]


def table(**sets):
    return pd.DataFrame([(name, text) for name in sets for text in sets[name]], columns=["author", "text"])


def test_outsiders_match_themselves_and_not_each_other(background, of):
    known, questioned = table(d=of(DAZZA)[:30], n=of(NANNA)[:30]), table(x=of(DAZZA)[-10:], y=of(NANNA)[-20:])
    rows = verify(background, known, questioned)
    assert rows.columns.tolist() == ["known", "questioned", "log10_ratio", "reason"]
    assert (rows["known"] + rows["questioned"]).tolist() == ["dx", "dy", "nx", "ny"]
    assert np.sign(rows["log10_ratio"]).tolist() == [1, -1, -1, 1]
    assert rows["log10_ratio"].between(-1, np.log10(45)).all()  # Ten authors make 45 pairs.
    alone = compare(background, of(DAZZA)[:30], of(DAZZA)[-10:])
    assert alone.log10_ratio == pytest.approx(rows["log10_ratio"][0], abs=1e-4)


def test_the_two_sides_can_be_swapped(background, of):
    one, other = of(DAZZA)[:30], of("hal_brackwater")[:6]
    swapped = compare(background, other, one).score
    assert compare(background, one, other).score == pytest.approx(swapped, abs=1e-4)


def test_a_comparison_gives_its_place_and_its_habits(background, of):
    same, apart = (compare(background, of(DAZZA)[:30], of(author)[-30:]) for author in (DAZZA, NANNA))
    assert "one writer" in same.strength and "two writers" in apart.strength
    assert same.different_below > 0.99 and apart.same_below < 0.05
    assert same.pairs.groupby("pairs")["share"].sum().tolist() == pytest.approx([1, 1])
    assert "starts in lower case" in same.habits.query("found_in == 'both'")["habit"].tolist()
    assert apart.habits.query("found_in == 'questioned'")["habit"].str.contains("Nanna|x|dear").any()


@pytest.mark.parametrize("edit", [str, str.upper, lambda text: f"@bo so {text} lol http://a.example"])
def test_copies_are_no_evidence(background, of, edit):
    known, own = of(DAZZA)[:25], of(NANNA)[:8]
    questioned = table(copier=own + [edit(text) for text in known[:15]], friend=of(DAZZA)[-10:])
    copier, friend = verify(background, known, questioned)["log10_ratio"]
    assert copier == pytest.approx(compare(background, known[15:], own).log10_ratio, abs=0.05)
    assert friend == pytest.approx(compare(background, known, of(DAZZA)[-10:]).log10_ratio, abs=1e-4)


def test_an_excerpt_of_a_document_is_a_copy(background, of):
    document = " ".join(text for text in of(NANNA)[:40] if "RT" not in text)
    assert "too little text" in compare(background, document, document[333:1500]).reason


@pytest.mark.parametrize(
    "questioned", [[], [""], ["ok"], ["http://a.example/" + "x" * 200], ["So it goes on"] * 50]
)
def test_too_little_text_gives_a_reason(background, of, questioned):
    (row,) = verify(background, of(DAZZA), questioned).itertuples()
    assert row.reason.startswith("The questioned set has too little text") and np.isnan(row.log10_ratio)


def test_another_language_gives_a_reason(background, of):
    assert compare(background, GERMAN, of(DAZZA)).reason == (
        "The known set is in German, but the background is in English."
    )
    assert compare(background, of(DAZZA)[:15] + GERMAN[:3], of(NANNA)[:15] + GERMAN[3:]).reason == MIXED


@pytest.mark.parametrize("authors", [0, 1, 7])
def test_too_few_authors_give_a_reason(messages, of, authors):
    few = messages[messages["author"].isin(messages["author"].unique()[:authors])]
    assert verify(few, of(DAZZA), of(NANNA))["reason"].tolist() == [TOO_SMALL]


def test_authors_with_one_document_cannot_calibrate(messages):
    documents = (
        messages[~messages["text"].str.contains("RT")].groupby("author", as_index=False)["text"].agg(" ".join)
    )
    assert Background.of(documents).yardstick is None


def test_a_writer_in_the_background_is_not_counted_as_someone_else(background, of):
    texts = of("fizz_fennimoor")
    own = background.own_authors(accounts.Accounts.of(table(alias=texts[:20], major_grumbold=of(DAZZA))))
    names = np.take(background.accounts.names, background.yardstick.cohort.accounts)
    assert [names[row].tolist() for row in own] == [["fizz_fennimoor"], ["major_grumbold"]]
    assert compare(background, texts[:30], texts[-20:]).log10_ratio > 0.5


def test_calibration_sets_earlier_against_later_messages(messages):
    shuffled = Background.of(messages.sample(frac=1, random_state=0))
    times, cohort = messages.groupby("text")["time"].min(), shuffled.yardstick.cohort
    for halves in zip(cohort.earlier, cohort.later, strict=True):
        earlier, later = (times.reindex(shuffled.accounts.texts(rows)) for rows in halves)
        assert earlier.max() <= later.min()


def test_two_writers_of_another_kind_are_not_matched(background):
    random = np.random.default_rng(0)
    legal = "WHEREAS THE PARTY SHALL HEREBY AGREE UNDER SECTION CLAUSE OF NOTICE TERM PAYMENT TO ANY SUCH"
    shared = legal.split()
    known, questioned = ([" ".join(random.choice(shared, 14)) + ";" for _ in range(20)] for _ in range(2))
    assert "unlike the background" in compare(background, known, questioned).reason


def test_accounts_that_all_match_each_other_are_withheld():
    ratios = 4 * np.eye(10) - 2
    ratios[0, :6] = 2  # One person with several accounts stays.
    assert not _crowded(ratios).any()
    assert _crowded(np.ones((10, 10))).all()


def test_scores_that_tell_nothing_give_no_evidence():
    scores = np.random.default_rng(0).normal(size=2000)
    curve = Curve.fit(scores[:200] - 0.5, scores[200:], authors=20)
    assert (curve.slope, curve.least, curve.most) == (0, 0, 0)


def test_limits_are_refused(background, of, monkeypatch):
    two = table(a=of(DAZZA), b=of(NANNA))
    with pytest.raises(SettingError, match="2 accounts"):
        compare(background, two, of(DAZZA))
    monkeypatch.setattr(accounts, "MOST_ACCOUNTS", 1)
    with pytest.raises(CorpusError, match="at most 1"):
        verify(background, two, of(DAZZA))
