"""Sets of messages, each taken to have one writer."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints


@dataclass(frozen=True, eq=False, repr=False)
class TextSets:
    """A document is cut into passages, and a short message is one."""

    texts: list[list[str]]
    sizes: Ints
    """In characters."""
    messages: Ints
    """How many messages the passages are from."""
    days: Floats
    """The median, or NaN."""

    @classmethod
    def of_messages(cls, sets: list[list[str]]) -> "TextSets":
        """Undated, and with each message as one passage."""
        sizes, messages = (
            np.array([(sum(map(len, own)), len(own)) for own in sets], np.int64).reshape(-1, 2).T
        )
        return cls(sets, sizes, messages, np.full(len(sets), np.nan))

    def __len__(self) -> int:
        return len(self.texts)

    def __add__(self, other: "TextSets") -> "TextSets":
        return TextSets(
            self.texts + other.texts,
            np.append(self.sizes, other.sizes),
            np.append(self.messages, other.messages),
            np.append(self.days, other.days),
        )

    def take(self, chosen: Ints) -> "TextSets":
        texts = [self.texts[at] for at in chosen]
        return TextSets(texts, self.sizes[chosen], self.messages[chosen], self.days[chosen])

    @property
    def passages(self) -> Ints:
        return np.array([len(own) for own in self.texts], np.int64)


def sample(texts: Sequence[str], most: int) -> list[str]:
    """At most `most` texts, chosen by their content, so that the order of rows does not matter."""
    if len(texts) <= most:
        return list(texts)
    return sorted(texts, key=lambda text: zlib.crc32(text.encode(errors="replace")))[:most]
