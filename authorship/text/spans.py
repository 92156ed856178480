"""Spans of characters: joining them, and sharing out amounts over them."""

from collections.abc import Iterable, Sequence

import numpy as np

from authorship.arrays import Floats, Ints


def joined(spans: Iterable[Sequence[int]], *, touching: bool = False) -> list[tuple[int, int]]:
    """The spans in order, without empty ones. Those that overlap, or with `touching` meet, become one.

    >>> joined([(4, 6), (0, 3), (2, 4)]), joined([(4, 6), (0, 4), (9, 9)], touching=True)
    ([(0, 4), (4, 6)], [(0, 6)])
    """
    found: list[tuple[int, int]] = []
    for begin, end in sorted((int(begin), int(end)) for begin, end in spans):
        if found and begin < found[-1][1] + touching:
            found[-1] = (found[-1][0], max(end, found[-1][1]))
        elif begin < end:
            found.append((begin, end))
    return found


def spread(values: Floats, begins: Ints, ends: Ints, length: int) -> Floats:
    """Characters × 1: each value shared evenly among the characters of its span. An empty span gets none.

    >>> spread(np.array([2.0, 1.0]), np.array([0, 1]), np.array([2, 2]), 3).ravel().tolist()
    [1.0, 2.0, 0.0]
    """
    each = np.where(ends > begins, values / np.maximum(ends - begins, 1), 0)
    steps = np.bincount(begins, each, length + 1) - np.bincount(ends, each, length + 1)
    return np.cumsum(steps[:length], dtype=np.float64)[:, None]
