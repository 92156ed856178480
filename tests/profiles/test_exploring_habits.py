"""Typed patterns, the order of the listed ones, and what an opened habit shows."""

import numpy as np
import pandas as pd
import pytest

import authorship
from authorship.errors import SettingError
from authorship.profiles.asking import profiles_of
from authorship.profiles.habits import Habits
from authorship.profiles.index import Profiles
from authorship.profiles.usage import usage_of

ROWS = [
    ("Ada", "The big house of cards"),
    ("Ada", "@bo I don’t much care, 12 times ... or so … fine"),
    ("Bo", "the end of it, and the very end of that"),
    ("Bo", "I don't really care"),
    ("Cy", "the of"),
    *(("Cy", f"very {word}") for word in ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"]),
]


@pytest.fixture(scope="module")
def toy():
    return Profiles([text for _, text in ROWS], [author for author, _ in ROWS])


@pytest.fixture(scope="module")
def profiles(sample_corpus):
    return profiles_of(sample_corpus)


def marked(table):
    return [row.text[begin:end] for row in table.itertuples() for begin, end in row.spans]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("the … of", ["The big house of", "the end of"]),
        ("THE ... ... of", ["The big house of", "the end of"]),
        ("<start> the … cards <end>", ["The big house of cards"]),
        ("don't … care", ["don't really care"]),
        ("REF … care, NUM", ["@bo I don’t much care, 12"]),
        ("12 … ... or", ["12 times ... or"]),
        ("or … “…” fine", ["or so … fine"]),
        ("the … zebra", []),
        ("times “…” or", ["times ... or"]),
        ("times ...", ["times ..."]),
    ],
)
def test_what_a_typed_pattern_finds(toy, typed, written):
    uses = toy.phrases.find(typed)
    assert uses.written == marked(uses.concordance()) == written


def test_a_slot_takes_no_frequent_word_and_its_fillers_are_listed(toy):
    uses = toy.phrases.find("the … of")
    assert toy.frequent_words() == ["very"]
    assert (uses.fillers(), uses.fillers("Bo")) == (["big", "house", "end"], ["end"])
    assert toy.phrases.find("the … zebra").fillers() == []


def test_what_a_pattern_cannot_do_is_refused(toy):
    with pytest.raises(SettingError, match="at most 6 words"):
        toy.phrases.find("a b c … d e f g")
    with pytest.raises(SettingError, match="with or without capitals"):
        toy.phrases.find("the … of", match_case=True)


def test_a_pattern_has_one_count_whether_listed_typed_or_in_a_portrait(profiles, sample_corpus):
    portraits, in_portraits = authorship.portraits(sample_corpus), 0
    for row in profiles.patterns(top=8).itertuples():
        uses = profiles.phrases.find(row.pattern)
        texts = uses.users().set_index("author")["texts"]
        assert (texts[row.author], texts.sum()) == (row.texts, row.texts + row.others_texts), row.pattern
        assert uses.fillers(row.author) == row.fillers
    for author in portraits.authors:
        for row in portraits.portrait(author).query("group == 'Flexible patterns'").itertuples():
            typed = profiles.phrases.find(portraits.markers.labels[row.marker])
            assert len(typed.concordance(author)) == row.texts
            in_portraits += 1
    assert in_portraits > 3


def test_patterns_with_words_lead_and_slight_ones_come_last(profiles):
    table = profiles.patterns("dazza_of_wimble", top=1000)
    assert table["slight"].is_monotonic_increasing
    wordless = table[table["pattern"] == ": … ⟨end⟩"].iloc[0]
    assert wordless["keyness"] > table["keyness"][0]
    assert table["pattern"].head(3).str.contains(r"(?:^| )[a-z]+(?: |$)").all()


def test_a_patterns_record_counts_held_out_texts_and_exposes_chance(profiles):
    best = profiles.patterns("major_grumbold").iloc[0]
    assert (best["held_out_texts"], best["held_out_others_texts"]) == (best["texts"], best["others_texts"])
    shuffled = np.random.default_rng(0).integers(40, size=len(profiles.known.texts))
    lucky = (
        Profiles(profiles.known.texts, shuffled)
        .patterns()
        .query("others_texts == 0 and held_out_matches > 0")
    )
    assert len(lucky) > 5
    assert lucky["held_out_precision"].mean() < 0.4


def test_the_lists_for_several_ks_are_those_for_each(profiles):
    for k, table in profiles.signatures_by_k("nanna_quibble", (10, 1, 50, 3)).items():
        pd.testing.assert_frame_equal(table, profiles.signatures("nanna_quibble", k))


def test_a_stored_index_gives_the_same_lists(profiles, sample_corpus):
    stored = profiles_of(sample_corpus).for_storing()
    for ask in (Profiles.signatures, Profiles.patterns):
        pd.testing.assert_frame_equal(ask(stored, "fizz_fennimoor"), ask(profiles, "fizz_fennimoor"))
    assert "encoded" not in vars(stored.known)


def test_what_is_bold_is_what_is_marked():
    own = [f"{letter} {word}" for letter in "abcdefghijkl" for word in ("Rescue", "rescued")]
    others = [f"{word} {letter}" for letter in "abcdefghijkl" for word in ("escudo", "Resc resc cued")]
    frame = pd.DataFrame({"author": ["Ada"] * 24 + ["Bo"] * 24, "text": own + others})
    profiles = Profiles(frame["text"], frame["author"])
    row = profiles.signatures("Ada", 90).query("feature == 'scue'").iloc[0]
    assert row["forms"][0].match == "escue"
    assert set(marked(profiles.concordance(row["kind"], row["column"]))) == {"escue"}
    habit = Habits(frame["text"], frame["author"]).matched("fescue", "Ada", 90).iloc[0]
    assert (habit["spans"], habit["examples"][0]) == ([(1, 6)], (0, [(3, 8)]))


def test_a_portrait_marks_what_it_has_in_bold(sample_corpus):
    portraits, seen = authorship.portraits(sample_corpus), 0
    for author in portraits.authors:
        for row in portraits.signatures(author).query("kind == 'characters'").itertuples():
            bold = row.forms[0].match.replace("␣", " ").replace("⟨start⟩", "").replace("⟨end⟩", "")
            if not any(tag in bold for tag in ("REF", "URL", "NUM", "TIME", "DATE")):
                assert set(marked(portraits.messages(row.marker))) == {bold}
                seen += len(bold) > 4
    assert seen > 3


def test_when_a_habit_was_used():
    times = pd.to_datetime(
        pd.Series(["2024-01-01", "2024-03-01", "2024-03-01", None, "2024-12-31", "2020-01-01"]), utc=True
    )
    known = Profiles(["a"] * 6, "AAAAAB", times=times).known
    usage = usage_of(known, 0, np.array([1, 2, 3, 5]))
    assert (f"{usage.first:%F}", f"{usage.end:%F}", usage.days, usage.undated) == (
        "2024-03-01",
        "2024-12-31",
        1,
        1,
    )
    assert usage.counts[6] == usage.counts.sum() == 2
    assert usage_of(known, 0, np.array([3])) is None
