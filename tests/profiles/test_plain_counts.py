"""Every kind of sentence against a count made from its words alone. The hard cases are model-written."""

import random

import pandas as pd
import pyarrow as pa
import pytest

import authorship
from authorship.profiles import sentences
from authorship.profiles.traits import TRAITS, unlinked
from benchmarks import plain_counts
from benchmarks.plain_counts import PlainCounts
from tests.profiles.test_style_signatures import SWEDISH, written

HARD = [
    "@bo: see you at 9:30, or 1,000 years later",
    "http://example.org/a;b:c?d=E&f école is out. @bo",
    "day 3 of #100days and we are #1",
    "#2024",
    "nice one (@bo)",
    "nice one (http://example.org) ;)",
    "'HELLO' said NASA's man",
    "OK so i, for one, think (i think) it is i.",
    "that is, i.e. the i-Phone w/i reach",
    "My iPhone Is Very Old",
    "Four  Words With Capitals here",
    "so. then... and e.g. this",
    "well then :D",
    "well then :-P",
    "gate 12",
    "love it ❤️",
    "good 👍🏽 @bo",
    "night!xx",
    "see the box",
    "what?! no way..",
    "and so…",
    "今天很好。你呢？好，再见！",
    "one - two -- three-four – five",
    "it’s “fine” & it's not",
    "wait , what ?",
    "yes,but U.S.A and so...on",
    "first\n\nsecond",
    "trailing line\n",
    ":Done :P :( :) :-(",
    "I DONT know, cantor",
    "SOOO good, brrr",
    ".@bo hello.",
    "\u00a0soft start\u00a0",
    "",
]


def test_each_trait_has_a_plain_count():
    assert {trait.words for trait in TRAITS} == set(plain_counts.TRAITS)


@pytest.mark.parametrize("trait", TRAITS, ids=lambda trait: trait.words)
def test_a_trait_is_in_the_messages_that_a_plain_count_finds(trait, sample_corpus):
    texts = [unlinked(text) for text in [*HARD, *sample_corpus.messages["text"][::10]]]
    expected = [row for row, text in enumerate(texts) if plain_counts.TRAITS[trait.words](text)]
    assert expected
    assert trait.rows(pa.array(texts)).tolist() == expected


def checked(corpus):
    table = pd.DataFrame(PlainCounts(authorship.clean(corpus).messages).check(authorship.portraits(corpus)))
    assert table[~table["agrees"]].to_dict("records") == []
    return table


def test_the_samples_sentences_and_signatures_count_what_they_say(sample_corpus):
    groups = {*sentences.STYLE, sentences.TOPICS, sentences.SIGNATURES, sentences.LINKS}
    assert set(checked(sample_corpus)["group"]) >= groups


def test_hard_cases_count_what_they_say():
    luck, frame = random.Random(0), written()
    habits = {
        "a1": ["lunch @ Ely", "mail ann@example.org", "at 5 pm", "this pm"],
        "a2": ["a/b", "on 1/2/2024", "so>>>far", "up >> down"],
        "a3": ["Y’ALL", "y'all", "#y'all", "y'allow"],
        "a4": ["cheers NAME mate!", "Cheers NAME mate!!", "cheers to the NAME mate !", "ok!"],
        "a8": ["cheers, Ann mate!", "cheers mate!", "mate! cheers"],
        "a5": ["🎉", "🎉🎉!", "🇸🇪", "(🎉)"],
    }
    added = [luck.choice(habits.get(name, HARD if name == "a6" else [""])) for name in frame["author"]]
    added = [text.replace("NAME", f"n{row}") for row, text in enumerate(added)]
    hours = [3 if name == "a7" else luck.choice([0, 9, 15, 21]) for name in frame["author"]]
    times = pd.date_range("2024-01-01", periods=len(frame), tz="UTC") + pd.to_timedelta(hours, "h")
    table = checked(authorship.Corpus.from_frame(frame.assign(text=frame["text"] + " " + added, time=times)))
    said = " ".join(table["sentence"])
    for words in (
        "“@” other than in a mention",
        "“pm”",
        "“/”",
        "“>>",
        "“y'all”",
        "cheers … mate",
        "emoji",
        "6 am",
    ):
        assert words in said
    assert table.set_index("sentence").loc["Also writes Swedish.", "said"][0] == len(SWEDISH)
