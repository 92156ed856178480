"""Numbering n-grams. An n-gram is known by a 64-bit hash of its symbols; stored models depend on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from authorship.arrays import Hashes, Ints, kernel
from authorship.text.symbols import Symbols

NONE = -1
"""In place of an n-gram's number: the text is not yet that long, or the lexicon lacks the n-gram."""


@dataclass(frozen=True)
class _HashTable:
    quickly_rebuilt: ClassVar = True
    """For caches. Filling it takes no longer than reading it."""

    rows: Hashes


@dataclass(frozen=True)
class Lexicon:
    """The n-grams of some texts, up to a length, numbered in order of first appearance."""

    keys: Hashes
    longest: int

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, symbols: Symbols) -> Ints:
        """Positions × lengths: the number of the n-gram of each length that ends at each position."""
        return _find(symbols.values, symbols.starts, self.longest, self._table.rows)

    @cached_property
    def _table(self) -> _HashTable:
        # A small lexicon gets a nearly empty table, in which most searches end at the first row.
        return _HashTable(_table_of(self.keys, max(len(self), min(16 * len(self), 10_000))))


def number_ngrams(symbols: Symbols, longest: int) -> tuple[Lexicon, Ints]:
    """The lexicon of `symbols`, and what its `find` gives for them.

    >>> from authorship.text.symbols import characters
    >>> number_ngrams(characters(["aaa"]), 2)[1].tolist()
    [[0, -1], [1, 2], [1, 3], [1, 3], [4, 5]]
    """
    keys, numbers = _number(symbols.values, symbols.starts, longest)
    return Lexicon(keys, longest), numbers


@kernel
def _extend(hashes: Hashes, symbol: np.uint64) -> None:
    """Move the hashes of the n-grams that end at one position on to the next. Slot 0 stays empty."""
    for length in range(len(hashes) - 1, 0, -1):
        mixed = (hashes[length - 1] ^ symbol ^ np.uint64(0x9E3779B97F4A7C15)) * np.uint64(0xBF58476D1CE4E5B9)
        mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0x94D049BB133111EB)
        hashes[length] = mixed ^ (mixed >> np.uint64(32))


@kernel
def _slot(table: Hashes, key: np.uint64) -> int:
    """The row that holds `key`, or the free row where it belongs. A row is a key and its number plus one."""
    last = len(table) - 1
    slot = np.int64(key >> np.uint64(8)) & last
    while table[slot, 0] != key and table[slot, 1] != 0:
        slot = (slot + 1) & last
    return int(slot)


@kernel
def _table_of(keys: Hashes, room: int) -> Hashes:
    size = 16
    while size < 1.5 * room:
        size *= 2
    table = np.zeros((size, 2), np.uint64)
    for number in range(len(keys)):
        slot = _slot(table, keys[number])
        table[slot, 0], table[slot, 1] = keys[number], number + 1
    return table


@kernel
def _find(values: Hashes, starts: Ints, longest: int, table: Hashes) -> Ints:
    numbers = np.full((len(values), longest), NONE, np.int32)
    hashes = np.zeros(longest + 1, np.uint64)
    for text in range(len(starts) - 1):
        for at in range(starts[text], starts[text + 1]):
            _extend(hashes, values[at])
            for length in range(min(longest, at - starts[text] + 1)):
                numbers[at, length] = np.int64(table[_slot(table, hashes[length + 1]), 1]) - 1
    return numbers


@kernel
def _number(values: Hashes, starts: Ints, longest: int) -> tuple[Hashes, Ints]:
    numbers = np.full((len(values), longest), NONE, np.int32)
    hashes = np.zeros(longest + 1, np.uint64)
    keys = np.empty(numbers.size, np.uint64)
    table = _table_of(keys[:0], 0)
    count = 0
    for text in range(len(starts) - 1):
        needed = count + (starts[text + 1] - starts[text]) * longest
        if 1.5 * needed > len(table):
            table = _table_of(keys[:count], 2 * needed)
        for at in range(starts[text], starts[text + 1]):
            _extend(hashes, values[at])
            for length in range(min(longest, at - starts[text] + 1)):
                slot = _slot(table, hashes[length + 1])
                if table[slot, 1] == 0:
                    keys[count] = hashes[length + 1]
                    table[slot, 0], table[slot, 1] = keys[count], count + 1
                    count += 1
                numbers[at, length] = np.int64(table[slot, 1]) - 1
    return keys[:count].copy(), numbers
