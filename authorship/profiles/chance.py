"""Telling a habit from chance: how often it was shown independently, and how often it would have to be."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints, kernel, positions_of
from authorship.profiles.known import KnownTexts
from authorship.text.copies import copy_groups

SIGNIFICANCE = 0.05
"""The chance allowed that any signature of the whole corpus holds by luck."""

FEWEST_OCCASIONS = 5
"""Among many authors, fewer would rule out luck, but others too often turn out to write the same."""


@dataclass(frozen=True)
class Tallies:
    """A row for each feature and each author who uses it enough."""

    columns: Ints
    authors: Ints
    texts: Ints
    originals: Ints
    """The texts, with near-copies counted once."""
    occasions: Ints
    """The texts, with near-copies and those of one day counted once."""

    @classmethod
    def joined(cls, parts: Sequence["Tallies"]) -> "Tallies":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def take(self, kept: Bools) -> "Tallies":
        at = np.flatnonzero(kept)
        return Tallies(*(values[at] for values in vars(self).values()))

    def of_author(self, author: int, width: int) -> "Tallies":
        """A row for each of `width` features, also those that the author never uses."""
        own, counts = self.take(self.authors == author), np.zeros((3, width), np.int64)
        counts[:, own.columns] = own.texts, own.originals, own.occasions
        return Tallies(np.arange(width), np.full(width, author), *counts)


@dataclass(frozen=True)
class Occasions:
    """For each text, a number shared with its author's near-copies, and one with their texts of that day."""

    authors: Ints
    copies: Ints
    days: Ints

    @classmethod
    def of(cls, texts: Sequence[str], authors: Ints, times: "pd.Series | None" = None) -> "Occasions":
        """A text without a time has a day to itself."""
        days = -1 - np.arange(len(texts))
        if times is not None:
            dated = pd.factorize(times.dt.floor("D"))[0]
            days = np.where(dated < 0, days, dated)
        authors = authors.astype(np.int64)
        copies, days = (
            pd.factorize(one * (authors.max() + 1) + authors)[0] for one in (copy_groups(texts), days)
        )
        return cls(authors, copies, days)

    def tally(self, starts: Ints, rows: Ints, fewest: int = 1) -> Tallies:
        """For features held by `rows[starts[i]:starts[i + 1]]`, the authors with `fewest` such texts."""
        found = _tally(
            starts, rows.astype(np.int32, copy=False), self.authors, self.copies, self.days, fewest
        )
        return Tallies(*np.ascontiguousarray(found.T))

    def totals(self) -> Tallies:
        """A row for each author, in order, of all their texts."""
        return self.tally(np.array([0, len(self.authors)]), np.argsort(self.authors, kind="stable"))

    def count(self, starts: Ints, rows: Ints, columns: Ints) -> Ints:
        """The occasions of some of those features, by whatever author."""
        positions, own_starts = positions_of(starts, columns)
        found = self.tally(own_starts, rows[positions])
        return np.bincount(found.columns, found.occasions, len(columns)).astype(np.int64)


def occasions_needed(known: KnownTexts) -> Ints:
    """For each author, the occasions at which a signature holds.

    If words fell to authors at random, a feature would fall `n` times running to one who wrote a share `p` of
    the corpus with chance `p ** n`. Bonferroni's correction multiplies that by the candidates and the
    authors. The corpus's words stand for its candidates: they need no index, and are about 3 times as many.
    """
    encoded = known.encoded
    lengths = np.bincount(known.authors, np.diff(encoded.characters.starts))
    shares = np.maximum(lengths / lengths.sum(), known.sizes / known.sizes.sum())
    candidates = len(encoded.words.values)
    needed = np.ceil(np.log(SIGNIFICANCE / (candidates * len(shares))) / np.log(shares))
    return np.asarray(np.maximum(needed, FEWEST_OCCASIONS), np.int64)


@kernel
def _tally(starts: Ints, rows: Ints, authors: Ints, copies: Ints, days: Ints, fewest: int) -> Ints:
    found, size = np.empty((len(rows) // fewest, 5), np.int32), 0  # Only the pages written take memory.
    counts = np.zeros((authors.max() + 1, 3), np.int32)
    copy_seen, day_seen = np.full(len(copies), -1), np.full(len(days), -1)
    for column in range(len(starts) - 1):
        holders = rows[starts[column] : starts[column + 1]]
        if len(holders) < fewest:
            continue
        for row in holders:
            counts[authors[row], 0] += 1
            if copy_seen[copies[row]] != column:
                counts[authors[row], 1] += 1
                counts[authors[row], 2] += day_seen[days[row]] != column
                copy_seen[copies[row]] = day_seen[days[row]] = column
        for row in holders:
            author = authors[row]
            if counts[author, 0] >= fewest:
                found[size, 0], found[size, 1] = column, author
                for at in range(3):
                    found[size, 2 + at] = counts[author, at]
                size += 1
            counts[author, 0] = counts[author, 1] = counts[author, 2] = 0
    return found[:size].copy()
