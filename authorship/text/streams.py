"""Ways of reading a text as a stream of symbols, each blind to something that the others see."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Hashes, Ints, kernel
from authorship.text.masking import mask
from authorship.text.symbols import (
    ACCENT,
    CASELESS,
    DIGIT,
    IDEOGRAPH,
    LOWER,
    UPPER,
    Symbols,
    characters,
    kinds_of,
    lower_cased,
    words,
)

_NO_WORDS = np.zeros(0, np.uint64)


class Texts(list[str]):
    """Raw texts that several readers take in turn, so that they are masked and split into words once."""

    _symbols: tuple[Symbols, Ints, Symbols] | None = None

    @property
    def symbols(self) -> tuple[Symbols, Ints, Symbols]:
        """The masked characters, their kinds, and the words in lower case."""
        if self._symbols is None:
            chars = characters([mask(text, numbers=False) for text in self])
            self._symbols = chars, kinds_of(chars), words(lower_cased(chars))
        return self._symbols


class Streams:
    """The streams of some raw texts. Mentions and links are masked; digits are kept, for they show habits."""

    def __init__(self, texts: Sequence[str], common_words: Hashes = _NO_WORDS) -> None:
        """`common_words` are those that the skeleton keeps."""
        self.characters, self._kinds, self.words = (
            texts if isinstance(texts, Texts) else Texts(texts)
        ).symbols
        self.common_words = common_words

    @cached_property
    def shape(self) -> Symbols:
        """A run of lower-case letters is `a`, a capital `A`, a run of capitals `AA`, a digit `0`."""
        return _merged(self.characters, *_shape(self.characters.values, self._kinds))

    @cached_property
    def punctuation(self) -> Symbols:
        """The text without its letters, digits and spaces."""
        kept = np.flatnonzero(self._kinds > IDEOGRAPH)
        chars = self.characters
        starts = np.searchsorted(kept, chars.starts)
        return Symbols(chars.values[kept], starts, chars.begins[kept], chars.ends[kept])

    @cached_property
    def content_words(self) -> Bools:
        """For each of `words`, whether it is of letters or digits and not among `common_words`."""
        found = self.words
        kept = pd.Index(found.values).isin(self.common_words)
        return np.asarray((self._first_kinds <= IDEOGRAPH) & (found.begins < found.ends) & ~kept)

    @cached_property
    def skeleton(self) -> Symbols:
        """Words, with the content words reduced to the kind of their first character."""
        found = self.words
        values = np.where(self.content_words, self._first_kinds, found.values)
        return Symbols(values, found.starts, found.begins, found.ends)

    @cached_property
    def _first_kinds(self) -> Ints:
        found = self.words
        return self._kinds[np.repeat(self.characters.starts[:-1], np.diff(found.starts)) + found.begins + 1]


def _merged(chars: Symbols, values: Hashes, opens: Bools) -> Symbols:
    """One symbol for each character that `opens` a run, spanning the run."""
    first = np.flatnonzero(opens)
    last = np.append(first[1:], len(opens))[: len(first)] - 1
    return Symbols(values[first], np.searchsorted(first, chars.starts), chars.begins[first], chars.ends[last])


@kernel
def _shape(codes: Hashes, kinds: Ints) -> tuple[Hashes, Bools]:
    values, opens = codes.copy(), np.ones(len(codes), np.bool_)
    for at in range(len(codes)):
        kind = kinds[at]
        if kind in (LOWER, CASELESS, IDEOGRAPH, ACCENT):
            values[at] = ord("a")
            opens[at] = values[at - 1] != ord("a")
        elif kind == UPPER:
            values[at] = ord("A")
            opens[at] = kinds[at - 1] != UPPER or kinds[at - 2] != UPPER
        elif kind == DIGIT:
            values[at] = ord("0")
    return values, opens
