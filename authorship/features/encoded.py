"""Texts masked and cut into symbols once, for every feature family and every fold."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import ClassVar

import numpy as np

from authorship.arrays import Ints, positions_of, ranges, starts_of
from authorship.parallel import on_threads
from authorship.text.masking import END, START, mask
from authorship.text.symbols import Symbols, characters, lower_cased, words

_TEXTS_AT_ONCE = 2_000
"""For speed: one thread masks so many while another cuts the last ones into words."""


@dataclass(frozen=True)
class Encoded:
    """Masked texts as characters, as words, and as the same words in lower case."""

    quickly_rebuilt: ClassVar = True
    """For caches. It is twenty times as large as its texts, and mostly only a few of those are wanted."""

    characters: Symbols
    words: Symbols
    lower_words: Symbols

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Encoded":
        def encoded(begin: int) -> Encoded:
            return cls.of_masked([mask(text) for text in listed[begin : begin + _TEXTS_AT_ONCE]])

        listed = list(texts)
        first, *others = on_threads(encoded, range(0, len(listed) or 1, _TEXTS_AT_ONCE))
        if not others:
            return first
        return cls(*(_joined([getattr(one, own.name) for one in (first, *others)]) for own in fields(cls)))

    @classmethod
    def of_masked(cls, masked: Sequence[str]) -> "Encoded":
        chars = characters(masked)
        cased = words(chars)
        lower = words(lower_cased(chars)).values
        return cls(chars, cased, Symbols(lower, cased.starts, cased.begins, cased.ends))

    def __len__(self) -> int:
        return len(self.characters)

    def take(self, rows: Ints) -> "Encoded":
        """Some of the texts, in the order given."""
        return Encoded(*(take(symbols, rows) for symbols in (self.characters, self.words, self.lower_words)))

    def extents(self, symbols: Symbols, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        """The runs of `characters.values` that spell `symbols` from each `first` to each `last`."""
        origins = self.characters.starts[np.searchsorted(symbols.starts, first, side="right") - 1] + 1
        opens, closes = symbols.values[first] == ord(START), symbols.values[last] == ord(END)
        return origins + symbols.begins[first] - opens, origins + symbols.ends[last] + closes

    def spell(self, symbols: Symbols, first: Ints, last: Ints) -> "Spellings":
        """The masked text of `symbols` from each `first` to each `last`."""
        begins, ends = self.extents(symbols, first, last)
        codes = self.characters.values[ranges(begins, ends)].astype("<u4")
        return Spellings(codes.tobytes().decode("utf-32-le"), starts_of(ends - begins))


@dataclass(frozen=True)
class Spellings:
    """Many short strings, end to end."""

    joined: str
    starts: Ints

    def __getitem__(self, number: int) -> str:
        return self.joined[self.starts[number] : self.starts[number + 1]]


def take(symbols: Symbols, rows: Ints) -> Symbols:
    at, starts = positions_of(symbols.starts, rows)
    return Symbols(symbols.values[at], starts, symbols.begins[at], symbols.ends[at])


def _joined(parts: Sequence[Symbols]) -> Symbols:
    values, begins, ends = (
        np.concatenate([getattr(one, name) for one in parts]) for name in ("values", "begins", "ends")
    )
    return Symbols(values, starts_of(np.concatenate([np.diff(one.starts) for one in parts])), begins, ends)


def rows_by_author(authors: Ints) -> list[Ints]:
    """Each author's rows, for authors numbered from 0."""
    return np.split(np.argsort(authors, kind="stable"), np.cumsum(np.bincount(authors))[:-1])
