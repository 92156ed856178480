"""For each feature of a family, the texts that hold it, and whose signature that makes it."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Ints, kernel, starts_of
from authorship.features.family import Family, Features, Occurrences
from authorship.features.function_words import function_words_of
from authorship.features.ngrams import CharacterNgrams, WordNgrams
from authorship.features.patterns import FlexiblePatterns
from authorship.features.style_runs import StyleRuns
from authorship.profiles.known import FEWEST_TEXTS, KnownTexts

FOLDS = 5
NOBODY = -1


def families(known: KnownTexts, min_count: int = FEWEST_TEXTS) -> dict[str, Family]:
    """Those that habits are made of, by name. An author must use an n-gram `min_count` times.

    That does not hold for patterns, which match in more texts than they are extracted from.
    """
    every = (
        CharacterNgrams(min_count),
        WordNgrams(min_count),
        FlexiblePatterns(FEWEST_TEXTS, partial_matches=False, min_word_count=known.min_word_count),
        StyleRuns(min_count, function_words_of(known.language_codes)),
    )
    return {family.name: family for family in every}


@dataclass(frozen=True)
class Postings:
    """The texts that hold column `i` exactly are `rows[starts[i]:starts[i + 1]]`."""

    features: Features
    starts: Ints
    rows: Ints
    counts: Ints
    owners: Ints
    """The one author who uses each column, in two texts at least, or NOBODY."""

    @classmethod
    def of(cls, family: Family, known: KnownTexts) -> "Postings":
        return cls.at(*family.fit_and_find(known.encoded, known.authors), known.authors)

    @classmethod
    def at(cls, features: Features, places: Occurrences, authors: Ints) -> "Postings":
        """From where the features occur in texts by these `authors`."""
        matrix = places.binary(len(features))
        counts = np.bincount(matrix.columns, minlength=len(features))
        starts = starts_of(counts)
        rows = _transpose(matrix.starts, matrix.columns, starts[:-1].copy())
        return cls(features, starts, rows, counts, _owners(starts, rows, authors))

    def holders(self, column: int) -> Ints:
        return self.rows[self.starts[column] : self.starts[column + 1]]

    def held_out_matches(self, authors: Ints, folds: Ints) -> Ints:
        """A row for each signature of the other folds in a text: column, owner, its texts, and the text."""
        return _held_out_matches(self.starts, self.rows, authors, folds)


@kernel
def _transpose(starts: Ints, columns: Ints, cursors: Ints) -> Ints:
    rows = np.empty(len(columns), np.int32)
    for row in range(len(starts) - 1):
        for column in columns[starts[row] : starts[row + 1]]:
            rows[cursors[column]] = row
            cursors[column] += 1
    return rows


@kernel
def _owner(rows: Ints, authors: Ints, folds: Ints, left_out: int) -> tuple[int, int]:
    """Whose signature a feature is without one fold, and in how many texts."""
    owner, count = NOBODY, 0
    for row in rows:
        if folds[row] != left_out:
            if count and authors[row] != owner:
                return NOBODY, 0
            owner, count = authors[row], count + 1
    return (owner if count >= FEWEST_TEXTS else NOBODY), count


@kernel
def _owners(starts: Ints, rows: Ints, authors: Ints) -> Ints:
    owners, one_fold = np.empty(len(starts) - 1, np.int32), np.zeros_like(authors)
    for column in range(len(owners)):
        owners[column] = _owner(rows[starts[column] : starts[column + 1]], authors, one_fold, -1)[0]
    return owners


@kernel
def _held_out_matches(starts: Ints, rows: Ints, authors: Ints, folds: Ints) -> Ints:
    matches = np.empty((len(rows), 4), np.int32)  # Only the pages written take memory.
    size = 0
    for column in range(len(starts) - 1):
        holders = rows[starts[column] : starts[column + 1]]
        for fold in range(FOLDS):
            owner, count = _owner(holders, authors, folds, fold)
            if owner == NOBODY:
                continue
            for row in holders:
                if folds[row] == fold:
                    matches[size, 0], matches[size, 1], matches[size, 2], matches[size, 3] = (
                        column,
                        owner,
                        count,
                        row,
                    )
                    size += 1
    return matches[:size].copy()
