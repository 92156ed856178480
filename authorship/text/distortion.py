"""Text distortion: texts with their content words masked, so that only their style is left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from authorship.arrays import Bools, Hashes, Ints, kernel
from authorship.text.masking import TAGS, original_offsets
from authorship.text.passages import passage_spans
from authorship.text.preprocessing import Preprocessing
from authorship.text.streams import Streams
from authorship.text.symbols import APOSTROPHE, DIGIT, UPPER, Symbols, kinds_of

_STAND_INS = {TAGS["REF"]: "@x", TAGS["URL"]: "http://x"}
"""Methods mask their texts themselves, so a mention and a link stay a mention and a link."""

_SMALL, _CAPITAL, _DIGIT = map(ord, "xX0")


@dataclass(frozen=True)
class Distortion(Preprocessing):
    """Each content word becomes its shape, which shows its case and neither its letters nor its length.

    >>> from authorship.features.function_words import function_words
    >>> texts = ["@ada I don't think  that NASA's Voyager left in 1977 :) #space"]
    >>> Distortion(function_words(texts)).apply(texts)
    ["@x I don't x  that XX'x Xx x in 0000 :) #x"]
    """

    function_words: Hashes
    shrinkage: float = 1.0
    """The known texts' length when distorted, as a share of their own."""

    def apply(self, texts: Sequence[str]) -> list[str]:
        return [_spelled(masked) for masked in _masked(texts, self.function_words)[0]]

    def lengths(self, processed: Sequence[str]) -> Ints:
        return np.rint(super().lengths(processed) / self.shrinkage).astype(np.int64)

    def passage_spans(self, text: str, length: int) -> list[tuple[int, int]]:
        """The distorted text is cut, or a longer word would move the cuts and with them the scores."""
        distorted, offsets = self.with_offsets(text)
        begins = [begin for begin, _ in passage_spans(distorted, math.ceil(length * self.shrinkage))]
        return list(pairwise(np.unique([*offsets[begins], len(text)]).tolist()))

    def with_offsets(self, text: str) -> tuple[str, Ints]:
        """The text distorted, and where in `text` each of its characters begins and the last one ends."""
        (masked,), begins = _masked([text], self.function_words)
        offsets = np.array(original_offsets(text, numbers=False))[begins[1:]]
        widths = [len(_STAND_INS.get(character, character)) for character in masked]
        return _spelled(masked), offsets.repeat([*widths, 1])


def _masked(texts: Sequence[str], function_words: Hashes) -> tuple[list[str], Ints]:
    """The texts, and where each character and each text's two marks begin in the masked original."""
    streams = Streams(texts, function_words)
    masked, kept = distorted(streams.characters, streams.words, streams.content_words)
    return masked, streams.characters.begins[kept]


def distorted(chars: Symbols, words: Symbols, content: Bools) -> tuple[list[str], Ints]:
    """The texts with their `content` words as shapes, and where each character and mark is in `chars`."""
    origins = np.repeat(chars.starts[:-1] + 1, np.diff(words.starts))[content]
    spans = origins + words.begins[content], origins + words.ends[content]
    codes, kept = _as_shapes(chars.values, kinds_of(chars), *spans)
    joined, starts = codes.astype("<u4").tobytes().decode("utf-32-le"), np.searchsorted(kept, chars.starts)
    return [joined[a + 1 : b - 1] for a, b in pairwise(starts.tolist())], kept


@kernel
def _as_shapes(values: Hashes, kinds: Ints, begins: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The characters that remain, and their positions. A run keeps one small letter, or two capitals."""
    hidden = np.zeros(len(values), np.bool_)
    for word in range(len(begins)):
        hidden[begins[word] : ends[word]] = True
    codes, kept = np.empty(len(values), np.uint32), np.empty(len(values), np.int64)
    count = small = capitals = 0
    for at in range(len(values)):
        masked = hidden[at] and kinds[at] != APOSTROPHE
        is_capital, is_digit = masked and kinds[at] == UPPER, masked and kinds[at] == DIGIT
        small = small + 1 if masked and not (is_capital or is_digit) else 0
        capitals = capitals + 1 if is_capital else 0
        codes[count] = _SMALL if small else _CAPITAL if is_capital else _DIGIT if is_digit else values[at]
        kept[count] = at
        count += small <= 1 and capitals <= 2
    return codes[:count], kept[:count]


def _spelled(masked: str) -> str:
    for tag, stand_in in _STAND_INS.items():
        masked = masked.replace(tag, stand_in)
    return masked
