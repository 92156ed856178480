"""Binary character 4-grams and word 2..5-grams (Schwartz et al., section 2)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from authorship.arrays import Hashes, Ints, kernel, positions_of
from authorship.features.encoded import Encoded, Spellings, rows_by_author, take
from authorship.features.family import Family, Features, Occurrences
from authorship.text.masking import END, START, show
from authorship.text.ngrams import NONE, Lexicon, number_ngrams
from authorship.text.symbols import Symbols


@dataclass(frozen=True)
class Ngrams(Features):
    """N-grams of characters or of words, the most used first."""

    of_words: bool
    lexicon: Lexicon
    spellings: Spellings

    def __len__(self) -> int:
        return len(self.lexicon)

    def name(self, column: int) -> str:
        spelling = self.spellings[column]
        if self.of_words:
            spelling = " ".join(spelling.replace(START, f"{START} ").replace(END, f" {END}").split())
        return show(spelling)

    def symbols(self, texts: Encoded) -> Symbols:
        return texts.words if self.of_words else texts.characters

    def occurrences(self, texts: Encoded) -> Occurrences:
        return self.occurrences_in(self.symbols(texts))

    def occurrences_in(self, symbols: Symbols) -> Occurrences:
        return Occurrences(symbols, *_listed(self.lexicon.find(symbols), symbols.starts))


@dataclass(frozen=True)
class NgramFamily(Family):
    """The n-grams that some one author uses `min_count` times."""

    of_words: ClassVar[bool]
    shortest: ClassVar[int]
    longest: ClassVar[int]

    def fit(self, texts: Encoded, authors: Ints) -> Ngrams:
        symbols = texts.words if self.of_words else texts.characters
        min_count = self.min_count or self.paper_count(authors)
        found = [
            frequent_ngrams(symbols, rows, self.shortest, self.longest, min_count)
            for rows in rows_by_author(authors)
        ]
        keys, counts, first, last = (np.concatenate(part) for part in zip(*found, strict=True))
        keys, examples, numbers = np.unique(keys, return_index=True, return_inverse=True)
        order = np.argsort(-np.bincount(numbers, counts), kind="stable")
        spellings = texts.spell(symbols, first[examples[order]], last[examples[order]])
        return Ngrams(self.of_words, Lexicon(keys[order], self.longest), spellings)


def frequent_ngrams(
    symbols: Symbols, rows: Ints, shortest: int, longest: int, min_count: int
) -> tuple[Hashes, Ints, Ints, Ints]:
    """The n-grams of some texts: their keys, their counts, and the two ends of an example of each."""
    lexicon, numbers = number_ngrams(take(symbols, rows), longest)
    counts, first, last = _tally(numbers, shortest, len(lexicon))
    kept, (positions, _) = counts >= min_count, positions_of(symbols.starts, rows)
    return lexicon.keys[kept], counts[kept], positions[first[kept]], positions[last[kept]]


@dataclass(frozen=True)
class CharacterNgrams(NgramFamily):
    """Character 4-grams.

    >>> found = CharacterNgrams().fit(Encoded.of(["yew too", "and yew do"]), np.array([0, 0]))
    >>> found.name(0), found.locate(0, "@someone yew see")
    ('yew ', [(9, 13)])
    """

    name = "characters"
    paper_counts = (2, 2, 4, 10, 20)
    of_words, shortest, longest = False, 4, 4


@dataclass(frozen=True)
class WordNgrams(NgramFamily):
    """Word 2..5-grams. A run of punctuation is a word, and so are the start and the end of a text."""

    name = "words"
    paper_counts = (2, 2, 2, 3, 5)
    of_words, shortest, longest = True, 2, 5


@kernel
def _tally(numbers: Ints, shortest: int, size: int) -> tuple[Ints, Ints, Ints]:
    counts, first, last = np.zeros(size, np.int32), np.zeros(size, np.int32), np.zeros(size, np.int32)
    for at in range(len(numbers)):
        for back in range(shortest - 1, numbers.shape[1]):
            number = numbers[at, back]
            if number != NONE:
                counts[number] += 1
                first[number], last[number] = at - back, at
    return counts, first, last


@kernel
def _listed(numbers: Ints, text_starts: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    size = 1
    for number in numbers.ravel():
        size += number != NONE
    starts = np.zeros(len(text_starts), np.int64)
    columns, first, last = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.int32)
    count = 0
    for text in range(len(text_starts) - 1):
        for at in range(text_starts[text], text_starts[text + 1]):
            for back in range(numbers.shape[1]):  # Writing always and advancing sometimes avoids a branch.
                columns[count], first[count], last[count] = numbers[at, back], at - back, at
                count += numbers[at, back] != NONE
        starts[text + 1] = count
    return starts, columns[:count], first[:count], last[:count]
