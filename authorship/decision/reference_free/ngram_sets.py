"""Sets of messages as counts: for each n-gram of each view, how many of a set's messages have it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Hashes, Ints, kernel, starts_of
from authorship.text.streams import Streams

VIEWS = ("words", "shape", "ends", "punctuation")
"""Character n-grams are no view: they follow the topic, and their calibration differs between corpora."""


@dataclass(frozen=True)
class MessageNgrams:
    """The hashed n-grams of some messages."""

    keys: tuple[Ints, ...]
    starts: tuple[Ints, ...]
    """For each view: the keys of all messages end to end, and where each message's begin."""
    lengths: Ints

    @classmethod
    def of(cls, texts: Sequence[str]) -> "MessageNgrams":
        streams = Streams(texts)
        lengths = np.diff(streams.characters.starts) - 2
        views = (
            _ngrams(streams.words.values, streams.words.starts, 1),
            _ngrams(streams.shape.values, streams.shape.starts, 4),
            _ends(streams.shape.values, streams.shape.starts, lengths),
            _ngrams(streams.punctuation.values, streams.punctuation.starts, 3),
        )
        return cls(tuple(keys for keys, _ in views), tuple(starts for _, starts in views), lengths)

    def sets(self, members: Sequence[Ints]) -> "NgramSets":
        """A set for each array of messages. None may be empty."""
        sizes = np.array([len(own) for own in members], np.int64)
        rows, bounds = np.concatenate([np.zeros(0, np.int64), *members]), starts_of(sizes)
        views = tuple(
            Counts(*_count(keys, starts, rows, bounds))
            for keys, starts in zip(self.keys, self.starts, strict=True)
        )
        return NgramSets(views, sizes, np.diff(starts_of(self.lengths[rows])[bounds]) / sizes)


@dataclass(frozen=True)
class Counts:
    """One view of some sets. Set `i` has `keys[starts[i]:starts[i + 1]]`, each in `counts` messages."""

    keys: Ints
    counts: Ints
    starts: Ints


@dataclass(frozen=True)
class NgramSets:
    views: tuple[Counts, ...]
    sizes: Ints
    """In messages."""
    mean_lengths: Floats

    def __len__(self) -> int:
        return len(self.sizes)


@kernel
def _mixed(state: np.uint64, symbol: np.uint64) -> np.uint64:
    mixed = (state ^ symbol ^ np.uint64(0x9E3779B97F4A7C15)) * np.uint64(0xBF58476D1CE4E5B9)
    return (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0x94D049BB133111EB)


@kernel
def _key(state: np.uint64) -> np.uint32:
    return np.uint32(state >> np.uint64(32))


@kernel
def _ngrams(values: Hashes, starts: Ints, longest: int) -> tuple[Ints, Ints]:
    keys = np.empty(len(values) * longest, np.uint32)
    bounds, count = np.zeros(len(starts), np.int64), 0
    for text in range(len(starts) - 1):
        for at in range(starts[text], starts[text + 1]):
            state = np.uint64(0)
            for symbol in values[at : min(at + longest, starts[text + 1])]:
                state = _mixed(state, symbol)
                keys[count] = _key(state)
                count += 1
        bounds[text + 1] = count
    return keys[:count], bounds


@kernel
def _ends(shape: Hashes, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """How a message opens and closes, each of its symbols, and the power of two of its length."""
    keys = np.empty(len(shape) + 9 * len(lengths), np.uint32)
    bounds, count = np.zeros(len(starts), np.int64), 0
    for text in range(len(lengths)):
        first, last = starts[text] + 1, starts[text + 1] - 2
        opening, closing = np.uint64(1), np.uint64(2)
        for step in range(min(4, last - first + 1)):
            opening, closing = _mixed(opening, shape[first + step]), _mixed(closing, shape[last - step])
            keys[count], keys[count + 1] = _key(opening), _key(closing)
            count += 2
        for at in range(first, last + 1):
            keys[count] = _key(_mixed(np.uint64(1 << 40), shape[at]))
            count += 1
        keys[count] = _key(_mixed(np.uint64(1 << 41), np.uint64(np.log2(lengths[text] + 1))))
        count += 1
        bounds[text + 1] = count
    return keys[:count], bounds


@kernel
def slot_of(table: Ints, mask: int, keys: Ints, key: np.uint32) -> int:
    """The slot that holds the place of `key` in `keys`, or the free one (-1) where it belongs."""
    slot = np.int64(key) & mask
    while table[slot] >= 0 and keys[table[slot]] != key:
        slot = (slot + 1) & mask
    return int(slot)


@kernel
def mask_for(count: int) -> int:
    """One less than the size of a table with room for `count` keys."""
    size = 16
    while size < 3 * count:
        size *= 2
    return size - 1


@kernel
def _count(keys: Ints, starts: Ints, rows: Ints, bounds: Ints) -> tuple[Ints, Ints, Ints]:
    room = np.zeros(len(bounds), np.int64)
    for one in range(len(bounds) - 1):
        for row in rows[bounds[one] : bounds[one + 1]]:
            room[one] += starts[row + 1] - starts[row]
    found, counts = np.empty(room.sum(), np.uint32), np.empty(room.sum(), np.int32)
    last_seen, table = np.empty(room.max(), np.int32), np.empty(mask_for(room.max()) + 1, np.int32)
    ends = np.zeros(len(bounds), np.int64)
    for one in range(len(bounds) - 1):
        mask, size = mask_for(room[one]), 0
        own_keys, own_counts = found[ends[one] :], counts[ends[one] :]
        table[: mask + 1] = -1
        for member in range(bounds[one], bounds[one + 1]):
            for key in keys[starts[rows[member]] : starts[rows[member] + 1]]:
                slot = slot_of(table, mask, own_keys, key)
                if table[slot] < 0:
                    table[slot], own_keys[size], own_counts[size], last_seen[size] = size, key, 0, -1
                    size += 1
                own_counts[table[slot]] += last_seen[table[slot]] != member
                last_seen[table[slot]] = member
        ends[one + 1] = ends[one] + size
    return found[: ends[-1]].copy(), counts[: ends[-1]].copy(), ends
