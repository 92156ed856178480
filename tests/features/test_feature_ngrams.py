import random
from collections import Counter

import numpy as np
import pytest

from authorship.errors import SettingError
from authorship.features.encoded import Encoded
from authorship.features.ngrams import CharacterNgrams, WordNgrams
from authorship.features.patterns import FlexiblePatterns


def names_in(features, text):
    return {features.name(column) for column in features.transform(Encoded.of([text])).columns}


def fit(family, *texts):
    return family.fit(Encoded.of(texts), np.zeros(len(texts), int))


def test_a_misspelling_shares_two_four_grams():
    assert names_in(fit(CharacterNgrams(1), "a Britney b"), "x Brittney, y") == {" Bri", "Brit", "tney"}


@pytest.mark.parametrize("seed", range(5))
def test_word_ngrams_equal_brute_force(seed):
    luck = random.Random(seed)
    texts = [" ".join(luck.choices(["a", "A", "bee", "?!"], k=luck.randint(0, 9))) for _ in range(40)]
    authors = np.arange(40) % 3

    def ngrams(text):
        words = ["⟨start⟩", *text.split(), "⟨end⟩"]
        return [" ".join(words[at : at + n]) for n in range(2, 6) for at in range(len(words) - n + 1)]

    uses = Counter(
        (author, gram) for author, text in zip(authors, texts, strict=True) for gram in ngrams(text)
    )
    kept = {gram for (_, gram), count in uses.items() if count >= 3}
    features = WordNgrams(3).fit(Encoded.of(texts), authors)
    assert len(features) == len(kept)
    for text in texts:
        assert names_in(features, text) == kept & set(ngrams(text))


def test_spans_lie_in_the_original_text():
    features = fit(WordNgrams(), "so @a won 12 ok", "@bb won 7 times")
    column = [features.name(column) for column in range(len(features))].index("REF won NUM")
    text = "😀\r\n@somebody   won 1,000 again"
    assert [text[a:b] for a, b in features.locate(column, text)] == ["@somebody   won 1,000"]
    assert features.locate(column, "REF won NUM") == []


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (3, [2, 2, 2]),
        (45, [2, 2, 2]),
        (90, [2, 2, 3]),
        (180, [4, 2, 7]),
        (450, [10, 3, 7]),
        (9000, [20, 5, 8]),
    ],
)
def test_thresholds_follow_the_paper(size, expected):
    authors = np.arange(3 * size) % 3
    assert [
        family().paper_count(authors) for family in (CharacterNgrams, WordNgrams, FlexiblePatterns)
    ] == expected


def test_a_threshold_below_one_is_refused():
    with pytest.raises(SettingError, match="1 or more"):
        WordNgrams(0)
