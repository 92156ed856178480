"""Splitting known texts into parts to learn from and parts to test on, without leaks between them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.corpus.near_copies import near_copy_groups
from authorship.text.passages import passage_spans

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
    """Passages of one message, or of near-copies, share a group, and a group stays in one fold."""
    timed: Bools
    """For each author, whether their messages are in a known order of time."""

    @classmethod
    def of(cls, messages: pd.DataFrame) -> "Passages":
        authors, names = pd.factorize(messages["author"], sort=True)
        times = messages["time"].groupby(authors)
        timed = ((times.count() >= 0.9 * times.size()) & (times.nunique() > 1)).to_numpy()
        order = np.lexsort((messages["time"].rank(method="min").fillna(0), authors))
        whole = messages["text"].tolist()
        pieces = [(row, whole[row][a:b]) for row in order.tolist() for a, b in passage_spans(whole[row])]
        rows = np.array([row for row, _ in pieces])
        groups = near_copy_groups(messages["text"])[rows]
        return cls([text for _, text in pieces], tuple(names), authors[rows], rows, groups, timed)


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

    def __init__(self, passages: Passages, *, seed: int = 0) -> None:
        self._passages = passages
        self._random = np.random.default_rng(seed)
        self._groups = passages.groups.copy()
        self._turns = self._random.permutation(len(passages.names)) % PARTS
        self._bounds = np.searchsorted(passages.authors, np.arange(len(passages.names) + 1))
        self.lone_documents = [author for author in range(len(passages.names)) if self._cut_if_lone(author)]
        """Authors with one long text. They are tested on a block of it, which flatters the method."""
        self._parts = self._deal()

    def fold(self, number: int, *, strangers: bool, most_tests: int) -> Fold:
        """Fold 0 to 4, with about `most_tests` test rows an author at most.

        With `strangers`, a fifth of the authors is left out of training altogether.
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

    def _deal(self) -> Ints:
        """Each row's part. A group that several authors share goes where its first author puts it."""
        part_of_group = np.full(self._groups.max() + 1, -1)
        for author, timed in enumerate(self._passages.timed):
            groups = pd.unique(self._groups[self._rows(author)])
            groups = groups[part_of_group[groups] < 0]
            from_last = np.arange(len(groups)) * PARTS // max(len(groups), 1)
            # Turning the parts by author spreads those with under five texts over all folds.
            part_of_group[groups[::-1]] = (PARTS - 1 - from_last + (0 if timed else author)) % PARTS
        return part_of_group[self._groups]

    def _sample(self, rows: Ints, most: int) -> Ints:
        """Whole messages at random, so that neither time nor the figures go to the most prolific author."""
        passages = self._passages
        luck = self._random.random(passages.messages.max() + 1)[passages.messages[rows]]
        rows = rows[np.lexsort((luck, passages.authors[rows]))]
        authors = passages.authors[rows]
        early = np.arange(len(rows)) - np.searchsorted(authors, authors) < most
        return np.sort(rows[np.isin(passages.messages[rows], passages.messages[rows[early]])])
