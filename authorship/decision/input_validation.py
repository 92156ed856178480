"""Which texts can be judged at all, and in what pieces. Held-out and questioned texts pass alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.corpus.readers.common.limits import MAX_TEXT_LENGTH
from authorship.text.language import Languages
from authorship.text.masking import TAGS, mask
from authorship.text.passages import PASSAGE_CHARACTERS

LETTER = re.compile(r"[^\W\d_]")
"""A masked text without one has no words."""

_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?!\S)")


@dataclass(frozen=True)
class InputValidator:
    languages: Languages
    shortest: float
    """The length of the shortest known texts, the odd ones aside."""
    passage_length: int
    """Texts are judged only in pieces of a length that the model was tested on."""
    most_passages: int
    """The most that one text counts as. Its passages share a topic and a kind, and so share their errors;
    how far is known only up to the length of the known texts."""

    @classmethod
    def of(cls, texts: pd.Series, writers: Ints) -> "InputValidator":
        shortest, longest = np.quantile(texts.str.len(), [0.01, 0.99])
        return cls(
            Languages.of(texts, writers),
            float(min(shortest, PASSAGE_CHARACTERS)),
            int(np.clip(longest, 40, PASSAGE_CHARACTERS)),
            max(1, round(longest / PASSAGE_CHARACTERS)),
        )

    def examine(self, texts: Sequence[str]) -> tuple[list[str], Bools]:
        """For each text: why it cannot be judged, or ""; and whether it is in a rare language."""
        found = [self._examine(text.strip()) for text in texts]
        return [reason for reason, _ in found], np.array([rare for _, rare in found], bool)

    def counted(self, passages: Ints) -> Ints:
        """How many passages texts of so many count as."""
        return np.minimum(passages, self.most_passages)

    def _examine(self, text: str) -> tuple[str, bool]:
        if len(text) > MAX_TEXT_LENGTH:
            return f"The text is longer than {MAX_TEXT_LENGTH:,} characters. Give a part of it.", False
        if not text:
            return "The text is empty.", False
        if not _PLAIN_WORD.search(text) and not LETTER.search(masked := mask(text, numbers=False)):
            has = {"links": TAGS["URL"] in masked, "mentions": TAGS["REF"] in masked}
            has["emoji, signs or numbers"] = bool("".join(masked.split()).strip(TAGS["URL"] + TAGS["REF"]))
            return f"The text has no words, only {' and '.join(name for name in has if has[name])}.", False
        if len(text) < self.shortest / 4:
            return "The text is far shorter than any that this model was tested on.", False
        return self.languages.examine(text)
