"""The n-grams of one stream of symbols, numbered once and then counted for any fold."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints, kernel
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
        """Positions × lengths: the part of each of `distinct`, shared among its occurrences in its text."""
        texts = (self.numbers, self.starts, self.distinct, self.distinct_starts)
        return _over_positions(*texts, parts.astype(float), len(self.lexicon))

    @property
    def texts_of_distinct(self) -> Ints:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.distinct_starts))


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


def over_characters(parts: Floats, symbols: Symbols, firsts: Ints) -> Floats:
    """Spread n-grams' parts (positions × lengths) evenly over their symbols, and those over characters.

    The masked texts are laid end to end, and `firsts` says where each begins and the last one ends.
    """
    shifts = np.repeat(firsts[:-1], np.diff(symbols.starts))
    by_symbol = _over_symbols(parts.astype(float, copy=False), symbols.ends > symbols.begins)
    return spread(by_symbol, symbols.begins + shifts, symbols.ends + shifts, int(firsts[-1]))[:, 0]


@kernel
def _over_positions(
    numbers: Ints, starts: Ints, distinct: Ints, distinct_starts: Ints, parts: Floats, size: int
) -> Floats:
    shared, places = np.zeros(numbers.shape), np.empty(size, np.int64)
    repeats = np.zeros(len(distinct), np.int64)
    for text in range(len(starts) - 1):
        for place in range(distinct_starts[text], distinct_starts[text + 1]):
            places[distinct[place]] = place
        for number in numbers[starts[text] : starts[text + 1]].ravel():
            if number != NONE:
                repeats[places[number]] += 1
        for at in range(starts[text], starts[text + 1]):
            for back in range(numbers.shape[1]):
                if numbers[at, back] != NONE:
                    place = places[numbers[at, back]]
                    shared[at, back] = parts[place] / repeats[place]
    return shared


@kernel
def _over_symbols(parts: Floats, visible: Bools) -> Floats:
    shares = np.zeros(len(parts))
    for at in range(len(parts)):
        count = 0
        for back in range(min(parts.shape[1], at + 1)):
            count += int(visible[at - back])
            for symbol in range(at - back, at + 1):
                shares[symbol] += parts[at, back] / max(count, 1)
    return shares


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
