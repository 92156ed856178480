"""Signatures of style, and the sorting of all signatures. The messages are model-written."""

import random

import pandas as pd
import pytest

import authorship
from authorship.attribution import evidence
from authorship.charts import habit_evidence
from authorship.charts.portrait import portrait_page
from authorship.profiles.describing import in_plain_words
from authorship.profiles.habits import Habits
from authorship.profiles.index import Profiles
from authorship.text.masking import END, START, TAGS

OPENINGS = ["I think that the", "you have the", "what about this", "they are not like the", "Fine day for a"]
SWEDISH = [
    "Jag vet inte när vi ska åka hem i morgon",
    "Det är så skönt att vara ute i skogen",
    "Vi ses på torget i kväll om du vill",
    "Hon köpte bröd och mjölk i affären igår",
    "Varför är det alltid så kallt i köket",
    "Tåget går inte förrän klockan åtta i dag",
    "Han har bott i Göteborg sedan förra året",
    "Kan du hjälpa mig att städa i källaren",
    "Barnen leker i trädgården och jag läser",
    "Vad ska ni göra i sommar när skolan är slut",
    "Nu är det äntligen helg och jag är i stugan",
    "Jag längtar till våren och värmen i solen",
]


def written(authors=12, size=40):
    """`a0` has a habit of each category: ten messages each, and twelve in Swedish."""
    luck = random.Random(0)
    stock = ["".join(luck.choices("bcdfgklmprstv", k=2)) + luck.choice("aeiou") + "nd" for _ in range(900)]

    def line():
        phrases = (f"{luck.choice(['and', 'or', 'of', 'to', 'by'])} {word}" for word in luck.sample(stock, 2))
        return f"{luck.choice(OPENINGS)} {luck.choice(stock)} {' '.join(phrases)}"

    own = [f"{line()}.." for _ in range(10)]
    own += [f"Picture for sale: {line()} {line()} http://example.org/{n}" for n in range(10)]
    own += [f"{line()} at Guelph with {luck.choice(stock)}" for _ in range(10)]
    rows = [("a0", text) for text in [*own, *SWEDISH]]
    endings = ["", ".", "...", " at Home with us", " http://example.org"]
    rows += [(f"a{n}", line() + luck.choice(endings)) for n in range(1, authors) for _ in range(size)]
    return pd.DataFrame(rows, columns=["author", "text"])


@pytest.fixture(scope="module")
def frame():
    return written()


@pytest.fixture(scope="module")
def holding(frame):
    return authorship.signatures(frame, "a0").query("holds")


def test_a_habit_that_follows_any_word_is_found_and_described(holding):
    first = holding.iloc[0]
    assert (first["kind"], first["category"], first["texts"]) == ("style", "style", 10)
    assert first["feature"].endswith("x..⟨end⟩")
    assert first["description"].endswith("a lower-case word, then two dots")
    assert first["example"].endswith("nd..")


def test_they_are_listed_by_what_they_rest_on(holding):
    assert holding["category"].unique().tolist() == ["style", "template", "subject", "other language"]
    examples = holding.groupby("category")["example"].agg(" ".join)
    assert "sale" in examples["template"]
    assert "Guelph" in examples["subject"]
    assert any(examples["other language"] in text for text in SWEDISH)


def test_the_masked_signature_is_found_in_new_words(frame):
    (habit,) = Habits(frame["text"], frame["author"]).matched("tea and crumpets..", "a0").itertuples()
    assert (habit.kind, habit.holds) == ("style", True)
    profiles = Profiles(frame["text"], frame["author"])
    column = profiles.signatures("a0")["column"][0]
    assert profiles.concordance("style", column)["row"].tolist() == list(range(10))


def test_another_language_is_a_line_of_its_own_and_no_english_habit(frame):
    portrait = authorship.portraits(frame).portrait("a0")
    (line,) = portrait[portrait["group"] == "Languages"].itertuples()
    assert (line.sentence, line.texts, line.others_texts) == ("Also writes Swedish.", 12, 0)
    assert not portrait["sentence"].str.contains("“i”|“I”|“är”|“och”").any()


def test_a_small_i_is_counted_among_the_english_messages(frame):
    small = frame.assign(text=frame["text"].mask(frame.index < 30, frame["text"] + " so i am"))
    portrait = authorship.portraits(small).portrait("a0").set_index("sentence")
    row = portrait.loc["Always writes “i” for “I” (in messages in English)."]
    assert (row["texts"], row["out_of"]) == (30, 30)


def test_a_trait_that_a_third_share_comes_last(frame):
    many = frame["author"].isin(["a1", "a2", "a3", "a4"])
    texts = frame["text"].mask(many, "Well, " + frame["text"])
    texts = texts.mask((frame["author"] == "a1") & (frame.index % 4 == 0), texts + " & so on")
    portraits = authorship.portraits(frame.assign(text=texts))
    portrait = portraits.portrait("a1").set_index("sentence")
    assert portrait.loc["Always uses commas.", "shared"]
    assert not portrait.loc["Often writes “&”.", "shared"]
    assert portrait["shared"].is_monotonic_increasing
    page = portrait_page(portraits, "a1")
    assert page.index("writes “&amp;”") < page.index("Shared with many") < page.index("uses commas")


def test_the_evidence_leads_with_style_and_leaves_out_chance(frame):
    texts = frame["text"].mask(frame.index.isin([10, 11]), frame["text"] + " Zebulon")
    texts = texts.mask(frame.index.isin([12, 13, 14]), texts + " at Guelph with him")
    model = authorship.train(frame.assign(text=texts))
    case = model.case("I think that the Zebulon at Guelph with tea and crumpets..")
    found = evidence.habits(case)
    assert found["category"].tolist() == ["style", "subject"]
    assert found["texts"].tolist() == [10, 13]
    assert not model.habits.matched(case.questioned.texts[0], case.candidate)["holds"].all()
    shown = habit_evidence.habits(case, found)
    assert shown.index("two dots") < shown.index("Subjects and names") < shown.index("Guelph with</b>")


def test_a_pattern_in_the_evidence_must_pass_the_correction_for_the_many_tried(frame):
    rows = [0, 1, 2, 3, 4, 50, 100, 150]
    texts = frame["text"].mask(
        frame.index.isin(rows), "so " + frame.index.astype(str) + "q whether " + frame["text"]
    )
    habits = Habits(texts, frame["author"])
    assert habits.matched("so Far Off whether", "a0")["feature"].tolist() == ["⟨start⟩ so … whether"]
    assert habits.matched("so Far Off whether", "a0", chance=False).empty


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (".!", ""),
        (f"{START}{TAGS['URL']}\n", "opens with a link, then a new line"),
        (f" #xXx{END}", "ends with a hashtag shaped like “#xXx”"),
        ("x !", "types a lower-case word, a space, then an exclamation mark"),
        ("XX_XX", "types a word in capitals, “_”, then a word in capitals"),
        ("next x", "types “next”, then a lower-case word"),
        (f"{START}!!!{END}", "sends just three exclamation marks"),
        ("x, x, x,", ""),
    ],
)
def test_descriptions(run, words):
    assert in_plain_words(run) == words
