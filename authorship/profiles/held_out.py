"""How signatures fare on texts that played no part in finding them. A small corpus makes many by chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.corpus.folds import deal
from authorship.profiles.known import KnownTexts, fewest_texts
from authorship.profiles.postings import FOLDS, Postings
from authorship.text.copies import copy_groups

BANDS = (3, 4, 6, 10, 20, 50)
"""Numbers of texts at which signatures stop counting as alike."""


@dataclass(frozen=True)
class HeldOutRecord:
    """Held-out texts that hold a k-signature of one author, found in the other folds."""

    texts: int
    """All of the author's texts; each was held out once."""
    right: int
    """Those of them that hold such a signature."""
    wrong: int
    """Other authors' texts that hold one."""


class HeldOutSignatures:
    """Every match between a text and a signature of the other folds."""

    def __init__(self, known: KnownTexts, families: Sequence[Postings]) -> None:
        self._known = known
        self.folds = deal(copy_groups(known.texts), known.authors, FOLDS, in_blocks=False)
        self._matches = [postings.held_out_matches(known.authors, self.folds) for postings in families]

    def record(self, author: int, k: float) -> HeldOutRecord:
        rows = np.concatenate([matches[:, 3] for matches in self._of(author, k)])
        return HeldOutRecord(int(self._known.sizes[author]), *self._right_and_wrong(author, rows))

    def shares(self, author: int, k: float, columns: Sequence[Ints]) -> Floats:
        """For each signature, the share of the author's texts that hold it as one of the other folds."""
        hits = [
            np.searchsorted(matches[:, 0], wanted, side="right") - np.searchsorted(matches[:, 0], wanted)
            for matches, wanted in zip(self._of(author, k), columns, strict=True)
        ]
        shares: Floats = np.concatenate(hits) / self._known.sizes[author]
        return shares

    def precisions(self, author: int, counts: Ints) -> tuple[Floats, Ints]:
        """For signatures in `counts` texts: the precision of this author's like ones, and its basis.

        A signature of the whole corpus is in no other author's text, held out or not, so its own precision
        is always 100%. The like ones include those that a held-out text disproved.
        """
        matches = np.concatenate(self._of(author, 0))
        bands = np.digitize(matches[:, 2], BANDS)
        tallies = [self._right_and_wrong(author, matches[bands == band, 3]) for band in range(len(BANDS) + 1)]
        right, wrong = np.array(tallies)[np.digitize(np.round(counts * (FOLDS - 1) / FOLDS), BANDS)].T
        return np.where(right + wrong, right / np.maximum(right + wrong, 1), np.nan), right + wrong

    def _of(self, author: int, k: float) -> list[Ints]:
        own_folds = self.folds[self._known.rows[author]]
        needed = fewest_texts(k, len(own_folds) - np.bincount(own_folds, minlength=FOLDS))
        owned = [matches[matches[:, 1] == author] for matches in self._matches]
        return [matches[matches[:, 2] >= needed[self.folds[matches[:, 3]]]] for matches in owned]

    def _right_and_wrong(self, author: int, rows: Ints) -> tuple[int, int]:
        writers = self._known.authors[np.unique(rows)]
        return int((writers == author).sum()), int((writers != author).sum())
