"""Flexible patterns (Schwartz et al., section 7): high-frequency words with slots for content words."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints, SparseRows, positions_of, ranges, starts_of
from authorship.features.encoded import Encoded, Spellings, rows_by_author
from authorship.features.family import Family, Features, Occurrences
from authorship.features.pattern_search import align, extract, match_exactly, weigh
from authorship.parallel import on_threads
from authorship.text.masking import show
from authorship.text.ngrams import NONE, Lexicon, number_ngrams
from authorship.text.symbols import Symbols

HIGH_FREQUENCY_SHARE = 1e-4
CONTENT_SHARE = 1e-3
FEWEST_COMMON = 10
"""A word with fewer uses fills a slot. By the share alone, hardly any word of a small corpus would."""

SLOT = "…"

MOST_PARTIAL = 2000
PARTIAL_CELLS = 10**8
"""A partial match is common, so its columns are dense. These bound them, and texts × them."""

_TEXTS_A_TASK = 5000


@dataclass(frozen=True)
class Vocabulary:
    """The words, whatever their case, that a corpus uses `min_count` times. Any other is a content word."""

    min_count: int
    lexicon: Lexicon
    spellings: Spellings
    common: Bools
    """The words too frequent in the corpus to fill a slot, and a last False that NONE indexes."""

    @classmethod
    def of(cls, texts: Encoded, min_count: int) -> "Vocabulary":
        lexicon, numbers = number_ngrams(texts.lower_words, 1)
        counts = np.bincount(numbers[:, 0], minlength=len(lexicon))
        kept = counts >= min_count
        examples = _commonest_forms(texts.words, numbers[:, 0], len(lexicon))[kept]
        common = np.append(counts[kept] >= max(CONTENT_SHARE * len(numbers), FEWEST_COMMON), False)
        return cls(
            min_count, Lexicon(lexicon.keys[kept], 1), texts.spell(texts.words, examples, examples), common
        )

    def number(self, texts: Encoded) -> Ints:
        """The number of each word of the texts, or NONE."""
        return self.lexicon.find(texts.lower_words).ravel()

    def patterns_of(self, words: Ints, starts: Ints, min_count: int) -> tuple[Ints, Ints]:
        """The patterns that one author's numbered texts use `min_count` times, sorted, and their counts."""
        counts = np.bincount(words + 1)[words + 1] * (words != NONE)
        # By the share alone, every word would be a high-frequency word up to 10,000 words an author.
        frequent = (counts > HIGH_FREQUENCY_SHARE * len(words)) & (counts >= self.min_count)
        steps = extract(words, starts, frequent, counts < CONTENT_SHARE * len(words))
        if min_count > 1:  # Most patterns occur once, and a hash finds those sooner than sorting does.
            steps = steps[pd.Index(_hashes(steps)).duplicated(keep=False)]
        steps, uses = _sum_by_pattern(steps)
        return steps[uses >= min_count], uses[uses >= min_count]


