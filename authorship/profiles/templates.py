"""Telling the fixed wording of an app or a feed from what a person types."""

import numpy as np

from authorship.arrays import Bools, Ints
from authorship.features.encoded import Encoded
from authorship.text.masking import END, START, TAGS

_MOSTLY = 2 / 3
_REACH = np.arange(-5, 9)
_FIXED_WORDS = 5
_LINKED_SHARE, _FIXED_BESIDE_LINK = 0.9, 3
_URL = ord(TAGS["URL"])


class Templates:
    """Looks round some places in one author's texts."""

    def __init__(self, texts: Encoded) -> None:
        words = texts.lower_words
        every = np.arange(len(words.values))
        self._values, self._starts = words.values, words.starts
        self._ends = texts.extents(words, every, every)[1]
        self._linked: Bools = np.logical_or.reduceat(words.values == _URL, words.starts[:-1])

    def surround(self, begins: Ints) -> bool:
        """Whether the places that begin at these characters mostly stand amid the same words and signs.

        Five make a template. Apps post links, so three do if nearly every message has one, and one of the
        three is the link or the start of the message.
        """
        at = np.searchsorted(self._ends, begins, side="right")
        rows = np.searchsorted(self._starts, at, side="right") - 1
        near = at[:, None] + _REACH
        inside = (near >= self._starts[rows, None]) & (near < self._starts[rows + 1, None])
        values = np.where(inside, self._values[np.clip(near, 0, len(self._values) - 1)], 0)
        usual = np.sort(values, axis=0)[len(values) // 2]  # What most of a column hold is its median.
        fixed = usual[(usual != 0) & ((values == usual).mean(axis=0) >= _MOSTLY)].tolist()
        if sum(value not in (ord(START), ord(END)) for value in fixed) >= _FIXED_WORDS:
            return True
        anchored = _URL in fixed or ord(START) in fixed
        return anchored and len(fixed) >= _FIXED_BESIDE_LINK and self._linked[rows].mean() >= _LINKED_SHARE
