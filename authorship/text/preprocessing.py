"""What a method lets be seen of a text. All else that feeds a chance, such as the length, sees the same."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Ints
from authorship.text.passages import passage_spans


@dataclass(frozen=True)
class Preprocessing:
    """None at all. A method that must not see something has a subclass."""

    def apply(self, texts: Sequence[str]) -> Sequence[str]:
        return texts

    def lengths(self, processed: Sequence[str]) -> Ints:
        """In characters of the texts as they were written, as far as what `apply` gave can tell."""
        return np.array([len(text) for text in processed], np.int64)

    def passage_spans(self, text: str, length: int) -> list[tuple[int, int]]:
        return passage_spans(text, length)

    def keeps(self, pieces: Sequence[str]) -> Bools:
        """Which pieces of text are seen as they are. No other can be a reason for an answer."""
        return np.array([a == b for a, b in zip(pieces, self.apply(pieces), strict=True)], bool)
