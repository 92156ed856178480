"""Edits hold for files that are added later, and for rows that are taken back."""

import pandas as pd
import pytest

from authorship.corpus import reasons
from authorship.corpus.edits import Exclude, RemoveRepeated, TakeBack
from authorship.corpus.reading import ReadOptions, read
from authorship.text.repeats import most_repeated
from authorship.workspace import versions
from authorship.workspace.workspace import Workspace


@pytest.fixture
def place(tmp_path):
    return Workspace(tmp_path / "workspace")


@pytest.fixture
def corpus_of(tmp_path):
    def made(rows, **options):
        pd.DataFrame(rows, columns=["author", "text", "time"]).to_csv(tmp_path / "a.csv", index=False)
        return read(tmp_path / "a.csv", options=ReadOptions(**options))

    return made


def edited(place, id, edit):
    return versions.edit(place, place.corpora.get(id), "An edit", edit)


def test_rows_taken_back_obey_the_other_edits(place, corpus_of):
    rows = [
        (name, f"in {year}, by {name}", f"{year}-01-01") for name in ("ada", "bo") for year in (2020, 2024)
    ]
    id = edited(place, place.add_corpus(corpus_of(rows, since="2024"), "c"), Exclude(("bo",)))
    id = edited(place, id, TakeBack(reasons.OUTSIDE_DATES, ("a.csv",)))
    assert sorted(place.corpus(id).messages["text"]) == ["in 2020, by ada", "in 2024, by ada"]


@pytest.mark.parametrize(
    ("stamped", "where"),
    [
        ("{text}\nLähetetty laitteesta {n}", "line"),
        ("[Uutiskirje nro {n}] {text}", "opening"),
        ("{text}来自我的信鸽客户端", "ending"),
        ("{text} (lue lisää: https://example.org/{n})", "ending"),
    ],
)
def test_what_is_repeated_is_listed_and_cut_from_later_files_too(stamped, where, place, corpus_of):
    texts = ["Tee on valmista.", "Kuka vei avaimen?", "Nyt sataa!", "Huomenna sitten…"]
    rows = [("ada", stamped.format(text=text, n=n), "") for n, text in enumerate(texts)]
    first = corpus_of(rows[:3])
    ((found, wording, count),) = most_repeated(first.messages["text"]).itertuples(index=False)
    assert (found, count) == (where, 3)
    id = edited(place, place.add_corpus(first, "c"), RemoveRepeated(found, wording))
    after = place.corpus(versions.add_files(place, place.corpora.get(id), corpus_of(rows[3:]), "More"))
    assert after.messages["text"].tolist() == texts
    assert after.changed["verbatim"].tolist() == [row[1] for row in rows]


def test_messages_with_a_wording_are_left_out_and_can_be_taken_back(place, corpus_of):
    corpus = corpus_of([("ada", "Viesti poistettu", ""), ("bo", "Viesti poistettu vahingossa", "")])
    id = edited(place, place.add_corpus(corpus, "c"), RemoveRepeated("line", "Viesti poistettu", True))
    assert place.corpus(id).authors == ["bo"]
    assert place.corpus(edited(place, id, TakeBack(reasons.REPEATED, ("a.csv",)))).authors == ["ada", "bo"]


def test_no_cut_turns_a_retweet_into_own_words(corpus_of):
    corpus = corpus_of([("ada", "RT @kaupunki: Silta on suljettu", "")])
    assert RemoveRepeated("opening", "RT @kaupunki:")(corpus).messages.equals(corpus.messages)
