"""Pairs of sets whose writers are known, cut from the training files of many corpora, with their cohorts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

import authorship
from authorship.arrays import Ints
from authorship.likelihood.cohort import Cohort, Residuals
from authorship.likelihood.sets import TextSets
from authorship.text.language import Languages
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import LARGEST_SET, Accounts
from authorship.verification.background import least_size
from benchmarks.circles import CIRCLES, corpus_of, read_circle

ALONE, SEARCH, TOGETHER, FOREIGN = "alone", "search", "together", "foreign"
"""Which sets are members of the cohort: neither side, the questioned, both; or neither, in a cohort of
another corpus."""

DOCUMENTS = ("reuters_c50", "essays")
FITTED_ON = (*(name for name in CIRCLES if name != "people, a year apart"), *DOCUMENTS)
"""The circle left out is the test set `returns`."""

_FOREIGN_COHORTS = ("people", "crowd", "tweets2009", "congress", "sms", "chat")
_OF_ONE_KIND = {"people", "crowd", "tweets2009"}


@dataclass(frozen=True)
class Trial:
    """The sets at the same position have one writer."""

    corpus: str
    kind: str
    known: TextSets
    questioned: TextSets
    others: TextSets
    siblings: TextSets
    """Further sets on the questioned side, by the same writers."""

    def residuals(self, *, own_sides: bool = True) -> tuple[Cohort, Residuals, Residuals]:
        """Without `own_sides`, the sets of one side are impostors to each other."""
        count, together = len(self.known), self.kind == TOGETHER
        added_members = self.questioned + self.known + self.siblings
        members = {SEARCH: self.questioned + self.others, TOGETHER: added_members + self.others}
        cohort = Cohort.of(members.get(self.kind, self.others), Preprocessing(), Languages())
        known, questioned = np.arange(count, 2 * count), np.arange(count)
        if together:
            sides = known, np.append(questioned, np.arange(2 * count, len(added_members)))
            return (
                cohort,
                cohort.residuals(self.known, known, sides[0] if own_sides else None),
                cohort.residuals(self.questioned, questioned, sides[1] if own_sides else None),
            )
        places = questioned if self.kind == SEARCH else None
        return cohort, cohort.residuals(self.known), cohort.residuals(self.questioned, places)


def trials(
    folder: Path, rounds: int, *, matched: bool = True, circles: tuple[str, ...] = FITTED_ON
) -> Iterator[Trial]:
    """Unless `matched`, a background's accounts are not cut to the size of the sets."""
    random = np.random.default_rng(0)
    for circle in circles:
        for kind in (ALONE, ALONE, SEARCH, TOGETHER, FOREIGN) * rounds:
            yield _trial(folder, circle, kind, matched, random)


@cache
def _accounts(folder: Path, circle: str) -> Accounts:
    if circle in DOCUMENTS:
        return Accounts.of(authorship.read(folder / circle / "train.parquet"))
    return Accounts.of(read_circle(folder, circle))


def _trial(folder: Path, circle: str, kind: str, matched: bool, random: np.random.Generator) -> Trial:
    accounts, corpus = _accounts(folder, circle), corpus_of(circle)
    order = random.permutation(np.flatnonzero([len(rows) >= 20 for rows in accounts.rows]))
    writers, rest = np.split(order, [max(len(order) // 3, 8)])
    choices = (
        ([1, 3, 6], [1, 2]) if circle in DOCUMENTS else ([5, 10, 20, 30, 60, 100], [1, 3, 5, 10, 20, 40, 80])
    )
    counts, far_apart = [random.choice(own) for own in choices], random.random() < 0.6
    least = least_size(accounts)
    cuts = [_cut(accounts, writer, counts[0], counts[1], far_apart, least) for writer in writers]
    known, questioned = (accounts.sets_at([accounts.thinned(cut[side]) for cut in cuts]) for side in (0, 1))
    if kind == FOREIGN:
        others = [one for one in _FOREIGN_COHORTS if one != corpus and not {one, corpus} <= _OF_ONE_KIND]
        accounts = _accounts(folder, random.choice(others))
        rest = random.permutation(len(accounts))
    rest = rest[: random.choice([0, 10, 50, 150] if kind == TOGETHER else [7, 12, 25, 50, 150])]
    # A search's cohort is like its accounts. A background's is cut to the size of the sets, or is smaller.
    size = np.median(questioned.sizes)
    if kind != SEARCH:
        most = random.choice([2_000, LARGEST_SET, LARGEST_SET])
        size = min(max(size, np.median(known.sizes)), most) if matched else most
    siblings = accounts.sets([])
    if kind == TOGETHER and random.random() < 0.5:  # Some of many accounts are one person's.
        for turn in range(1, random.integers(2, 5)):
            further = [
                _further(accounts, writer, cut, turn) for writer, cut in zip(writers, cuts, strict=True)
            ]
            siblings += accounts.sets_at([accounts.thinned(rows) for rows in further if len(rows)])
    return Trial(corpus, kind, known, questioned, accounts.sets(rest, size), siblings)


def _cut(
    accounts: Accounts, writer: int, known: int, questioned: int, far_apart: bool, least: int
) -> tuple[Ints, Ints]:
    """A writer's first messages, and those that follow or the last: as many as make `least` characters."""
    rows = accounts.rows[writer]
    numbers = np.unique(accounts.messages[rows], return_inverse=True)[1]
    count = numbers.max() + 1
    questioned = min(questioned, count // 2)
    known = min(known, count - questioned)
    start = count - questioned if far_apart else known
    later = rows[(start <= numbers) & (numbers < start + questioned)]
    if accounts.size(later) < least and questioned < count // 2:
        return _cut(accounts, writer, known, questioned + 1, far_apart, least)
    return rows[numbers < known], later


def _further(accounts: Accounts, writer: int, cut: tuple[Ints, Ints], turn: int) -> Ints:
    """One more set like the questioned one, from the writer's last unused messages."""
    rows = np.setdiff1d(accounts.rows[writer], np.concatenate(cut))
    count, numbers = (
        len(set(accounts.messages[cut[1]])),
        np.unique(-accounts.messages[rows], return_inverse=True)[1],
    )
    return np.asarray(rows[numbers // count == turn - 1])
