"""Words. As in Schwartz et al. (section 2), a run of punctuation is a word, and so is each tag and mark."""

import numpy as np

from authorship.arrays import Hashes, Ints, kernel
from authorship.text.symbols import ACCENT, APOSTROPHE, LOWER, PUNCTUATION, SPACE, Symbols, kinds_of


def words(chars: Symbols) -> Symbols:
    """Group characters into words. A word of one character keeps its code point; a longer one is hashed.

    >>> from authorship.text.symbols import characters
    >>> text = "don't go!!"
    >>> found = words(characters([text]))
    >>> [text[begin:end] for begin, end in zip(found.begins, found.ends)]
    ['', "don't", 'go', '!!', '']
    """
    values, first, last = _group(chars.values, kinds_of(chars))
    return Symbols(values, np.searchsorted(first, chars.starts), chars.begins[first], chars.ends[last])


@kernel
def _group(codes: Hashes, kinds: Ints) -> tuple[Hashes, Ints, Ints]:
    values = np.empty(len(codes), np.uint64)
    first, last = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
    count = at = 0
    while at < len(codes):
        if kinds[at] == SPACE:
            at += 1
            continue
        end = at + 1  # The END mark stops every run, so no bound is checked.
        if LOWER <= kinds[at] <= ACCENT:
            while LOWER <= kinds[end] <= ACCENT or (
                kinds[end] == APOSTROPHE and LOWER <= kinds[end + 1] <= ACCENT
            ):
                end += 1
        elif APOSTROPHE <= kinds[at] <= PUNCTUATION:
            while APOSTROPHE <= kinds[end] <= PUNCTUATION:
                end += 1
        value = codes[at]
        for position in range(at + 1, end):
            value *= np.uint64(0xD6E8FEB86659FD93)
            value = (value ^ (value >> np.uint64(32))) + codes[position]
        values[count], first[count], last[count] = value, at, end - 1
        count += 1
        at = end
    return values[:count].copy(), first[:count], last[:count]
