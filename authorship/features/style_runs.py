"""Runs of words, spaces and signs with the content words masked, as the `style` method masks them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from authorship.arrays import Hashes, Ints, ranges, starts_of
from authorship.features.encoded import Encoded, Spellings, rows_by_author
from authorship.features.family import Family, Occurrences
from authorship.features.ngrams import Ngrams, frequent_ngrams
from authorship.text.distortion import distorted
from authorship.text.ngrams import Lexicon
from authorship.text.symbols import IDEOGRAPH, LOWER, Symbols, characters, kinds_of, words

LONGEST_RUN = 7
"""Four words and the spaces between them."""

MOST_USERS = 8
"""A run that more authors repeat is nobody's signature, in the whole corpus or without a fold of it."""


class Tokens(NamedTuple):
    """Token `i` is `characters[first[i]:first[i + 1]]` of the texts that it was cut from."""

    symbols: Symbols
    first: Ints


def tokens(chars: Symbols, grouped: Symbols) -> Tokens:
    """The words of `grouped`, which is `words(chars)`, and each space and sign by itself.

    >>> text = "don't  go!!"
    >>> found = tokens(chars := characters([text]), words(chars)).symbols
    >>> [text[begin:end] for begin, end in zip(found.begins, found.ends)]
    ['', "don't", ' ', ' ', 'go', '!', '!', '']
    """
    lettered, firsts = _lettered(chars, grouped)
    sizes = (grouped.ends - grouped.begins)[lettered]
    values, opens = chars.values.copy(), np.ones(len(chars.values), bool)
    values[firsts] = grouped.values[lettered]
    opens[ranges(firsts + 1, firsts + sizes)] = False
    first = np.flatnonzero(opens)
    bounds = np.append(first, len(opens))
    starts = np.searchsorted(first, chars.starts)
    return Tokens(Symbols(values[first], starts, chars.begins[first], chars.ends[bounds[1:] - 1]), bounds)


def _lettered(chars: Symbols, grouped: Symbols) -> tuple[Ints, Ints]:
    """The words that are of letters or digits, and where each begins in `chars`."""
    firsts = np.repeat(chars.starts[:-1] + 1, np.diff(grouped.starts)) + grouped.begins
    kinds = kinds_of(chars)[firsts]
    lettered = np.flatnonzero((kinds >= LOWER) & (kinds <= IDEOGRAPH) & (grouped.begins < grouped.ends))
    return lettered, firsts[lettered]


def _masked_tokens(texts: Encoded, function_words: Hashes) -> tuple[Tokens, Hashes]:
    """The tokens with their spans in `texts`, and the characters that spell them."""
    chars, lower = texts.characters, texts.lower_words
    lettered, _ = _lettered(chars, lower)
    content = np.zeros(len(lower.values), bool)
    content[lettered] = ~pd.Index(lower.values[lettered]).isin(function_words)
    shapes, kept = distorted(chars, lower, content)
    masked = characters(shapes)
    found, first = tokens(masked, words(masked))
    whole = np.append(kept, len(chars.values))[first]
    symbols = Symbols(found.values, found.starts, chars.begins[whole[:-1]], chars.ends[whole[1:] - 1])
    return Tokens(symbols, first), masked.values


@dataclass(frozen=True)
class StyleNgrams(Ngrams):
    function_words: Hashes

    def symbols(self, texts: Encoded) -> Symbols:
        return _masked_tokens(texts, self.function_words)[0].symbols


@dataclass(frozen=True)
class StyleRuns(Family):
    """The runs of 1 to 7 tokens that some author uses `min_count` times, and few others do.

    >>> texts = Encoded.of(["Soon..", "Later.."])
    >>> found = StyleRuns(2).fit(texts, np.array([0, 0]))
    >>> column = [found.name(at) for at in range(len(found))].index("Xx..⟨end⟩")
    >>> found.locate(column, "@ada Tomorrow..")
    [(5, 15)]
    """

    name = "style"
    paper_counts = (2, 2, 2, 2, 2)

    function_words: Hashes = field(default_factory=lambda: np.zeros(0, np.uint64))
    """The words left unmasked."""

    def fit(self, texts: Encoded, authors: Ints) -> StyleNgrams:
        return self._choose(*_masked_tokens(texts, self.function_words), authors)

    def fit_and_find(self, texts: Encoded, authors: Ints) -> tuple[StyleNgrams, Occurrences]:
        masked, codes = _masked_tokens(texts, self.function_words)
        features = self._choose(masked, codes, authors)
        return features, features.occurrences_in(masked.symbols)

    def _choose(self, masked: Tokens, codes: Hashes, authors: Ints) -> StyleNgrams:
        symbols, places = masked
        min_count = self.min_count or self.paper_count(authors)
        found = [
            frequent_ngrams(symbols, rows, 1, LONGEST_RUN, min_count) for rows in rows_by_author(authors)
        ]
        keys, _, first, last = (np.concatenate(part) for part in zip(*found, strict=True))
        keys, examples, users = np.unique(keys, return_index=True, return_counts=True)
        keys, examples = keys[users <= MOST_USERS], examples[users <= MOST_USERS]
        begins, ends = places[first[examples]], places[last[examples] + 1]
        spelt = codes[ranges(begins, ends)].astype("<u4").tobytes().decode("utf-32-le")
        spellings = Spellings(spelt, starts_of(ends - begins))
        return StyleNgrams(False, Lexicon(keys, LONGEST_RUN), spellings, self.function_words)
