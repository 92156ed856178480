"""A set of messages as one row: how many of its messages have each n-gram. Both scores read these rows."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from authorship.arrays import Floats, Hashes, Ints, SparseRows, kernel, starts_of
from authorship.parallel import THREADS, on_threads
from authorship.text.preprocessing import Preprocessing
from authorship.text.streams import Streams

Sets = Sequence[Sequence[str]]
"""The passages of several accounts, or of parts of accounts."""

LONGEST = {"characters": 4, "shape": 5, "words": 2}
"""The streams that the cohort's score reads, each with its longest n-gram."""

_BITS = 20
COLUMNS_A_STREAM = 1 << _BITS
"""N-grams are hashed into columns (Weinberger et al. 2009), so rows counted apart can be compared."""

COLUMNS = len(LONGEST) * COLUMNS_A_STREAM

_PASSAGES_AT_ONCE = 4_000
"""A budget of memory."""
_ROWS_AT_ONCE = 256
"""A row's number fits in a byte."""
_DENSE_FROM = 1 / 12
"""The share of the rows that must have a column for it to be held dense."""


class Stream(NamedTuple):
    """Some texts as symbols. Text `i` is `values[starts[i]:starts[i + 1]]`."""

    values: Hashes
    starts: Ints
    longest: int
    """The longest n-gram to count."""


def count_ngrams(streams: Sequence[Stream], texts: Ints, firsts: Ints) -> SparseRows:
    """Sets × n-grams, a stream after the other. Set `i` has the texts `texts[firsts[i]:firsts[i + 1]]`."""
    values, starts, longest = zip(*streams, strict=True)
    lengths, columns, counts = _count(values, starts, np.array(longest), texts, firsts)
    return SparseRows(starts_of(lengths), columns, counts, len(streams) * COLUMNS_A_STREAM)


