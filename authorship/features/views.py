"""The n-grams of one stream of symbols, numbered once and then counted for any fold."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints, kernel
from authorship.text.ngrams import NONE, Lexicon, number_ngrams
from authorship.text.spans import spread
from authorship.text.symbols import Symbols


@dataclass(frozen=True)
class View:
    """Some texts, as n-gram numbers of one lexicon."""

    lexicon: Lexicon
    numbers: Ints
    """Positions × lengths, as `Lexicon.find` gives them."""
    starts: Ints
    distinct: Ints
    distinct_starts: Ints
    """Each text's n-grams, once each: `distinct[distinct_starts[i]:distinct_starts[i + 1]]`."""

    @classmethod
    def learn(cls, symbols: Symbols, longest: int) -> "View":
        lexicon, numbers = number_ngrams(symbols, longest)
        return cls(lexicon, numbers, symbols.starts, *_distinct(numbers, symbols.starts))

    @classmethod
    def under(cls, lexicon: Lexicon, symbols: Symbols) -> "View":
        numbers = lexicon.find(symbols)
        return cls(lexicon, numbers, symbols.starts, *_distinct(numbers, symbols.starts))

    def over_positions(self, parts: Floats) -> Floats:
        """Positions × lengths, for a view of one text: each n-gram's part, shared among its occurrences."""
        spread = np.zeros(self.numbers.shape)
        found = self.numbers != NONE
        _, which, repeats = np.unique(self.numbers[found], return_inverse=True, return_counts=True)
        spread[found] = (parts[np.argsort(self.distinct)] / repeats)[which]
        return spread


@dataclass(frozen=True)
class Relations:
    """How the n-grams of a lexicon are related."""

    lengths: Ints
    prefixes: Ints
    """Each n-gram without its last symbol. The empty n-gram is numbered after all the others."""

    @classmethod
    def of(cls, view: View) -> "Relations":
        return cls(*_relations(view.numbers, len(view.lexicon)))


@dataclass(frozen=True)
class Counts:
    """In how many of their texts each author uses each n-gram: one entry a pair, in order of author."""

    ngrams: Ints
    texts: Ints
    starts: Ints
    """Where each author's entries begin."""
    totals: Ints
    """For each n-gram of the lexicon, the texts of all authors that have it."""
    relations: Relations

    @classmethod
    def of(cls, view: View, relations: Relations, rows: Ints, authors: Ints) -> "Counts":
        order = np.argsort(authors, kind="stable")
        bounds = np.searchsorted(authors[order], np.arange(authors.max() + 2))
        return cls(
            *_count(view.distinct, view.distinct_starts, rows[order], bounds, len(view.lexicon)), relations
        )

    @property
    def author_count(self) -> int:
        return len(self.starts) - 1


def over_characters(parts: Floats, symbols: Symbols, length: int) -> Floats:
    """Spread n-grams' parts (positions × lengths) evenly over their symbols, and those over characters."""
    visible = np.append(0, np.cumsum(symbols.ends > symbols.begins))
    last, back = np.nonzero(parts)
    each = parts[last, back] / np.maximum(visible[last + 1] - visible[last - back], 1)
    by_symbol = spread(each * (back + 1), last - back, last + 1, len(parts))[:, 0]
    return spread(by_symbol, symbols.begins, symbols.ends, length)[:, 0]


@kernel
def _distinct(numbers: Ints, starts: Ints) -> tuple[Ints, Ints]:
    distinct, bounds = np.empty(numbers.size + 1, np.uint32), np.zeros(len(starts), np.int64)
    last_text = np.zeros(numbers.max() + 2 if numbers.size else 1, np.int32)
    count = 0
    for text in range(1, len(starts)):
        last_text[0] = text  # The place of NONE, which is never new.
        for number in numbers[starts[text - 1] : starts[text]].ravel():
            distinct[count] = number
            count += last_text[number + 1] != text
            last_text[number + 1] = text
        bounds[text] = count
    return distinct[:count], bounds


@kernel
def _relations(numbers: Ints, size: int) -> tuple[Ints, Ints]:
    lengths, prefixes = np.zeros(size, np.uint8), np.zeros(size, np.uint32)
    fresh = 0  # N-grams are numbered in order of first appearance.
    for at in range(len(numbers)):
        for back in range(numbers.shape[1]):
            if numbers[at, back] == fresh:
                lengths[fresh], prefixes[fresh] = back + 1, numbers[at - 1, back - 1] if back else size
                fresh += 1
    return lengths, prefixes


@kernel
def _count(
    distinct: Ints, starts: Ints, rows: Ints, bounds: Ints, size: int
) -> tuple[Ints, Ints, Ints, Ints]:
    ngrams, texts = np.empty(len(distinct) + 1, np.uint32), np.empty(len(distinct), np.uint32)
    firsts, totals, tally = (
        np.zeros(len(bounds), np.int64),
        np.zeros(size, np.uint32),
        np.zeros(size, np.uint32),
    )
    count = 0
    for author in range(len(bounds) - 1):
        for row in rows[bounds[author] : bounds[author + 1]]:
            for ngram in distinct[starts[row] : starts[row + 1]]:
                ngrams[count] = ngram
                count += tally[ngram] == 0
                tally[ngram] += 1
        for at in range(firsts[author], count):
            texts[at] = tally[ngrams[at]]
            totals[ngrams[at]] += texts[at]
            tally[ngrams[at]] = 0
        firsts[author + 1] = count
    return ngrams[:count], texts[:count], firsts, totals
