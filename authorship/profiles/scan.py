"""Counting a few n-grams in a whole corpus, without an index."""

import numpy as np

from authorship.arrays import Bools, Hashes, Ints, kernel

_BUCKET_BITS = 15


@kernel
def _roll(state: np.uint64, symbol: np.uint64, shift: np.uint64) -> np.uint64:
    """A hash of the last 64 / `shift` symbols: older ones are shifted out."""
    return np.uint64((state << shift) + symbol)


@kernel
def _bucket(state: np.uint64) -> np.uint64:
    return np.uint64((state * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - _BUCKET_BITS))


@kernel
def occurs_at_most(
    corpus: Hashes, source: Hashes, first: Ints, last: Ints, allowed: Ints, window: int
) -> Bools:
    """Whether `corpus` holds each n-gram `source[first:last + 1]` no more than `allowed` times.

    None is shorter than `window`, which is 2 or 4. An n-gram leaves the search once it is over its
    allowance, so the common ones cost almost nothing.
    """
    shift = np.uint64(64 // window)
    heads, following = np.full(1 << _BUCKET_BITS, -1, np.int32), np.empty(len(first), np.int32)
    for ngram in range(len(first)):
        state = np.uint64(0)
        for symbol in source[last[ngram] + 1 - window : last[ngram] + 1]:
            state = _roll(state, symbol, shift)
        following[ngram], heads[_bucket(state)] = heads[_bucket(state)], ngram
    left, open_count, state = allowed.copy(), len(first), np.uint64(0)
    for at in range(len(corpus) if open_count else 0):
        state = _roll(state, corpus[at], shift)
        ngram, previous = heads[_bucket(state)], -1
        while ngram >= 0:
            back, size = 0, last[ngram] - first[ngram] + 1
            while back < size and back <= at and corpus[at - back] == source[last[ngram] - back]:
                back += 1
            left[ngram] -= back == size
            if left[ngram] >= 0:
                previous = ngram
            elif open_count == 1:
                return left >= 0
            else:
                open_count -= 1
                if previous < 0:
                    heads[_bucket(state)] = following[ngram]
                else:
                    following[previous] = following[ngram]
            ngram = following[ngram]
    return left >= 0
