"""Style markers: anything that a message has or lacks, with the messages that have it. Plain arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from authorship.arrays import Bools, Ints, positions_of, starts_of
from authorship.features.encoded import Spellings
from authorship.features.family import Occurrences, Span
from authorship.text.masking import original_offsets


class Kind(IntEnum):
    """Up to HOURS, every author is asked the same few questions. The rest are found among thousands."""

    TRAIT = 0
    LENGTH = 1
    LANGUAGE = 2
    HOURS = 3
    SIGN = 4
    EMOJI = 5
    SPELLING = 6
    WORD = 7
    FRAME = 8
    SIGNATURE = 9
    OPENING = 10


ALL, TIMED, FIRST_LANGUAGE = range(3)
"""The scopes: every message, those with a time of day, and from there on those of each language."""


@dataclass(frozen=True)
class Markers:
    """Marker `i` is in the messages `rows[starts[i]:starts[i + 1]]`, in rising order."""

    kinds: Ints
    topics: Bools
    scopes: Ints
    """Among which messages each is counted."""
    labels: Spellings
    starts: Ints
    rows: Ints
    begins: Ints
    ends: Ints
    """Its first place in each masked message, whose numbers are masked only from FRAME on.

    Empty up to HOURS, whose places are found when asked for. Markers of documents have every place
    instead, so that a row stands once for each use.
    """

    @classmethod
    def of(
        cls,
        described: Sequence[tuple[Kind, bool, str]],
        columns: Ints,
        rows: Ints,
        begins: Ints,
        ends: Ints,
        *,
        every: bool = False,
    ) -> "Markers":
        """From each marker's kind, topic and label, and its uses: the first in each row, or `every` one."""
        keys = columns.astype(np.int64) << 32 | rows.astype(np.int64)
        first = np.argsort(keys, kind="stable") if every else np.unique(keys, return_index=True)[1]
        return cls(
            np.array([kind for kind, _, _ in described], np.int8),
            np.array([topic for _, topic, _ in described], bool),
            np.full(len(described), ALL, np.int16),
            packed(label for _, _, label in described),
            starts_of(np.bincount(columns[first], minlength=len(described))),
            *(values[first].astype(np.int32) for values in (rows, begins, ends)),
        )

    @classmethod
    def joined(cls, parts: Sequence["Markers"]) -> "Markers":
        return cls(
            np.concatenate([part.kinds for part in parts]),
            np.concatenate([part.topics for part in parts]),
            np.concatenate([part.scopes for part in parts]),
            Spellings(
                "".join(part.labels.joined for part in parts),
                starts_of(np.concatenate([np.diff(part.labels.starts) for part in parts])),
            ),
            starts_of(np.concatenate([np.diff(part.starts) for part in parts])),
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.begins for part in parts]),
            np.concatenate([part.ends for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.kinds)

    def holders(self, marker: int) -> Ints:
        return self.rows[self.starts[marker] : self.starts[marker + 1]]

    def places(self, marker: int) -> dict[int, list[Span]]:
        """Its spans in each of its rows."""
        at, found = slice(*self.starts[marker : marker + 2]), dict[int, list[Span]]()
        for row, begin, end in zip(
            *(one[at].tolist() for one in (self.rows, self.begins, self.ends)), strict=True
        ):
            found.setdefault(row, []).append((begin, end))
        return found

    def take(self, markers: Ints) -> "Markers":
        at, starts = positions_of(self.starts, markers)
        labels = packed(self.labels[marker] for marker in markers.tolist())
        described = self.kinds[markers], self.topics[markers], self.scopes[markers]
        return Markers(*described, labels, starts, self.rows[at], self.begins[at], self.ends[at])

    def within(self, scopes: Ints, members: Bools) -> "Markers":
        """Each marker counted in its scope alone. `members` is scopes × messages."""
        kept = members[np.repeat(scopes, np.diff(self.starts)), self.rows]
        return replace(
            self,
            scopes=scopes.astype(np.int16),
            starts=np.searchsorted(np.flatnonzero(kept), self.starts),
            rows=self.rows[kept],
            begins=self.begins[kept],
            ends=self.ends[kept],
        )


def places_of(found: Occurrences) -> tuple[Ints, Ints, Ints]:
    """The row, begin and end of each occurrence."""
    rows = np.repeat(np.arange(len(found.starts) - 1), np.diff(found.starts))
    return rows, found.symbols.begins[found.first], found.symbols.ends[found.last]


def unmasked(text: str, spans: Iterable[Span], *, numbers: bool = False) -> list[Span]:
    """Spans of a masked text as spans of the text itself, without the empty ones."""
    offsets = original_offsets(text, numbers=numbers)
    return [(offsets[begin], offsets[end]) for begin, end in spans if begin < end]


def packed(strings: Iterable[str]) -> Spellings:
    listed = list(strings)
    return Spellings("".join(listed), starts_of(np.array([len(one) for one in listed], np.int64)))
