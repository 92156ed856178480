"""Scoring a text by adding up what each of its character n-grams says of each author.

SCAP and naive Bayes differ only in the table that they add up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median_low

import numpy as np

from authorship.arrays import Floats, Ints, kernel, positions_of
from authorship.errors import SettingError
from authorship.features.encoded import rows_by_author
from authorship.methods.kernels.author_table import AuthorTable, add_row, entry
from authorship.methods.method import Scorer
from authorship.text.masking import mask, original_offsets
from authorship.text.ngrams import NONE, Lexicon, number_ngrams
from authorship.text.spans import spread
from authorship.text.symbols import characters

LONGEST_NGRAM = 8
_ALWAYS_COUNTED = 100
"""Rows of each author, so that a crowd who wrote next to nothing does not starve the rest."""


def check_lengths(shortest: int, longest: int) -> None:
    """Refuse n-gram lengths that make no sense."""
    if not 1 <= shortest <= longest <= LONGEST_NGRAM:
        raise SettingError(
            f"N-grams cannot be {shortest} to {longest} characters long. "
            f"Choose lengths from 1 to {LONGEST_NGRAM}, the shortest first."
        )


@dataclass(frozen=True)
class NumberedTexts:
    """The character n-grams of some texts."""

    lexicon: Lexicon
    numbers: Ints
    """Positions × the lengths in use. Text `i` has the positions from `starts[i]` to `starts[i + 1]`."""
    starts: Ints

    @classmethod
    def of(cls, texts: Sequence[str], shortest: int, longest: int) -> "NumberedTexts":
        chars = characters([mask(text) for text in texts])
        lexicon, numbers = number_ngrams(chars, longest)
        return cls(lexicon, np.ascontiguousarray(numbers[:, shortest - 1 :]), chars.starts)

    def counts_by_author(self, rows: Ints, authors: Ints) -> Iterator[tuple[Ints, Ints]]:
        """For each author in turn, the n-grams in their rows and how often each occurs.

        A profile built from more text fits any text better, so whoever wrote most would win. A prolific
        author therefore gives only as many rows as the median author, evenly spaced.
        """
        most = max(median_low(np.bincount(authors).tolist()), _ALWAYS_COUNTED)
        for places in rows_by_author(authors):
            own = rows[places[np.linspace(0, len(places) - 1, min(len(places), most)).round().astype(int)]]
            numbers = self.numbers[positions_of(self.starts, own)[0]]
            yield np.unique(numbers[numbers != NONE], return_counts=True)

    def table(self, columns: Sequence[tuple[Ints, Floats]]) -> AuthorTable:
        """The table of each author's n-grams and their values."""
        parts = [(ngrams, _entries(author, values)) for author, (ngrams, values) in enumerate(columns)]
        return AuthorTable.gather(parts, len(self.lexicon), len(columns))


@dataclass(frozen=True)
class NgramSums(Scorer[NumberedTexts]):
    """The sum over a text's n-grams, above the average author's, over the root of the text's length."""

    lexicon: Lexicon
    shortest: int
    table: AuthorTable
    offsets: Floats
    """What each author gets for every n-gram that anybody has in the table."""
    once: bool
    """Whether an n-gram that a text repeats counts only once."""

    def score(self, texts: Sequence[str]) -> Floats:
        return self.score_rows(self._numbered(texts), np.arange(len(texts)))

    def score_rows(self, prepared: NumberedTexts, rows: Ints) -> Floats:
        table = self.table
        sums = _add_up(
            prepared.numbers, prepared.starts, rows, table.starts, table.entries, self.offsets, self.once
        )
        sums -= sums.mean(axis=1, keepdims=True)
        sums /= _scale(np.diff(prepared.starts)[rows])[:, None]
        return sums[:, :, None]

    def explain(self, text: str, author: int, rival: int) -> Floats:
        numbers = self._numbered([text]).numbers
        positions, lengths = np.nonzero(numbers != NONE)
        ngrams = numbers[positions, lengths]
        margins = self.table.lead(ngrams, author, rival)
        known = self.table.has(ngrams)
        margins += known * (self.offsets[author] - self.offsets[rival])
        if self.once:
            _, which, repeats = np.unique(ngrams, return_inverse=True, return_counts=True)
            margins /= repeats[which]
        # Position 0 is the START mark, so position p is the masked text's character p - 1.
        offsets = np.array(original_offsets(text))
        begins = offsets.take(positions - lengths - self.shortest, mode="clip")
        ends = offsets.take(positions, mode="clip")
        return spread(margins / _scale(np.array(len(numbers))), begins, ends, len(text))

    def _numbered(self, texts: Sequence[str]) -> NumberedTexts:
        chars = characters([mask(text) for text in texts])
        numbers = self.lexicon.find(chars)[:, self.shortest - 1 :]
        return NumberedTexts(self.lexicon, np.ascontiguousarray(numbers), chars.starts)


def _scale(lengths: Ints) -> Floats:
    """Neighbouring n-grams repeat each other, so evidence grows as the root of the length."""
    return np.asarray(np.sqrt(lengths + 10.0))


@kernel
def _entries(author: int, values: Floats) -> Ints:
    entries = np.empty(len(values), np.uint32)
    for at in range(len(values)):
        entries[at] = entry(author, values[at])
    return entries


@kernel
def _add_up(
    numbers: Ints, starts: Ints, rows: Ints, table_starts: Ints, entries: Ints, offsets: Floats, once: bool
) -> Floats:
    sums = np.empty((len(rows), len(offsets)), np.float32)
    for at in range(len(rows)):
        ngrams = numbers[starts[rows[at]] : starts[rows[at] + 1]].ravel()
        total = np.zeros(len(offsets))
        known = 0
        for ngram in np.unique(ngrams) if once else ngrams:
            if ngram != NONE and table_starts[ngram + 1] > table_starts[ngram]:
                known += 1
                add_row(table_starts, entries, ngram, np.float32(1), total)
        sums[at] = total + known * offsets
    return sums
