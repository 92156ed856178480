"""A compact sparse table of one number for each n-gram and author.

With 1,000 authors a dense table takes gigabytes. Here an entry is 32 bits: the upper half of a float32,
which keeps two to three digits, and the author's number in the lower half.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints, kernel, starts_of
from authorship.methods.kernels.prefetching import prefetch


@dataclass(frozen=True)
class AuthorTable:
    """Row `i` is `entries[starts[i]:starts[i + 1]]`; kernels read it with `add_row` or `multiply_row`."""

    starts: Ints
    entries: Ints
    width: int
    absent: float
    """The value of an author who has no entry in a row."""

    @classmethod
    def gather(
        cls, parts: Sequence[tuple[Ints, Ints]], row_count: int, width: int, absent: float = 0.0
    ) -> "AuthorTable":
        """Sort pairs of arrays, rows and their entries, into a table for `width` authors.

        A row that is a third full is filled up with `absent`, for a full row is read by vector instructions.
        """
        sizes = np.zeros(row_count, np.uint32)
        for rows, _ in parts:
            _count(rows, sizes)
        full = 3 * sizes >= width
        sizes[full] = width
        starts = starts_of(sizes).astype(np.uint32)
        entries = np.empty(starts[-1], np.uint32)
        _fill(starts[:-1][full], width, absent, entries)
        cursors = starts[:-1].copy()
        for rows, part in parts:
            _place(rows, part, full, cursors, entries)
        return cls(starts, entries, width, absent)

    def __len__(self) -> int:
        return len(self.starts) - 1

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
def expect_rows(starts: Ints, entries: Ints, soon: int, later: int) -> None:
    """Fetch one row's entries, and the place of a row that will be `soon` in its turn."""
    prefetch(starts, later)
    prefetch(entries, starts[soon])


@kernel
def add_row(starts: Ints, entries: Ints, row: int, scale: np.float32, scores: Floats) -> None:
    """scores += scale × the row."""
    begin, size = np.uint64(starts[row]), np.uint64(starts[row + 1] - starts[row])
    if size == len(scores):
        for author in range(size):
            scores[author] += scale * value_of(entries[begin + np.uint64(author)])
    else:
        for at in range(size):
            packed = entries[begin + np.uint64(at)]
            scores[author_of(packed)] += scale * value_of(packed)


@kernel
def multiply_row(starts: Ints, entries: Ints, row: int, scores: Floats) -> None:
    """scores ×= the row, where it has an entry."""
    begin, size = np.uint64(starts[row]), np.uint64(starts[row + 1] - starts[row])
    if size == len(scores):
        for author in range(size):
            scores[author] *= value_of(entries[begin + np.uint64(author)])
    else:
        for at in range(size):
            packed = entries[begin + np.uint64(at)]
            scores[author_of(packed)] *= value_of(packed)


@kernel
def _count(rows: Ints, counts: Ints) -> None:
    for row in rows:
        counts[row] += 1


@kernel
def _fill(begins: Ints, width: int, absent: float, entries: Ints) -> None:
    for begin in begins:
        for author in range(width):
            entries[begin + author] = entry(author, absent)


@kernel
def _place(rows: Ints, part: Ints, full: Bools, cursors: Ints, entries: Ints) -> None:
    for at in range(len(rows)):
        row = rows[at]
        entries[cursors[row] + full[row] * author_of(part[at])] = part[at]
        cursors[row] += not full[row]


@kernel
def _column(starts: Ints, entries: Ints, rows: Ints, author: int) -> Floats:
    values = np.zeros(len(rows), np.float32)
    for at in range(len(rows)):
        row = entries[starts[rows[at]] : starts[rows[at] + 1]]
        full = author < len(row) and author_of(row[author]) == author
        for packed in row[author : author + 1] if full else row:
            if author_of(packed) == author:
                values[at] = value_of(packed)
    return values
