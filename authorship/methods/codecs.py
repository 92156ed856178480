"""The codecs of the parts that several methods and members hold."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from authorship.arrays import Bools, Ints, kernel
from authorship.methods.kernels.author_table import AuthorTable, author_of, entry
from authorship.methods.kernels.solver import LinearWeights
from authorship.storage.codecs import (
    ANY,
    ARRAY,
    REAL,
    WHOLE,
    Array,
    Arrays,
    Codec,
    Dimension,
    Length,
    Lengths,
    Struct,
    check_indexes,
    check_starts,
    need,
)


@dataclass(frozen=True)
class _Packed:
    """An `AuthorTable` in half the room. A full row needs neither its authors' numbers nor its filling."""

    starts: Ints
    values: Ints
    """The upper halves of the entries, but for the filling."""
    authors: Ints
    """For each entry of the rows that are not full."""
    present: Bools
    """For each entry of the full rows, whether it is among `values`."""
    width: int
    absent: float


_PACKED = Struct(_Packed, starts=ARRAY, values=ARRAY, authors=ARRAY, present=ARRAY, width=WHOLE, absent=REAL)


@dataclass(frozen=True)
class Table(Codec):
    """An `AuthorTable` of some rows and authors."""

    rows: str
    authors: Dimension = "authors"

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        parts = _pack(value.starts, value.entries, value.width, value.absent)
        return _PACKED.dump(_Packed(value.starts, *parts, value.width, value.absent), arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        packed = _PACKED.load(node, arrays)
        starts, values, authors, present = parts = (
            packed.starts,
            packed.values,
            packed.authors,
            packed.present,
        )
        need([(one.dtype.name, one.ndim) for one in parts] == [(name, 1) for name in _TYPES])
        need(0 < packed.width <= 1 << 16)
        check_starts(starts, len(authors) + len(present))
        check_indexes(authors, 0, packed.width)
        need(np.count_nonzero(np.diff(starts) == packed.width) * packed.width == len(present))
        need(len(values) == len(authors) + np.count_nonzero(present))
        values = values if len(values) else np.zeros(1, np.uint16)  # The kernel reads one ahead.
        entries = _unpack(starts, values, authors, present, packed.width, float(packed.absent))
        return AuthorTable(starts, entries, packed.width, packed.absent)

    def check(self, value: Any, lengths: Lengths) -> None:
        Length(self.rows).check(len(value.starts) - 1, lengths)
        Length(self.authors).check(value.width, lengths)


_TYPES = ("uint32", "uint16", "uint16", "bool")

LINEAR_WEIGHTS = Struct(LinearWeights, table=Table(ANY), bias=Array("authors"))


@kernel
def _pack(starts: Ints, entries: Ints, width: int, absent: float) -> tuple[Ints, Ints, Bools]:
    values, authors = np.empty(len(entries), np.uint16), np.empty(len(entries), np.uint16)
    present, filling = np.empty(len(entries), np.bool_), entry(0, absent) >> 16
    value = author = flag = np.uint64(0)
    for row in range(len(starts) - 1):
        if starts[row + 1] - starts[row] == width:
            for at in range(starts[row], starts[row + 1]):
                upper = entries[np.uint64(at)] >> 16
                values[value], present[flag] = upper, upper != filling
                value, flag = value + np.uint64(upper != filling), flag + np.uint64(1)
        else:
            for at in range(starts[row], starts[row + 1]):
                values[value], authors[author] = (
                    entries[np.uint64(at)] >> 16,
                    author_of(entries[np.uint64(at)]),
                )
                value, author = value + np.uint64(1), author + np.uint64(1)
    return values[:value], authors[:author], present[:flag]


@kernel
def _unpack(starts: Ints, values: Ints, authors: Ints, present: Bools, width: int, absent: float) -> Ints:
    entries, filling = np.empty(starts[-1], np.uint32), entry(0, absent) >> 16
    value = author = flag = np.uint64(0)
    last = np.uint64(len(values) - 1)
    for row in range(len(starts) - 1):
        begin = np.uint64(starts[row])
        if starts[row + 1] - starts[row] == width:
            for own in range(np.uint64(width)):  # Reading always and advancing sometimes avoids a branch.
                held = np.uint32(present[flag])
                upper = held * values[min(value, last)] + (1 - held) * filling
                entries[begin + np.uint64(own)] = (np.uint32(upper) << 16) | np.uint32(own)
                value, flag = value + np.uint64(held), flag + np.uint64(1)
        else:
            for at in range(starts[row], starts[row + 1]):
                entries[np.uint64(at)] = (np.uint32(values[value]) << 16) | np.uint32(authors[author])
                value, author = value + np.uint64(1), author + np.uint64(1)
    return entries
