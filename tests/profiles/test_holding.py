import random

import pandas as pd
import pytest

import authorship
from authorship.profiles.forms import in_brackets
from authorship.profiles.habits import Habits
from authorship.profiles.index import Profiles


def chatter(authors=12, size=40):
    """Messages without any habit, one a day."""
    luck = random.Random(0)
    stock = ["".join(luck.choices("bcdfjklmqrstvxz", k=5)) for _ in range(400)]
    rows = [
        (
            f"a{author}",
            " ".join(luck.choices(stock, k=8)),
            pd.Timestamp("2024-01-01 12:00Z") + pd.Timedelta(days=n),
        )
        for author in range(authors)
        for n in range(size)
    ]
    return pd.DataFrame(rows, columns=["author", "text", "time"])


def planted(words, **sizes):
    frame = chatter(**sizes)
    for row, word in enumerate(words):
        first, *rest = frame.loc[row, "text"].split()
        frame.loc[row, "text"] = " ".join([first, word, *rest])
    return frame


def holding(frame):
    table = Profiles(frame["text"], frame["author"], times=frame["time"]).signatures()
    return table[table["holds"]]


def test_chance_gives_signatures_but_none_that_holds():
    table = authorship.signatures(authorship.Corpus.from_frame(chatter()))
    assert list(table)[:6] == ["author", "kind", "feature", "share", "holds", "example"]
    assert len(table) > 50
    assert not table["holds"].any()


def test_a_piece_that_is_always_one_word_is_shown_as_that_word():
    (found,) = holding(planted(["#Guelph"] * 10)).itertuples()
    assert (found.author, found.occasions, found.example) == ("a0", 10, "#Guelph")
    assert in_brackets(found.forms).strip("␣") == "#Guelph"


def test_the_bold_letters_are_those_in_every_message_counted():
    words = ["#Nepal"] * 6 + ["Nepali", "Nepartak"]
    (found,) = holding(planted(words)).itertuples()
    assert (found.texts, in_brackets(found.forms)) == (8, "#[Nepa]l, [Nepa]li, [Nepa]rtak")
    portraits = authorship.portraits(authorship.Corpus.from_frame(planted(words)))
    assert portraits.signatures("a0")["sentence"].tolist() == ["Often writes “Nepa”."]
    (found,) = holding(planted(["#Nepal"] * 6 + ["Nepali"] * 2)).itertuples()
    assert (found.texts, in_brackets(found.forms)) == (8, "#[Nepal], [Nepal]i")


def test_a_piece_of_several_words_is_shown_inside_them():
    (found,) = holding(planted(["gonnay"] * 4 + ["wonnae"] * 3 + ["Donnai"] * 3)).itertuples()
    assert (found.feature, found.example) == ("onna", "gonnay")
    assert in_brackets(found.forms) == "g[onna]y, w[onna]e, D[onna]i"


def test_one_days_burst_is_one_occasion():
    frame = planted(["#Guelph"] * 10)
    frame.loc[:9, "time"] = frame.loc[0, "time"] + pd.to_timedelta(range(10), "min")
    assert holding(frame).empty
    portrait = authorship.portraits(authorship.Corpus.from_frame(frame)).portrait("a0")
    assert not portrait["sentence"].str.contains("Guelph").any()


def test_near_copies_are_one_occasion_also_in_the_evidence():
    frame = chatter()
    frame.loc[:9, "text"] = [f"we are all going up to #Guelph again with {name}" for name in "ABCDEFGHIJ"]
    assert holding(frame).empty
    matched = Habits(frame["text"], frame["author"]).matched("in #Guelph now", "a0")
    assert matched["signature"].all()
    assert matched["holds"].tolist() == [False]


def test_the_evidence_reads_as_the_index_does():
    frame = planted(["#Guelph"] * 10)
    (habit,) = Habits(frame["text"], frame["author"]).matched("(Guelph)", "a0").itertuples()
    assert (habit.holds, in_brackets(habit.forms)) == (True, "#Guelph")


def test_fewer_authors_need_more_occasions():
    assert holding(planted(["#Guelph"] * 10, authors=2)).empty
    assert len(holding(planted(["#Guelph"] * 20, authors=2))) == 1


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_names_leave_nothing(sample_corpus, seed):
    messages = authorship.clean(sample_corpus).messages
    names = messages["author"].sample(frac=1, random_state=seed).to_numpy()
    assert holding(messages.assign(author=names)).empty
