"""Which flexible patterns a linguist would quote: `thanks for the … !` sooner than `: … ⟨end⟩`."""

from collections.abc import Sequence

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.features.function_words import stop_list
from authorship.features.patterns import Patterns
from authorship.profiles.contrast import FEWEST_USES
from authorship.profiles.known import LEAST_KEYNESS
from authorship.profiles.topic import StyleWords
from authorship.text.ngrams import NONE

_BY_WORDS = np.array([0, 0.5, 1])
"""The weight of a pattern with no word, with one, and with more."""

_WITH_TOPIC = 0.5
"""A pattern with a content word, such as `Energy … URL`, may only say what the author writes about."""


def is_word(token: str, codes: Sequence[str]) -> bool:
    """A sign, a tag or a stray letter, such as that of ":P", is none. `codes` are the main languages.

    >>> [is_word(token, ["en"]) for token in ("don't", "I", "P", "!!", "好")]
    [True, True, False, False, True]
    """
    if len(token) == 1 and token.isascii():
        return token.isalpha() and any(token.lower() in stop_list(code) for code in codes)
    return token[0].isalpha()


def is_slight(texts: Ints, keyness: Floats) -> Bools:
    """Whether patterns are in too few of the author's texts, or too near the others' share, to lead."""
    return (texts < FEWEST_USES) | (keyness < LEAST_KEYNESS)


def quotable_first(
    patterns: Patterns, columns: Ints, texts: Ints, keyness: Floats, codes: Sequence[str]
) -> Floats:
    """A merit for each of some patterns: those with a word, then those without, then the slight ones."""
    weights = _quotability(patterns, columns, codes)
    tiers = np.where(is_slight(texts, keyness), 0, 2) + (weights > 0)
    merits: Floats = tiers * (keyness.max(initial=0) + 1) + keyness * np.where(weights > 0, weights, 1)
    return merits


def _quotability(patterns: Patterns, columns: Ints, codes: Sequence[str]) -> Floats:
    """A weight from 0 to 1 for each of some patterns. It is 0 only for one without a word."""
    steps, style = patterns.steps[columns], StyleWords(codes)
    words, topics = np.zeros((2, len(patterns.vocabulary.common)), bool)
    numbers = np.where(steps == NONE, NONE, steps >> 1)
    for number in np.unique(numbers[numbers != NONE]).tolist():
        token = patterns.vocabulary.spellings[number]
        words[number] = is_word(token, codes)
        topics[number] = words[number] and not style.is_style(token)
    weights: Floats = _BY_WORDS[np.minimum(words[numbers].sum(axis=1), len(_BY_WORDS) - 1)]
    return weights * np.where(topics[numbers].any(axis=1), _WITH_TOPIC, 1)
