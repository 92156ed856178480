import pandas as pd
import pytest

import authorship
from authorship.profiles.known import KnownTexts
from authorship.profiles.phrases import PhraseFinder

TEXTS = {
    "Ada": ["i'm late and I don't care", "so i'm told... by o'brien"],
    "Bo": ["i’m here, don’t shout", "he said “well—maybe”… later"],
    "Cy": ["Don was 'don' to them", 'he said "well-maybe" at the café'],
}


def found(phrase, **options):
    known = KnownTexts(
        [text for own in TEXTS.values() for text in own], [name for name in TEXTS for _ in "12"]
    )
    return PhraseFinder(known).find(phrase, **options)


@pytest.mark.parametrize("phrase", ["i'm", "i’m", "Iʼm"])
def test_every_apostrophe_is_found_with_who_uses_which(phrase):
    assert found(phrase).forms().values.tolist() == [["i'm", 2, ["Ada"]], ["i’m", 1, ["Bo"]]]
    assert found(phrase).users()["forms"].tolist() == ["i'm (2)", "i’m [curly] (1)"]


@pytest.mark.parametrize(
    ("phrase", "written"),
    [
        ("don", ["Don", "don"]),
        ("brien", []),
        ("t", []),
        ('"well-maybe"', ["“well—maybe”", '"well-maybe"']),
        ("…", ["...", "…"]),
        ("...", ["...", "…"]),
        ("cafe\u0301", ["café"]),
    ],
)
def test_whole_words_and_typographic_forms(phrase, written):
    assert found(phrase).written == written


def test_part_of_a_word_is_found_on_request():
    assert len(found("don", whole_words=False).written) == 4


def test_a_corpus_is_searched_in_one_call():
    frame = pd.DataFrame(
        [(name, text) for name, own in TEXTS.items() for text in own], columns=["author", "text"]
    )
    uses = authorship.find_phrase(authorship.Corpus.from_frame(frame), "don't")
    assert uses.users()["author"].tolist() == ["Ada", "Bo"]
    assert uses.concordance("Bo")["spans"].tolist() == [[(10, 15)]]
    assert authorship.find_phrase(authorship.Corpus.from_frame(frame), "absent").forms().empty
