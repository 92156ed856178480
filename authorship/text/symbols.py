"""Texts as arrays of characters or of words, the form that compiled loops read.

As in Schwartz et al. (section 2), a run of punctuation is a word, and so is each tag and mark.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Hashes, Ints, kernel, starts_of
from authorship.text.masking import END, START, TAGS

SPACE, LOWER, UPPER, CASELESS, DIGIT, ACCENT, IDEOGRAPH, APOSTROPHE, PUNCTUATION, TAG = range(1, 11)
"""The kinds of character. LOWER to ACCENT make up words; an ideograph is a word by itself."""

_KINDS = np.zeros(0x110000, np.uint8)
_LOWER_CASE = np.zeros(0x110000, np.uint32)


@dataclass(frozen=True)
class Symbols:
    """Several texts end to end. Each opens with the START mark and closes with the END mark."""

    values: Hashes
    """A code point for a character, a hash for a word."""
    starts: Ints
    """Text `i` is `values[starts[i]:starts[i + 1]]`."""
    begins: Ints
    ends: Ints
    """Each symbol's span in its masked text. The marks have empty spans."""

    def __len__(self) -> int:
        return len(self.starts) - 1


def characters(masked: Sequence[str]) -> Symbols:
    """The characters of masked texts.

    >>> characters(["hi"]).begins.tolist()
    [0, 0, 1, 2]
    """
    joined = "".join([f"{START}{text}{END}" for text in masked])
    values = np.frombuffer(joined.encode("utf-32-le"), np.uint32).astype(np.uint64)
    lengths = np.array([len(text) + 2 for text in masked], np.int64)
    starts = starts_of(lengths)
    return Symbols(values, starts, *_spans(starts))


@kernel
def _spans(starts: Ints) -> tuple[Ints, Ints]:
    begins, ends = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32)
    for text in range(len(starts) - 1):
        first, length = starts[text], starts[text + 1] - starts[text] - 2
        for at in range(length + 2):
            begins[first + at], ends[first + at] = max(at - 1, 0), min(at, length)
    return begins, ends


def kinds_of(chars: Symbols) -> Ints:
    """The kind of each character."""
    codes = chars.values.view(np.int64)
    kinds = _KINDS[codes]
    if kinds.all():
        return kinds
    # Classifying all of Unicode would slow every start, so characters are classified as they are met.
    for code in set(codes[kinds == 0].tolist()):
        _LOWER_CASE[code] = ord(chr(code).lower()[0])
        _KINDS[code] = _kind(chr(code))
    return _KINDS[codes]


def lower_cased(chars: Symbols) -> Symbols:
    """The same characters in lower case, one for one, so that offsets hold."""
    kinds_of(chars)
    values = _LOWER_CASE[chars.values.view(np.int64)].astype(np.uint64)
    return Symbols(values, chars.starts, chars.begins, chars.ends)


def _kind(char: str) -> int:
    if char in (START, END, *TAGS.values()):
        return TAG
    if char.isspace():
        return SPACE
    if char in "'’":
        return APOSTROPHE
    name, category = unicodedata.name(char, ""), unicodedata.category(char)
    if category[0] == "L" and name.startswith(("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER")):
        return IDEOGRAPH  # Scripts that put no space between words.
    if category in ("Mn", "Mc") and not name.startswith("VARIATION"):
        return ACCENT
    kinds = {"Ll": LOWER, "Lu": UPPER, "Lt": UPPER, "Lo": CASELESS, "Lm": CASELESS, "Nd": DIGIT}
    return kinds.get(category, PUNCTUATION)


def words(chars: Symbols) -> Symbols:
    """Group characters into words. A word of one character keeps its code point; a longer one is hashed.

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