def ngram_counts(sets: Sets, preprocessing: Preprocessing) -> SparseRows:
    """Sets × the n-grams of the streams in `LONGEST`.

    >>> int(ngram_counts([["so so", "so it goes"]], Preprocessing()).values.max())
    2
    """

    def count(batch: Ints) -> tuple[Ints, Ints, Floats]:
        read = Streams(preprocessing.apply(list(chain.from_iterable(sets[at] for at in batch))))
        symbols = {name: getattr(read, name) for name in LONGEST}
        streams = [Stream(own.values, own.starts, LONGEST[name]) for name, own in symbols.items()]
        rows = count_ngrams(streams, np.arange(sizes[batch].sum()), starts_of(sizes[batch]))
        return np.diff(rows.starts), rows.columns, rows.values

    sizes = np.array([len(own) for own in sets], np.int64)
    cuts = np.flatnonzero(np.diff(starts_of(sizes)[:-1] // _PASSAGES_AT_ONCE)) + 1
    batches = on_threads(count, np.split(np.arange(len(sets)), cuts))
    lengths, columns, counts = map(np.concatenate, zip(*batches, strict=True))
    return SparseRows(starts_of(lengths), columns, counts, COLUMNS)


def of_stream(counts: SparseRows, name: str) -> SparseRows:
    """The same rows, with the n-grams of one stream only."""
    kept = np.flatnonzero(counts.columns >> _BITS == list(LONGEST).index(name))
    return SparseRows(
        np.searchsorted(kept, counts.starts), counts.columns[kept], counts.values[kept], COLUMNS
    )


def inner_products(first: SparseRows, second: SparseRows) -> Floats:
    """First × second. Common columns are held dense, which is many times as fast as SciPy's product."""
    if len(first) > len(second):
        return inner_products(second, first).T

    def fill(tile: tuple[int, int, int]) -> None:
        begin, left, right = tile
        rows = first.starts[begin : begin + _ROWS_AT_ONCE + 1], first.columns, first.values
        others = second.starts[left : right + 1], second.columns, second.values
        products[begin : begin + _ROWS_AT_ONCE, left:right] = _products(*rows, *others)

    products, begins = np.zeros((len(first), len(second))), range(0, len(first), _ROWS_AT_ONCE)
    if first is second:
        on_threads(fill, [(begin, begin, len(second)) for begin in begins])
        return np.asarray(np.triu(products) + np.triu(products, 1).T)
    # Where the first rows are too few to occupy the threads, the second are shared out.
    width = max(-(-len(second) * len(begins) // THREADS), _ROWS_AT_ONCE)
    on_threads(
        fill, [(begin, left, left + width) for begin in begins for left in range(0, len(second), width)]
    )
    return products


@kernel
def _count(
    values: tuple[Hashes, ...], starts: tuple[Ints, ...], longest: Ints, texts: Ints, firsts: Ints
) -> tuple[Ints, Ints, Floats]:
    """The rows' lengths, columns and counts."""
    room = 0
    for stream in range(len(longest)):
        room += (starts[stream][texts + 1] - starts[stream][texts]).sum() * longest[stream]
    columns, counts = np.empty(room, np.int32), np.empty(room, np.float32)
    last_members, places = np.empty(room, np.int32), np.full(COLUMNS_A_STREAM, -1, np.int32)
    lengths, filled = np.zeros(len(firsts) - 1, np.int64), 0
    for row in range(len(lengths)):
        for stream in range(len(longest)):
            symbols, bounds, first_place = values[stream], starts[stream], filled
            for member in range(firsts[row], firsts[row + 1]):
                end = bounds[texts[member] + 1]
                for start in range(bounds[texts[member]], end):
                    key = np.uint64(1)
                    for at in range(start, min(start + longest[stream], end)):
                        key = (key ^ (key >> np.uint64(29)) ^ symbols[at]) * np.uint64(0x9E3779B97F4A7C15)
                        column = np.int64(key >> np.uint64(64 - _BITS))
                        place = places[column]
                        if place < first_place:
                            places[column], columns[filled] = filled, stream * COLUMNS_A_STREAM + column
                            counts[filled], last_members[filled] = 1, member
                            filled += 1
                        elif last_members[place] != member:
                            counts[place], last_members[place] = counts[place] + 1, member
            lengths[row] += filled - first_place
    return lengths, columns[:filled].copy(), counts[:filled].copy()


@kernel
def _products(
    starts: Ints, columns: Ints, values: Floats, other_starts: Ints, other_columns: Ints, other_values: Floats
) -> Floats:
    """The first rows are indexed by column, and the others looked up in that index."""
    height, own = len(starts) - 1, columns[starts[0] : starts[-1]]
    places, holders, used = np.zeros(COLUMNS, np.int32), np.zeros(len(own) + 1, np.int32), 0
    for column in own:
        if not places[column]:
            used += 1
            places[column] = used
        holders[places[column]] += 1
    is_dense = holders[: used + 1] > _DENSE_FROM * height
    widths = np.where(is_dense, np.int64(height), holders[: used + 1])
    ends = np.cumsum(widths)
    filled = ends - widths
    rows, weights = np.zeros(ends[-1], np.uint8), np.zeros(ends[-1], np.float32)
    for row in range(height):
        for at in range(starts[row], starts[row + 1]):
            place = places[columns[at]]
            cell = filled[place] + (row if is_dense[place] else 0)
            rows[cell], weights[cell] = row, values[at]
            filled[place] += not is_dense[place]
    products, sums = np.empty((height, len(other_starts) - 1), np.float32), np.empty(height, np.float32)
    for other in range(len(other_starts) - 1):
        sums[:] = 0
        for at in range(other_starts[other], other_starts[other + 1]):
            place = places[other_columns[at]]
            if place > 0:
                begin, end, value = np.uint64(ends[place - 1]), np.uint64(ends[place]), other_values[at]
                if end - begin == height:
                    for row in range(height):
                        sums[row] += value * weights[begin + np.uint64(row)]
                else:
                    for held in range(begin, end):
                        sums[rows[held]] += value * weights[held]
        products[:, other] = sums
    return products
