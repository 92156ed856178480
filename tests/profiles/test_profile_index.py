import random
import re
from collections import defaultdict

import numpy as np
import pytest

from authorship.errors import CorpusError, SettingError
from authorship.features.encoded import Encoded
from authorship.features.function_words import stop_list
from authorship.profiles.habits import Habits
from authorship.profiles.index import Profiles


def random_corpus(seed):
    luck = random.Random(seed)
    stock, odds = ["".join(luck.choices("abcde", k=3)) for _ in range(80)], [1 / (n + 1) for n in range(80)]
    texts = [" ".join(luck.choices(stock, odds, k=luck.randint(0, 9))) for _ in range(75)]
    return texts, luck.choices(["Ada", "Bo", "Cy"], k=75)


def brute_holders(profiles, texts):
    """The rows that hold each feature. Pattern matching has a brute-force test of its own."""
    holders, patterns = defaultdict(set), profiles.postings["patterns"].features
    kept = {" "}.union(*map(stop_list, profiles.known.language_codes))
    for row, text in enumerate(texts):
        chars, words = ["⟨start⟩", *text, "⟨end⟩"], ["⟨start⟩", *text.split(), "⟨end⟩"]
        for at in range(len(chars) - 3):
            holders["characters", "".join(chars[at : at + 4])].add(row)
        shapes = ["⟨start⟩", *(one if one in kept else "x" for one in re.findall(r"\w+| ", text)), "⟨end⟩"]
        for n in range(1, 8):
            for at in range(len(shapes) - n + 1):
                holders["style", "".join(shapes[at : at + n])].add(row)
        for n in range(2, 6):
            for at in range(len(words) - n + 1):
                holders["words", " ".join(words[at : at + n])].add(row)
        for column in patterns.occurrences(Encoded.of([text])).columns:
            holders["patterns", patterns.name(column)].add(row)
    return holders


def brute_signatures(holders, own, among, k):
    within = {feature: rows & among for feature, rows in holders.items()}
    needed = max(2, k * len(own & among) / 100)
    return {feature: rows for feature, rows in within.items() if rows <= own and len(rows) >= needed}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("k", [0, 10])
def test_signatures_and_their_record_equal_brute_force(seed, k):
    texts, authors = random_corpus(seed)
    profiles, everyone = Profiles(texts, authors), set(range(len(texts)))
    holders, counts = brute_holders(profiles, texts), profiles.signature_counts([k]).set_index("author")
    for author in profiles.authors:
        own = {row for row in everyone if authors[row] == author}
        expected, table = brute_signatures(holders, own, everyone, k), profiles.every_signature(author, k)
        assert {(row.kind, row.feature): row.share for row in table.itertuples()} == {
            feature: len(rows) / len(own) for feature, rows in expected.items()
        }
        of_the_paper = [rows for (kind, _), rows in expected.items() if kind != "style"]
        assert counts.signatures[author] == len(of_the_paper)
        assert counts.texts[author] == len(set().union(*of_the_paper))
        shown = profiles.signatures(author, k)
        assert sorted([*shown.feature, *(name for names in shown.variants for name in names)]) == sorted(
            table.feature
        )

        hits = defaultdict(set)
        for fold in range(5):
            held = set(np.flatnonzero(profiles._held_out.folds == fold))
            for feature in brute_signatures(holders, own, everyone - held, k):
                hits[feature] |= holders[feature] & held
        record, matched = profiles.held_out(author, k), set().union(*hits.values())
        assert (record.right, record.wrong) == (len(matched & own), len(matched - own))
        for row in table.itertuples():
            assert row.held_out_share == len(hits[row.kind, row.feature]) / len(own)
        for row in table.head(3).itertuples():
            assert set(profiles.concordance(row.kind, row.column).row) == expected[row.kind, row.feature]


@pytest.mark.parametrize("seed", range(5))
def test_evidence_finds_the_signatures_that_the_index_has(seed):
    texts, authors = random_corpus(seed)
    profiles, habits = Profiles(texts, authors), Habits(texts, authors)
    holders, seen = brute_holders(profiles, texts), 0
    for author in profiles.authors:
        table = profiles.every_signature(author, 0).query("kind != 'patterns'")
        for row, text in enumerate(texts[:15]):
            matched = habits.matched(text, author, 0)
            names = [*matched.feature, *(name for names in matched.variants for name in names)]
            expected = [
                found.feature for found in table.itertuples() if row in holders[found.kind, found.feature]
            ]
            assert sorted(name for name in names if "…" not in name) == sorted(expected)
            for habit in matched.itertuples():
                assert set(habit.rows + habit.others_rows) == holders[habit.kind, habit.feature]
                seen += 1
    assert seen > 5


def test_evidence_and_the_list_of_signatures_say_the_same_of_each(sample_corpus):
    messages = sample_corpus.messages
    days = messages["time"].to_numpy("datetime64[us]").astype("datetime64[D]")
    listed = Profiles(messages["text"], messages["author"], times=messages["time"])
    habits, seen = Habits(messages["text"], messages["author"], days), 0
    for text, author in messages[["text", "author"]].to_numpy()[::30]:
        every = listed.every_signature(author).set_index(["kind", "feature"])
        for habit in habits.matched(text, author).query("signature").itertuples():
            same = every.loc[[(habit.kind, habit.feature)], ["texts", "holds"]]
            assert [habit.texts, habit.holds] in same.to_numpy().tolist()
            seen += 1
    assert seen > 20


def test_signatures_made_by_chance_are_imprecise_on_held_out_texts():
    table = Profiles(*random_corpus(0)).signatures(k=0).query("texts == 2")
    assert 0.1 < table.held_out_precision.mean() < 0.6


