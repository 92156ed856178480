"""How signatures and patterns fare on texts that played no part in finding them. Many arise by chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints, positions_of
from authorship.corpus.folds import deal
from authorship.profiles.known import FEWEST_TEXTS, LEAST_KEYNESS, KnownTexts, fewest_texts, keyness
from authorship.profiles.postings import FOLDS, Postings
from authorship.text.copies import copy_groups

BANDS = (3, 4, 6, 10, 20, 50)
"""Numbers of texts at which signatures stop counting as alike."""

_OWN_SHARES = (0.1, 0.25, 0.5, 0.75, 1)
"""The same for patterns, of the author's part in all the texts that hold one."""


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


def pattern_records(
    known: KnownTexts, folds: Ints, postings: Postings, author: int, candidates: Ints, listed: Ints
) -> dict[str, Ints | Floats]:
    """How some of an author's patterns fare in each fold, if the other folds single them out.

    `candidates` are all the patterns that the author repeats, in rising order, and hold those `listed`. A
    listed pattern was picked with every fold in view, which flatters its own record. So the precision is that
    of all candidates that were as frequent, and as much the author's own, before the fold was seen.
    """
    positions, starts = positions_of(postings.starts, candidates)
    rows, places = postings.rows[positions], np.repeat(np.arange(len(candidates)), np.diff(starts))
    is_own = known.authors == author
    sides = 2 * folds + is_own
    held = np.bincount(places * 2 * FOLDS + sides[rows], minlength=len(candidates) * 2 * FOLDS)
    held, sizes = held.reshape(-1, FOLDS, 2), np.bincount(sides, minlength=2 * FOLDS).reshape(FOLDS, 2)

    others, own = np.moveaxis(held.sum(axis=1, keepdims=True) - held, 2, 0)
    others_size, own_size = np.maximum(sizes.sum(axis=0) - sizes, 1).T
    strengths = [keyness(own[:, at], own_size[at], others[:, at], others_size[at]) for at in range(FOLDS)]
    singled_out = (np.stack(strengths, axis=1) >= LEAST_KEYNESS) & (own >= FEWEST_TEXTS)

    at = np.searchsorted(candidates, listed)
    wrong, right = (held[at] * singled_out[at, :, None]).sum(axis=1).T
    likeness = np.where(singled_out, _likeness(own, others), -1)[places, folds[rows]]
    all_others, all_own = held[at].sum(axis=1).T * (FOLDS - 1) / FOLDS
    marked = [
        is_own[np.unique(rows[likeness == one])] for one in _likeness(all_own.round(), all_others.round())
    ]
    return {
        "held_out_texts": right,
        "held_out_others_texts": wrong,
        "held_out_precision": np.array([one.mean() if len(one) else np.nan for one in marked]),
        "held_out_matches": np.array([len(one) for one in marked], np.int64),
    }


def _likeness(own: Ints, others: Ints) -> Ints:
    """A number that patterns share if they are about as frequent, and about as much the author's own."""
    parts = np.digitize(own / np.maximum(own + others, 1), _OWN_SHARES)
    return np.asarray(np.digitize(own, BANDS) * (len(_OWN_SHARES) + 1) + parts)
