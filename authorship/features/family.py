"""What every feature family provides. The SVM, signatures, concordances and evidence are built on this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from authorship.arrays import Floats, Ints, SparseRows, kernel, starts_of
from authorship.errors import SettingError
from authorship.features.encoded import Encoded
from authorship.text.masking import original_offsets
from authorship.text.spans import joined
from authorship.text.symbols import Symbols

Span = tuple[int, int]
"""`text[begin:end]` of an original, unmasked text."""

PAPER_SIZES = (50, 100, 200, 500, 1000)
"""The numbers of training texts an author for which Schwartz et al. give thresholds."""


@dataclass(frozen=True)
class Occurrences:
    """Where features occur. Those in text `i` are numbers `starts[i]` up to `starts[i + 1]`."""

    symbols: Symbols
    starts: Ints
    columns: Ints
    first: Ints
    last: Ints
    """The positions in `symbols` of each occurrence's first and last symbol."""

    def only(self, columns: Ints) -> "Occurrences":
        kept = np.flatnonzero(np.isin(self.columns, columns))
        starts = np.searchsorted(kept, self.starts)
        return Occurrences(self.symbols, starts, self.columns[kept], self.first[kept], self.last[kept])

    def binary(self, width: int) -> SparseRows:
        """A 1 for each feature that a text holds."""
        starts, columns = _distinct(self.starts, self.columns, width)
        return SparseRows(starts, columns, np.ones(len(columns), np.float32), width)

    def text_counts(self, width: int) -> Ints:
        """How many texts hold each feature."""
        return np.bincount(self.binary(width).columns, minlength=width)

    def bounds(self, row: int, text: str) -> tuple[Ints, Ints]:
        """Where the occurrences in one row begin and end in its original `text`."""
        offsets, within = np.array(original_offsets(text)), slice(self.starts[row], self.starts[row + 1])
        return offsets[self.symbols.begins[self.first[within]]], offsets[self.symbols.ends[self.last[within]]]

    def spans(self, row: int, text: str) -> list[Span]:
        """The parts of one row's original `text` that its occurrences cover, in order, overlaps joined."""
        begins, ends = self.bounds(row, text)
        return joined(zip(begins.tolist(), ends.tolist(), strict=True))


class Features(ABC):
    """A fitted family: numbered columns. A subclass is a frozen dataclass that a model file can store."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def name(self, column: int) -> str:
        """The feature as a person reads it."""

    @abstractmethod
    def occurrences(self, texts: Encoded) -> Occurrences:
        """Every exact match."""

    def transform(self, texts: Encoded) -> SparseRows:
        return self.occurrences(texts).binary(len(self))

    def grounds(self, texts: Encoded) -> Occurrences:
        """The places that give each value of `transform`."""
        return self.occurrences(texts)

    def locate(self, column: int, text: str) -> list[Span]:
        """The parts of `text` that give a column its value."""
        return self.grounds(Encoded.of([text])).only(np.array([column])).spans(0, text)


@dataclass(frozen=True)
class Family(ABC):
    """A kind of feature, and its settings."""

    name: ClassVar[str]
    paper_counts: ClassVar[tuple[int, ...]]
    """The paper's `min_count` at each of `PAPER_SIZES`."""

    min_count: int | None = None
    """How often some one author must use a feature (t_cng, t_wng, t_fp). None for the paper's value."""

    def __post_init__(self) -> None:
        if self.min_count is not None and self.min_count < 1:
            raise SettingError(f"min_count is {self.min_count}. Give 1 or more, or None for the paper's.")

    @abstractmethod
    def fit(self, texts: Encoded, authors: Ints) -> Features:
        """Choose the features. `authors` numbers the writers from 0."""

    def fit_and_find(self, texts: Encoded, authors: Ints) -> tuple[Features, Occurrences]:
        """The features, and their occurrences in the same texts."""
        features = self.fit(texts, authors)
        return features, features.occurrences(texts)

    def paper_count(self, authors: Ints) -> int:
        """The paper's threshold at the size nearest, in ratio, to the median author's number of texts."""
        size = np.median(np.bincount(authors))
        return self.paper_counts[int(np.abs(np.log(np.array(PAPER_SIZES) / size)).argmin())]


def side_by_side(parts: Sequence[SparseRows]) -> SparseRows:
    """Join the columns of several families for the same texts."""
    starts = starts_of(np.sum([np.diff(part.starts) for part in parts], axis=0))
    columns, values = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32)
    cursors, width = starts[:-1].copy(), 0
    for part in parts:
        _append(part.starts, part.columns, part.values, width, cursors, columns, values)
        width += part.width
    return SparseRows(starts, columns, values, width)


@kernel
def _append(
    starts: Ints,
    columns: Ints,
    values: Floats,
    shift: int,
    cursors: Ints,
    to_columns: Ints,
    to_values: Floats,
) -> None:
    for row in range(len(cursors)):
        to = cursors[row] - starts[row]
        for at in range(starts[row], starts[row + 1]):
            to_columns[to + at], to_values[to + at] = columns[at] + shift, values[at]
        cursors[row] = to + starts[row + 1]


@kernel
def _distinct(starts: Ints, columns: Ints, width: int) -> tuple[Ints, Ints]:
    last_row = np.full(width, -1, np.int32)
    new_starts, kept = np.zeros(len(starts), np.int64), np.empty(len(columns), np.int32)
    count = 0
    for row in range(len(starts) - 1):
        for column in columns[starts[row] : starts[row + 1]]:
            if last_row[column] != row:
                last_row[column], kept[count] = row, column
                count += 1
        new_starts[row + 1] = count
    return new_starts, kept[:count]