@dataclass(frozen=True)
class Patterns(Features):
    """Flexible patterns, as the sorted rows of steps that `pattern_search` describes."""

    vocabulary: Vocabulary
    steps: Ints
    partial: Ints
    """The columns for which a partial match counts."""

    def __len__(self) -> int:
        return len(self.steps)

    def name(self, column: int, slot: str = SLOT) -> str:
        parts = []
        for step in self.steps[column].tolist():
            if step != NONE:
                word = self.vocabulary.spellings[step >> 1]
                parts += [slot] * (step & 1) + [f"“{word}”" if word == slot else word]
        return show(" ".join(parts))

    def fillers(self, texts: Encoded, places: Occurrences, columns: Ints, most: int) -> list[list[str]]:
        """For each column, the commonest words in its slots: the words of its matches, less its own."""
        words, lists = self.vocabulary.number(texts), []
        for column in columns:
            matches = places.columns == column
            inside = ranges(places.first[matches], places.last[matches] + 1)
            _, first, counts = np.unique(
                texts.lower_words.values[inside], return_index=True, return_counts=True
            )
            examples, steps = inside[first], self.steps[column]
            counts -= matches.sum() * (words[examples, None] == steps[steps != NONE] >> 1).sum(axis=1)
            best = examples[np.lexsort((examples, -counts))[: min(most, np.count_nonzero(counts))]]
            spellings = texts.spell(texts.words, best, best)
            lists.append([show(spellings[number]) for number in range(len(best))])
        return lists

    def only(self, columns: Ints) -> "Patterns":
        """Some columns, given in rising order, for exact matching."""
        return replace(self, steps=self.steps[columns], partial=self.partial[:0])

    def occurrences(self, texts: Encoded) -> Occurrences:
        return self.occurrences_in(texts.words, self.vocabulary.number(texts))

    def occurrences_in(self, symbols: Symbols, words: Ints) -> Occurrences:
        """`occurrences`, for texts whose words the vocabulary has already numbered."""

        def search(first: int) -> tuple[Ints, Ints]:
            block = symbols.starts[first : first + _TEXTS_A_TASK + 1]
            starts, found = match_exactly(words, block, self.vocabulary.common, self.steps)
            return np.diff(starts), found.T

        sizes, found = zip(*on_threads(search, range(0, len(symbols) or 1, _TEXTS_A_TASK)), strict=True)
        columns = np.ascontiguousarray(np.concatenate(found, axis=1))
        return Occurrences(symbols, starts_of(np.concatenate(sizes)), *columns)

    def transform(self, texts: Encoded) -> SparseRows:
        words, size = self.vocabulary.number(texts), len(self.vocabulary.lexicon)
        exact = self.occurrences_in(texts.words, words).binary(len(self))
        rows = weigh(words, texts.words.starts, size, self.steps, self.partial, exact.starts, exact.columns)
        return SparseRows(*rows, len(self))

    def grounds(self, texts: Encoded) -> Occurrences:
        """Exact matches whole, and of a partial match each word found."""
        words, exact, weights = self.vocabulary.number(texts), self.occurrences(texts), self.transform(texts)
        parts: list[Ints] = [np.empty((3, 0), np.int32)]
        lengths = np.diff(exact.starts)
        whole = np.stack([exact.columns, exact.first, exact.last])
        for row in range(len(texts)):
            parts.append(whole[:, exact.starts[row] : exact.starts[row + 1]])
            within = slice(weights.starts[row], weights.starts[row + 1])
            begin, end = texts.words.starts[row : row + 2].tolist()
            for column in weights.columns[within][weights.values[within] < 1]:
                found = begin + align(words[begin:end], self.steps[column])
                parts.append(np.array([np.full(len(found), column), found, found]))
                lengths[row] += len(found)
        return Occurrences(texts.words, starts_of(lengths), *np.concatenate(parts, axis=1))


@dataclass(frozen=True)
class FlexiblePatterns(Family):
    """The patterns that some one author uses `min_count` times, by that author's own word frequencies.

    >>> texts = Encoded.of(["half the things I saw", "all the friends I had"])
    >>> found = FlexiblePatterns().fit(texts, np.array([0, 0]))
    >>> "the … I" in [found.name(column) for column in range(len(found))]
    True
    """

    name = "patterns"
    paper_counts = (2, 3, 7, 7, 8)

    partial_matches: bool = True
    min_word_count: int | None = None
    """How often an author must use a word for it to be a high-frequency word. None for `min_count`."""

    def fit(self, texts: Encoded, authors: Ints) -> Patterns:
        min_count = self.min_count or self.paper_count(authors)
        vocabulary = Vocabulary.of(texts, self.min_word_count or min_count)
        words, found = vocabulary.number(texts), []
        for rows in rows_by_author(authors):
            positions, starts = positions_of(texts.words.starts, rows)
            found.append(vocabulary.patterns_of(words[positions], starts, min_count))
        steps, uses = _sum_by_pattern(*(np.concatenate(part) for part in zip(*found, strict=True)))
        most = min(MOST_PARTIAL, PARTIAL_CELLS // len(texts)) if self.partial_matches else 0
        return Patterns(vocabulary, steps, np.sort(np.argsort(-uses, kind="stable")[:most]))


def _hashes(steps: Ints) -> Ints:
    hashes = np.zeros(len(steps), np.int64)
    for step in steps.T:
        hashes = hashes * 1_000_003 + step
    return hashes


def _sum_by_pattern(steps: Ints, counts: Ints | None = None) -> tuple[Ints, Ints]:
    """The distinct rows of `steps`, sorted, with their summed counts."""
    wide = steps.astype(np.int64) + 1
    pairs = wide[:, ::2] << 32 | wide[:, 1::2]  # Half as many keys to sort by.
    order = np.lexsort(pairs.T[::-1])
    is_first = np.ones(len(order), bool)
    is_first[1:] = np.diff(pairs[order], axis=0).any(axis=1)
    sums = np.bincount(np.cumsum(is_first) - 1, None if counts is None else counts[order])
    return steps[order[is_first]], sums.astype(np.int64)


def _commonest_forms(cased: Symbols, words: Ints, size: int) -> Ints:
    """For each word, a position at which it has its commonest mix of upper and lower case."""
    lexicon, forms = number_ngrams(cased, 1)
    positions, examples = np.zeros(len(lexicon), np.int64), np.zeros(size, np.int64)
    positions[forms[:, 0]] = np.arange(len(forms))
    commonest_first = positions[np.argsort(-np.bincount(forms[:, 0]), kind="stable")]
    found, at = np.unique(words[commonest_first], return_index=True)
    examples[found] = commonest_first[at]
    return examples