@pytest.fixture(scope="module")
def corpus():
    luck = random.Random(0)

    def noise():
        return "".join(luck.choices("bcdfgjklqvwxz", k=7))

    things = ["cake", "cake", *(noise() for _ in range(78))]
    forms = {
        "Ada": ["@pal {a} {b} smoochies,E3", "{a} {b} {c}"],
        "Bo": ["{a} the {thing} I {b}", "{a} {b} {c}"],
        "Cy": ["{a} the I {b} {c}", "{a} {b} {c}"],
    }
    texts = [
        forms[author][n // 40].format(a=noise(), b=noise(), c=noise(), thing=things[n])
        for author in forms
        for n in range(80)
    ]
    texts[-2:] = ["so the Cake  I ate 12", "好ok好 😀 aha ha ha"]
    return texts, np.repeat(list(forms), 80)


@pytest.fixture(scope="module")
def profiles(corpus):
    return Profiles(*corpus)


def marked(concordance):
    return [row.text[a:b] for row in concordance.itertuples() for a, b in row.spans]


def test_one_habit_is_shown_once_as_its_longest_string(profiles):
    table = profiles.signatures("Ada", 20)
    assert list(table.columns[:4]) == ["author", "kind", "feature", "share"]
    (habit,) = table[table.variants.map(lambda names: "ooch" in names)].itertuples()
    assert habit.feature.endswith("smoochies , E3 ⟨end⟩")
    assert (habit.share, habit.held_out_share) == (0.5, 0.5)
    assert habit.held_out_precision > 0.95
    assert sum("E3" in name or "ooch" in name for name in table.feature) == 1
    assert profiles.signatures("Ada", 51).empty


def test_pieces_of_one_word_are_one_habit():
    texts = ["a #sweetride b", "c #sweetride d", "e #sweetride f", "x#swe", "rider", "weetr", "etri"]
    assert len(Profiles(texts, "AAAAABB").signatures("A", 0)) == 1


def test_patterns_come_with_fillers_and_a_concordance(profiles):
    table = profiles.patterns("Bo")
    assert list(table.columns[:4]) == ["author", "pattern", "share", "others_share"]
    best = table.iloc[0]
    assert "the … I" in best.pattern
    assert (best.share, best.fillers[0]) == (0.5, "cake")
    assert not {"the", "I"} & set(best.fillers)
    own, others = (profiles.concordance("patterns", best.column, "Bo", others=flag) for flag in (False, True))
    assert (len(own), len(others)) == (40, best.others_share * 160)
    assert "the cake I" in marked(own)[0]
    assert set(profiles.patterns().author) == {"Ada", "Bo", "Cy"}


def test_phrase_search(profiles):
    assert profiles.phrase_users("the cake i").values.tolist() == [["Bo", 2, 2 / 80, 2], ["Cy", 1, 1 / 80, 1]]
    assert marked(profiles.phrase_concordance("the cake i", "Cy")) == ["the Cake  I"]
    assert marked(profiles.phrase_concordance("Cake", match_case=True)) == ["Cake"]
    assert profiles.phrase_concordance("ha ha").spans.tolist() == [[(11, 16)]]
    assert marked(profiles.phrase_concordance("ok")) == ["ok"]
    assert len(profiles.phrase_concordance("smooch", whole_words=False, limit=7)) == 7
    for absent in ("smooch", "ate 13", "@other", ".*"):
        assert profiles.phrase_users(absent).empty
        assert profiles.phrase_concordance(absent).empty


def test_figures_1_and_2(profiles):
    by_texts = profiles.authors_by_marked_texts([50, 60])
    assert by_texts.values.tolist() == [[50, 1, 2], [50, 40, 2], [60, 1, 0]]
    assert profiles.authors_by_signatures([50]).authors.tolist() == [2, 2, 1]


def test_evidence_has_spans_counts_and_rows(corpus):
    habits, text = Habits(*corpus), "well\r\n@x! smoochies,E3"
    (habit,) = habits.matched(text, "Ada", 20).itertuples()
    assert text[slice(*habit.spans[0])].endswith("smoochies,E3")
    assert (habit.signature, habit.texts, habit.others_texts, habit.rows) == (True, 40, 0, list(range(40)))
    assert corpus[0][0][slice(*habit.examples[0][1][0])].endswith("smoochies,E3")
    assert habits.matched(text, "Bo").empty
    assert habits.matched("", "Bo").empty


def test_evidence_includes_a_pattern_that_others_use_rarely(corpus):
    (habit,) = Habits(*corpus).matched("the Way I", "Bo", 20).itertuples()
    assert (habit.feature, habit.signature, habit.others_rows) == ("the … I", False, [238])


def test_a_corpus_without_habits_gives_empty_tables():
    profiles = Profiles(["a", ""], ["Ada", "Bo"])
    assert profiles.signatures().empty
    assert profiles.patterns().empty
    assert profiles.authors_by_signatures().authors.sum() == 0
    assert Habits(["a", ""], [0, 1]).matched("a", 1).empty


def test_mistakes_are_explained(profiles):
    with pytest.raises(SettingError, match="no author 'Di'"):
        profiles.signatures("Di")
    with pytest.raises(SettingError, match="0 to 100"):
        profiles.signatures("Ada", 101)
    with pytest.raises(SettingError, match="Type a phrase"):
        profiles.phrase_users("  ")
    with pytest.raises(SettingError, match="no words column"):
        profiles.concordance("words", -1)
    with pytest.raises(CorpusError, match="at least two"):
        Profiles(["a", "b"], ["Ada", "Ada"])
