"""Finding a phrase in the original texts."""

import re
from collections.abc import Sequence

import numpy as np

from authorship.arrays import Ints, starts_of
from authorship.errors import SettingError
from authorship.text.symbols import ACCENT, LOWER, characters, kinds_of

LONGEST_PHRASE = 300


class PhraseFinder:
    """Searches texts as they were written, so a number or a mention finds only itself."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._joined = "\0".join(texts)
        self._starts = starts_of(np.array([len(text) + 1 for text in texts]))
        self._letter = f"(?-i:[a{_word_characters(self._joined)}])"

    def find(self, phrase: str, *, match_case: bool, whole_words: bool) -> tuple[Ints, Ints]:
        """The row of each use, and its span in that text. Any white space matches any other."""
        phrase = " ".join(phrase.split())
        if not 0 < len(phrase) <= LONGEST_PHRASE or "\0" in phrase:
            raise SettingError(f"Type a phrase of 1 to {LONGEST_PHRASE} visible characters to search for.")
        parts = [r"\s++" if char == " " else re.escape(char) for char in phrase]
        if whole_words and _word_characters(phrase[0]):
            parts.insert(1, f"(?<!{self._letter}.)")  # After the first character, it is tried far less often.
        if whole_words and _word_characters(phrase[-1]):
            parts.append(f"(?!{self._letter})")
        matches = re.finditer("".join(parts), self._joined, 0 if match_case else re.IGNORECASE)
        spans = np.array([match.span() for match in matches], np.int64).reshape(-1, 2)
        rows = np.searchsorted(self._starts, spans[:, 0], side="right") - 1
        return rows, spans - self._starts[rows, None]


def _word_characters(text: str) -> str:
    """The distinct characters of `text` that run together into words, which Chinese ones do not."""
    distinct = "".join(set(text)).encode(errors="ignore").decode()
    kinds = kinds_of(characters([distinct]))[1:-1]
    return "".join(char for char, kind in zip(distinct, kinds, strict=True) if LOWER <= kind <= ACCENT)
