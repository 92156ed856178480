"""A compact sparse table of one number for each n-gram and author.

With 1,000 authors a dense table takes gigabytes. Here an entry is 32 bits: the upper half of a float32,
which keeps two to three digits, and the author's number in the lower half.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints, kernel

MOST_AUTHORS = 0xFFFF


@dataclass(frozen=True)
class AuthorTable:
    """Row `i` is `entries[starts[i]:starts[i + 1]]`; read them with `author_of` and `value_of`."""

    starts: Ints
    entries: Ints

    @classmethod
    def gather(cls, parts: Sequence[tuple[Ints, Ints]], row_count: int) -> "AuthorTable":
        """Sort pairs of arrays, rows and their entries, into a table."""
        starts = np.zeros(row_count + 2, np.uint32)
        for rows, _ in parts:
            _count(rows, starts[2:])
        np.cumsum(starts, out=starts)
        entries = np.empty(starts[-1], np.uint32)
        for rows, part in parts:
            _place(rows, part, starts[1:], entries)
        return cls(starts[:-1], entries)

    def column(self, rows: Ints, author: int) -> Floats:
        """One author's values in the given rows."""
        return _column(self.starts, self.entries, rows, author)

    def lead(self, rows: Ints, author: int, rival: int) -> Floats:
        return self.column(rows, author) - self.column(rows, rival)

    def has(self, rows: Ints) -> Bools:
        """Which rows have any entry. A row past the table's end has none."""
        last = len(self.starts) - 1
        return self.starts[np.minimum(rows, last)] < self.starts[np.minimum(rows + 1, last)]


@kernel
def entry(author: int, value: float) -> np.uint32:
    bits = np.float32(value).view(np.uint32)
    return np.uint32(((bits + 0x8000) & 0xFFFF0000) | author)


@kernel
def author_of(packed: np.uint32) -> np.uint32:
    return np.uint32(packed & 0xFFFF)


@kernel
def value_of(packed: np.uint32) -> np.float32:
    return np.uint32(packed & 0xFFFF0000).view(np.float32)


@kernel
def _count(rows: Ints, counts: Ints) -> None:
    for row in rows:
        counts[row] += 1


@kernel
def _place(rows: Ints, part: Ints, cursors: Ints, entries: Ints) -> None:
    for at in range(len(rows)):
        entries[cursors[rows[at]]] = part[at]
        cursors[rows[at]] += 1


@kernel
def _column(starts: Ints, entries: Ints, rows: Ints, author: int) -> Floats:
    values = np.zeros(len(rows), np.float32)
    for at in range(len(rows)):
        for packed in entries[starts[rows[at]] : starts[rows[at] + 1]]:
            if author_of(packed) == author:
                values[at] = value_of(packed)
    return values
