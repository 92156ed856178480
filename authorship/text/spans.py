"""Sharing out amounts over the characters that earned them."""

import numpy as np

from authorship.arrays import Floats, Ints


def spread(values: Floats, begins: Ints, ends: Ints, length: int) -> Floats:
    """Characters × 1: each value shared evenly among the characters of its span. An empty span gets none.

    >>> spread(np.array([2.0, 1.0]), np.array([0, 1]), np.array([2, 2]), 3).ravel().tolist()
    [1.0, 2.0, 0.0]
    """
    each = np.where(ends > begins, values / np.maximum(ends - begins, 1), 0)
    steps = np.bincount(begins, each, length + 1) - np.bincount(ends, each, length + 1)
    return np.cumsum(steps[:length], dtype=np.float64)[:, None]
