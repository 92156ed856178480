"""The habits of documents, on essays that are drawn at random from model-written sentences."""

import random
import re
from itertools import permutations

import pandas as pd
import pytest

import authorship
from authorship.attribution import evidence
from authorship.charts.portrait import portrait_page
from authorship.charts.report import case_report
from authorship.cli.main import main
from authorship.profiles import sentences
from authorship.profiles.asking import profiles_of
from authorship.profiles.marker_search import prose_markers
from authorship.profiles.markers import Kind
from authorship.profiles.rates import NOT_SHARED, SHARED, UNDECIDED
from benchmarks.documents import without
from tests.charts.test_case_report import MARKUP, words

_STEMS = """garden river market bridge letter window teacher village winter table harvest station kitchen
    forest doctor island journey lantern meadow orchard"""
NOUNS = [f"{first}{second} {third}" for first, second, third in permutations(_STEMS.split(), 3)]
"""So many that no two essays are near-copies."""
FRAMES = (
    "The {} of the {} stood near a {} for some time.",
    "We think that a {} needs the {} more than any {} does.",
    "People in the {} often speak about their {} and our {}.",
    "This {} will bring a {} to every {} on the hill.",
)
COLOR = "The color of a {} suits the {} and the {}."
HABITS = {
    "Ada": (
        "However, the {} grew; the {} fell; the {} stayed.",
        "The colour of a {} suits the {} and the {}.",
    ),
    "Bo": ("The {} was painted by the {} and was given to a {}.",),
    "Cy": (
        "The {} came to the {} in the spring and the people of the town came out to see it and they stood in "
        "the road all day and all night to wait for the {} with a lamp.",
    ),
}


def essay(luck, habits, size=24):
    frames = [*FRAMES, *habits] if "colour" in str(habits) else [*FRAMES, *habits, COLOR]
    return " ".join(frame.format(*luck.sample(NOUNS, 3)) for frame in luck.choices(frames, k=size))


def essays(habits=HABITS, count=10):
    luck = random.Random(0)
    rows = [(name, essay(luck, own)) for name, own in habits.items() for _ in range(count)]
    return pd.DataFrame(rows, columns=["author", "text"])


def alike():
    return essays(dict.fromkeys(HABITS, ()), 12)


def said(frame, author="Ada"):
    profiles = profiles_of(frame)
    return " ".join(habit.sentence for habit in profiles.rates.habits(profiles.known.number(author)))


@pytest.fixture(scope="module")
def portraits():
    return authorship.portraits(essays())


@pytest.fixture(scope="module")
def model():
    return authorship.train(essays().replace({"author": {"Ada": MARKUP}}), "naive-bayes")


@pytest.mark.parametrize(
    ("author", "group", "sentence"),
    [
        ("Ada", "Punctuation", "Uses semicolons more often"),
        (
            "Ada",
            "Spelling",
            "Writes -our (“colour”) rather than -or (“color”): 100% of the time, against 0%.",
        ),
        ("Bo", "Sentence structure", "Uses the passive (“was given”) more often"),
        ("Cy", "Sentence length", "Writes long sentences"),
        ("Cy", "Function words", "more often"),
    ],
)
def test_a_portrait_has_the_habits_that_were_planted(portraits, author, group, sentence):
    table = portraits.portrait(author)
    assert table.loc[table["group"] == group, "sentence"].str.contains(sentence, regex=False).any()


def test_a_habit_is_told_once(portraits):
    told = portraits.portrait("Ada")["sentence"]
    assert told.str.contains("semicolons").sum() == 1
    rated = portraits.portrait("Ada").query("unit != ''")["sentence"]
    assert rated.str.contains("(?i)however|one word and a comma").sum() == 1


def test_a_rate_is_a_plain_count(portraits):
    frame, table = essays(), portraits.portrait("Ada")
    (row,) = table[table["sentence"].str.contains("semicolons")].itertuples()
    own = " ".join(frame.query("author == 'Ada'")["text"])
    assert (row.rate, row.others_rate) == pytest.approx((1000 * own.count(";") / len(own.split()), 0))
    marked = [one.text[a:b] for one in portraits.quotations(row.marker, "Ada") for a, b in one.spans]
    assert marked == [";"] * own.count(";")
    assert row.sentence in words(portrait_page(portraits, "Ada"))


@pytest.mark.parametrize(
    ("text", "label", "uses"),
    [
        ("Mr. Li met J. Ng, e.g. at 3.5 Elm. But why? But so.12 But\n\nBut but", "But", ["But"] * 4),
        ("It was\nnot given, and is red", "uses the passive (“was given”)", ["was\nnot given"]),
        ("é ran,\u202d \u202cand\u202c fell,\xa0or not", "puts a comma before “and” or “or”",
         [",\u202d \u202cand", ",\xa0or"]),
        ("We sat, hoping, nothing more", "goes on with a comma and an -ing form (“, leaving”)", [", hoping"]),
        ("Don’t, and I don't", "don't", ["Don’t", "don't"]),
    ],
)  # fmt: skip
def test_what_is_counted(text, label, uses):
    markers, _ = prose_markers(["\u200b.", text], ["en"])
    (marker,) = [at for at in range(len(markers)) if markers.labels[at] == label]
    assert [text[a:b] for a, b in markers.places(marker)[1]] == uses


def test_another_language_is_asked_nothing_of_english():
    markers, _ = prose_markers(["Vi bor i stan; och i en by."], ["sv"])
    labels = {markers.labels[at] for at in range(len(markers)) if len(markers.holders(at))}
    assert {"i", "och", "uses semicolons"} <= labels
    assert not any("“I”" in label or "passive" in label for label in labels)
    assert Kind.OPENING in markers.kinds


