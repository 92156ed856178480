import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from authorship.features import patterns as module
from authorship.features.encoded import Encoded
from authorship.features.patterns import FlexiblePatterns

EXAMPLES_6_TO_8 = [
    "half of the things I have seen",
    "the friends I have had for years",
    "in the neighborhood I grew up in",
]


def fit(texts, **settings):
    return FlexiblePatterns(**settings).fit(Encoded.of(texts), np.zeros(len(texts), int))


def columns(features):
    return {features.name(column, "CW"): column for column in range(len(features))}


def weights(features, text):
    row = features.transform(Encoded.of([text]))
    return {features.name(column, "CW"): value for column, value in zip(row.columns, row.values, strict=True)}


@pytest.fixture(scope="module")
def example_1():
    return fit(["the top of the hill", "at the end of the day", *["great good"] * 10])


@pytest.mark.parametrize(
    ("text", "weight", "found"),
    [
        ("Go to the house of the rising sun", 1, ["the house of the"]),
        ("The great king of the ring", 1 / 2, ["The", "of", "the"]),
        ("The good king of Spain", 1 / 3, ["The", "of"]),
        ("King of Spain", 0, []),
    ],
)
def test_examples_2_to_4(example_1, text, weight, found):
    assert weights(example_1, text).get("the CW of the", 0) == pytest.approx(weight)
    assert [text[a:b] for a, b in example_1.locate(columns(example_1)["the CW of the"], text)] == found


def test_examples_5_to_9():
    features = fit(EXAMPLES_6_TO_8, min_count=3)
    for text in ["the way I treated her", *EXAMPLES_6_TO_8]:
        assert weights(features, text)["the CW I"] == 1


def test_partial_matches_can_be_left_out():
    features = fit(EXAMPLES_6_TO_8, min_count=3, partial_matches=False)
    assert "the CW I" not in weights(features, "the I")
    assert weights(fit(EXAMPLES_6_TO_8, min_count=3), "the I")["the CW I"] == 0.5


def test_only_the_most_used_patterns_match_partly(monkeypatch):
    monkeypatch.setattr(module, "MOST_PARTIAL", 1)
    features = fit(["a p b", "q a r b", "s a t b u", "c v d", "w c x d y"])
    assert weights(features, "a b c d") == {"a CW b": 0.5}
    assert weights(features, "c z d")["c CW d"] == 1


def test_a_typed_ellipsis_is_told_from_a_slot():
    features = fit(["so a …", "so b …"])
    assert "so … “…”" in [features.name(column) for column in range(len(features))]


def brute_extract(words, is_fixed):
    for first, last in combinations(range(len(words)), 2):
        fixed = [at for at in range(first, last + 1) if is_fixed(words[at])]
        gaps = np.diff(fixed)
        if fixed[:1] + fixed[-1:] == [first, last] and len(fixed) <= 6 and 1 < gaps.max() <= 11:
            rest = (f"{'CW ' * int(gap > 1)}{words[at]}" for gap, at in zip(gaps, fixed[1:], strict=True))
            yield first, last, " ".join([words[first], *rest])


def brute_match(pattern, words, common):
    if not pattern or not words:
        return not pattern
    if pattern[0] != "CW":
        return pattern[0] == words[0] and brute_match(pattern[1:], words[1:], common)
    return any(
        not common & set(words[:n]) and brute_match(pattern[1:], words[n:], common) for n in range(1, 11)
    )


def brute_weight(pattern, words, common):
    if any(brute_match(pattern, words[at:], common) for at in range(len(words))):
        return 1
    fixed = [word for word in pattern if word != "CW"]
    for size in range(len(fixed), 1, -1):
        for chosen in combinations(fixed, size):
            rest = iter(words)
            if all(word in rest for word in chosen):
                return 0.5 * size / len(fixed)
    return 0


@pytest.mark.parametrize("seed", range(6))
def test_extraction_and_matching_equal_brute_force(seed, monkeypatch):
    share = 0.04  # High enough for some words of a small corpus to serve both ways.
    monkeypatch.setattr(module, "CONTENT_SHARE", share)
    luck = random.Random(seed)
    stock, odds = [f"w{n}" for n in range(60)], [1 / (n + 1) for n in range(60)]
    texts = [" ".join(luck.choices(stock, odds, k=luck.randint(0, 18))) for _ in range(40)]
    split = [["⟨start⟩", *text.split(), "⟨end⟩"] for text in texts]
    expected = set()
    for own in (split[0::2], split[1::2]):
        counts, uses = Counter(word for words in own for word in words), Counter()
        frequent = {word for word in counts if counts[word] >= 3}
        only_frequent = {word for word in frequent if counts[word] >= share * counts.total()}
        for words in own:
            found = {
                use for fixed in (frequent, only_frequent) for use in brute_extract(words, fixed.__contains__)
            }
            uses.update(pattern for _, _, pattern in found)
        expected |= {pattern for pattern in uses if uses[pattern] >= 3}
    features = FlexiblePatterns(3).fit(Encoded.of(texts), np.arange(40) % 2)
    assert set(columns(features)) == expected
    assert len(expected) > 5

    counts = Counter(word for words in split for word in words)
    common = {word for word in counts if counts[word] >= max(10, share * counts.total())}
    for text, words in zip(texts, split, strict=True):
        brute = {pattern: brute_weight(pattern.split(), words, common) for pattern in expected}
        assert weights(features, text) == pytest.approx({name: w for name, w in brute.items() if w})


def test_a_word_that_is_both_fixed_and_a_filler_matches_once_from_each_start():
    features = fit([f"! a{n} ! b{n} ! c{n} ! d{n} ! e{n} !" for n in range(2)])
    features = replace(
        features, vocabulary=replace(features.vocabulary, common=features.vocabulary.common & False)
    )
    found = features.occurrences(Encoded.of(["! " * 5000]))
    assert np.count_nonzero(found.columns == columns(features)["! CW " * 5 + "!"]) == 4990
