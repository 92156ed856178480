"""Splitting known texts into parts to learn from and parts to test on, without leaks between them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.text.copies import copy_groups
from authorship.text.passages import PASSAGE_CHARACTERS, passage_spans

PARTS = 5


@dataclass(frozen=True)
class Passages:
    """A corpus as methods see it: long messages cut up, in order of author and then of time."""

    texts: list[str]
    names: tuple[str, ...]
    authors: Ints
    """Each passage's author, as a position in `names`."""
    messages: Ints
    """The row of the message that each passage is from."""
    groups: Ints
    """Passages of one message, or of copies and edited copies, share a group, which stays in one fold."""
    timed: Bools
    """For each author, whether their messages are in a known order of time."""

    @classmethod
    def of(cls, messages: pd.DataFrame, length: int = PASSAGE_CHARACTERS) -> "Passages":
        authors, names = pd.factorize(messages["author"], sort=True)
        times = messages["time"].groupby(authors)
        timed = ((times.count() >= 0.9 * times.size()) & (times.nunique() > 1)).to_numpy()
        order = np.lexsort((messages["time"].rank(method="min").fillna(0), authors))
        whole = messages["text"].tolist()
        pieces = [
            (row, whole[row][a:b]) for row in order.tolist() for a, b in passage_spans(whole[row], length)
        ]
        rows = np.array([row for row, _ in pieces])
        texts = [text for _, text in pieces]
        return cls(texts, tuple(names), authors[rows], rows, copy_groups(texts, rows), timed)


def deal(groups: Ints, authors: Ints, count: int, *, in_blocks: bool, timed: Bools | None = None) -> Ints:
    """Each row's fold, of `count`. Every author is spread over the folds, and a group stays in one.

    An author's groups are dealt in turn, or `in_blocks` of neighbours. The last block of a `timed` author is
    always the last fold. A group that several authors share goes where its first row puts it.

    >>> deal(np.array([0, 1, 1, 2, 3]), np.zeros(5, int), 2, in_blocks=True).tolist()
    [0, 0, 0, 1, 1]
    """
    _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
    order = np.lexsort((firsts, authors[firsts]))
    owners, turns = authors[firsts][order], np.arange(len(order))
    if in_blocks:
        from_last = np.searchsorted(owners, owners, side="right") - 1 - turns
        # Shifting the blocks by author spreads those with fewer texts than folds over all of them.
        shifts = owners if timed is None else np.where(timed[owners], 0, owners)
        turns = count - 1 - from_last * count // np.bincount(owners)[owners] + shifts
    folds = np.empty(len(order), np.int64)
    folds[order] = turns % count
    return folds[places]


@dataclass(frozen=True)
class Fold:
    """Rows of `Passages`. Test rows by an author with no training row are a stranger's."""

    train: Ints
    test: Ints


class Splitter:
    """Makes the folds of one corpus. Each author with times is tested on their newest fifth.

    The others are tested on blocks of neighbouring rows. Files tend to be in order of time or of topic, and a
    random split would let a text's neighbours give it away.
    """

    def __init__(self, passages: Passages, *, stand_ins: Bools | None = None, seed: int = 0) -> None:
        """`stand_ins` marks the authors who take turns at being strangers; by default all do."""
        self._passages = passages
        self._random = np.random.default_rng(seed)
        self._groups = passages.groups.copy()
        taking_turns = np.arange(len(passages.names)) if stand_ins is None else np.flatnonzero(stand_ins)
        self._turns = np.full(len(passages.names), -1)
        self._turns[taking_turns] = np.random.default_rng(seed).permutation(len(taking_turns)) % PARTS
        self._bounds = np.searchsorted(passages.authors, np.arange(len(passages.names) + 1))
        self.lone_documents = [author for author in range(len(passages.names)) if self._cut_if_lone(author)]
        """Authors with one long text. They are tested on a block of it, which flatters the method."""
        self._parts = deal(self._groups, passages.authors, PARTS, in_blocks=True, timed=passages.timed)

    def fold(self, number: int, *, strangers: bool, most_tests: int | Ints) -> Fold:
        """Fold 0 to 4, with about `most_tests` test rows an author at most.

        With `strangers`, a fifth of the stand-ins is left out of training altogether.
        """
        passages = self._passages
        absent = ((self._turns == number) & strangers)[passages.authors]
        test_part = np.where(passages.timed, PARTS - 1, number)[passages.authors]
        train = ~absent & (self._parts != test_part)
        untrained = np.bincount(passages.authors[train], minlength=len(passages.names)) == 0
        train |= ~absent & untrained[passages.authors]
        test = np.flatnonzero(~np.isin(self._groups, self._groups[train]))
        return Fold(np.flatnonzero(train), self._sample(test, most_tests))

    def _rows(self, author: int) -> slice:
        return slice(self._bounds[author], self._bounds[author + 1])

    def _cut_if_lone(self, author: int) -> bool:
        rows = self._rows(author)
        count = rows.stop - rows.start
        if count == 1 or np.ptp(self._passages.messages[rows]):
            return False
        self._groups[rows] = self._groups.max() + 1 + np.arange(count) * PARTS // count
        return True

    def _sample(self, rows: Ints, most: int | Ints) -> Ints:
        """Whole messages at random, so that neither time nor the figures go to the most prolific author."""
        passages = self._passages
        random_keys = self._random.random(passages.messages.max() + 1)[passages.messages[rows]]
        rows = rows[np.lexsort((random_keys, passages.authors[rows]))]
        authors = passages.authors[rows]
        early = (
            np.arange(len(rows)) - np.searchsorted(authors, authors)
            < np.broadcast_to(most, len(self._turns))[authors]
        )
        return np.sort(rows[np.isin(passages.messages[rows], passages.messages[rows[early]])])