def test_the_subject_of_a_few_essays_is_no_habit():
    frame = alike()
    frame.loc[:3, "text"] += " The law was against them, and against us." * 6
    assert "against”" not in said(frame)
    with without("steadiness"):
        assert "against”" in said(frame)


def with_against(counts):
    frame, luck = alike(), random.Random(0)
    return frame.assign(
        text=frame["text"] + [" against ".join(["", *luck.sample(NOUNS, one)]) for one in counts]
    )


def test_a_few_essays_full_of_a_word_make_no_habit_of_it():
    frame = with_against([25 if row in (0, 5, 10) else 2 for row in range(36)])
    assert "against”" not in said(frame)
    with without("steadiness"):
        assert "against”" in said(frame)


def test_a_difference_must_exceed_what_documents_vary_by():
    frame = with_against([25 if row in (15, 30) else 2 for row in range(36)])
    assert "against”" not in said(frame)
    with without("design effect"):
        assert "against” less often" in said(frame)


def test_near_copies_of_one_essay_make_no_habit():
    frame = alike()
    one = essay(random.Random(1), HABITS["Ada"])
    frame.loc[frame["author"] == "Ada", "text"] = [f"{one} Draft {noun}." for noun in NOUNS[:12]]
    assert said(frame) == ""


def test_shuffled_names_have_next_to_no_habits():
    frame, found = essays(), 0
    for seed in range(4):
        rates = profiles_of(
            frame.assign(author=frame["author"].sample(frac=1, random_state=seed).values)
        ).rates
        found += sum(len(rates.habits(author)) for author in range(3))
    assert found < 6


def test_essays_of_one_size_are_neither_short_nor_long():
    frame = alike()
    frame["text"] = [text[: 1000 if name == "Ada" else 1100] for name, text in frame.to_numpy()]
    frame.loc[:1, "text"] = frame["text"].str[:900]
    assert "Length" not in set(authorship.portraits(frame).portrait("Ada")["group"])


def test_side_by_side_tells_each_rate_under_whoever_has_more(portraits):
    table = portraits.differences("Ada", "Bo")
    rated = table.query("unit != ''")
    assert set(rated["author"]) == {"Ada", "Bo"}
    assert (rated["rate"] > rated["others_rate"]).all()
    assert list(table.columns[-5:]) == ["author", "keyness", "rate", "others_rate", "unit"]
    assert "Uses semicolons more often" in portrait_page(portraits, "Ada", "Bo")


def test_signatures_and_their_command_lead_with_rates(tmp_path, capsys):
    first = authorship.signatures(essays(), "Ada").iloc[0]
    assert (first["kind"], first["holds"], first["category"]) == ("rate", True, "style")
    assert first["example"] in " ".join(essays()["text"])
    essays().to_csv(tmp_path / "essays.csv", index=False)
    assert main(["signatures", str(tmp_path / "essays.csv"), "--format", "csv"]) == 0
    assert re.search("Ada,rate,uses semicolons,.*per 1,000 words", capsys.readouterr().out)


def semicolons(model, letter):
    found = evidence.document_habits(model.case(letter)).by_suspect[MARKUP]
    return next(one for one in found if one.habit.does == "uses semicolons")


def test_an_absence_counts_only_where_uses_were_to_be_expected(model):
    luck = random.Random(2)
    short, long = (semicolons(model, essay(luck, (), size)) for size in (4, 40))
    assert (short.found, short.verdict, long.found, long.verdict) == (0, UNDECIDED, 0, NOT_SHARED)
    assert short.expected < 3 < long.expected


def test_a_count_far_beyond_the_suspects_own_is_not_called_shared(model):
    one = semicolons(model, essay(random.Random(2), ()).replace(" the ", "; the "))
    assert (one.found > 3 * one.expected, one.verdict) == (True, UNDECIDED)


def test_the_nearest_other_author_is_not_lost_among_the_rest():
    habits = {"Ada": ("A {}; a {}; a {}; so.",) * 2, "Bo": ("The {} grew; the {} fell on a {}.",), "Cy": ()}
    rates = profiles_of(essays(habits)).rates
    (own,), _ = rates.compare([essay(random.Random(2), HABITS["Ada"])], [0])
    one = next(one for one in own if one.habit.does == "uses semicolons")
    assert one.expected > one.nearest_expected > 1.5 * one.others_expected


def test_the_report_lists_what_a_letter_shares_with_each_suspect(model):
    letter = f"@pal see http://example.org/a;b {essay(random.Random(3), HABITS['Ada'])}"
    one = semicolons(model, letter)
    assert one.verdict == SHARED
    assert [letter[a:b] for _, (a, b) in one.places] == [";"] * (letter.count(";") - 1)
    table = evidence.document_habits(model.case(letter)).table()
    assert (table.query("verdict == 'shared'")["suspect"] == MARKUP).mean() > 0.5
    report = case_report(model.case(letter))
    own, _, others = words(report).partition("The habits of Bo")
    assert re.search(f"The habits of {re.escape(MARKUP)}.* Shared\\..*semicolons.*Questioned.*Known", own)
    assert re.search("Not shared\\..*passive.*Not found", others)
    assert "<script" not in report


def test_a_text_in_another_language_misses_no_habit(model):
    letter = "Jag vet inte när vi ska åka hem till Lund, men det blir nog efter att mötet är slut. " * 6
    assert not model.rates.is_document(letter)
    assert model.rates.is_document(essays()["text"][0])


def test_messages_have_no_rates(sample_corpus, sample_model, sample_questions):
    found = authorship.portraits(sample_corpus)
    assert not found.mostly_documents
    assert not set(found.portrait(found.opening)["group"]) & set(sentences.DOCUMENT_STYLE)
    assert evidence.document_habits(sample_model.case(sample_questions["text"][0])) is None
