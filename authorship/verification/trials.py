"""Pairs whose truth is known: background accounts cut into an earlier and a later set, as in the case."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.methods.method import Method
from authorship.progress import Progress, silent
from authorship.verification.accounts import LARGEST_SET, Accounts
from authorship.verification.classifier import Sets
from authorship.verification.contest import Contest
from authorship.verification.likeness import CrossScores
from authorship.verification.ratios import Calibration

_MOST_AUTHORS, _MOST_CONTESTED = 150, 80

_ENOUGH_PAIRS, _MOST_ROUNDS, _MOST_CHARACTERS = 150, 4, 1_000_000
_STEP = 1.5

_SLACK = 0.2
"""Sets that are to lie as far apart as they can still vary, within this share of the room between them."""

_SAME_TIME = 30
"""In days. Style is taken not to drift within them."""


@dataclass(frozen=True, eq=False)
class Shapes:
    """What the pairs in question are like. A trial draws from each."""

    first_sizes: Ints
    second_sizes: Ints
    gaps: Floats
    """In days, or NaN."""

    @classmethod
    def between(cls, first: Accounts, rows: Ints, second: Accounts, columns: Ints) -> "Shapes":
        gaps = np.abs(first.middle_days[rows, None] - second.middle_days[columns])
        return cls(first.totals[rows], second.totals[columns], gaps.ravel())

    @property
    def gap(self) -> float:
        return _usual(self.gaps)

    @property
    def rounded(self) -> "Shapes":
        """To steps of a half more each, so that pairs of about one shape can share their trials."""

        def step(values: np.ndarray) -> Floats:
            return np.asarray(_STEP ** np.round(np.log(values.clip(1)) / np.log(_STEP)))

        first, second = (step(own.clip(max=LARGEST_SET)) for own in (self.first_sizes, self.second_sizes))
        return Shapes(first.astype(np.int64), second.astype(np.int64), step(self.gaps))


@dataclass(frozen=True, eq=False)
class Cuts:
    """An earlier and a later set of each of some accounts."""

    accounts: Accounts
    authors: Ints
    earlier: list[Ints]
    later: list[Ints]

    @classmethod
    def draw(cls, accounts: Accounts, authors: Ints, shapes: Shapes, seed: int) -> "Cuts":
        random = np.random.default_rng(seed)
        drawn = [
            random.choice(one, len(authors)) for one in (shapes.first_sizes, shapes.second_sizes, shapes.gaps)
        ]
        pairs = [
            _cut(accounts, accounts.rows[author], np.minimum([first, second], LARGEST_SET), gap, random)
            for author, first, second, gap in zip(authors, *drawn, strict=True)
        ]
        return cls(accounts, authors, [earlier for earlier, _ in pairs], [later for _, later in pairs])

    @property
    def sets(self) -> tuple[Sets, Sets]:
        texts = self.accounts.texts_at
        return list(map(texts, self.earlier)), list(map(texts, self.later))


@dataclass(frozen=True, eq=False)
class Round:
    """The pairs on the diagonal have one writer."""

    authors: Ints
    scores: CrossScores
    first_sizes: Ints
    second_sizes: Ints
    gaps: Floats
    contest: Contest | None

    @classmethod
    def of(cls, method: Method[Any], cuts: Cuts, contested: bool) -> "Round":
        accounts, sides = cuts.accounts, (cuts.earlier, cuts.later)
        first, second = (np.array([accounts.size(rows) for rows in side]) for side in sides)
        early, late = (np.array([accounts.middle_day(rows) for rows in side]) for side in sides)
        contest = Contest.of(method, *cuts.sets) if contested else None
        return cls(cuts.authors, CrossScores.of(method, *cuts.sets), first, second, late - early, contest)

    def joined(self, likeness: Floats) -> Floats:
        return self.contest.joined(likeness) if self.contest else likeness


@dataclass(frozen=True, eq=False)
class Trials:
    rounds: tuple[Round, ...]
    authors: int

    @classmethod
    def of(
        cls,
        method: Method[Any],
        accounts: Accounts,
        testable: Ints,
        shapes: Shapes,
        progress: Progress = silent,
        *,
        contested: bool = False,
    ) -> "Trials":
        """With `contested`, a pair's score takes in its `Contest`, which is worth the time for few pairs."""
        rounds, most = [], _MOST_CONTESTED if contested else _MOST_AUTHORS
        count = _round_count(accounts, some_of(testable, 0, most), shapes)
        chosen = [some_of(testable, number, most) for number in range(count)]
        for number, authors in enumerate(chosen):
            progress(number / count, "Testing on pairs whose writers are known")
            rounds.append(Round.of(method, Cuts.draw(accounts, authors, shapes, number), contested))
        return cls(tuple(rounds), len(np.unique(np.concatenate(chosen))))

    @property
    def gap(self) -> float:
        """How many days usually lie between one writer's two sets, or NaN."""
        return _usual(np.concatenate([one.gaps for one in self.rounds]))

    def pairs(self, first_others: int, second_others: int) -> tuple[Floats, Floats, Bools]:
        """Earlier sets × later sets of a round: the scores, the sizes, and whether a pair has one writer.

        The scores are standardised against at most so many others on each side, as those in question are.
        """
        places = np.arange(len(self.rounds[0].gaps))
        same, others = places[:, None] == places, (places < first_others, places < second_others)
        scores = np.vstack([one.joined(one.scores.likeness(*others, same)) for one in self.rounds])
        sizes = np.vstack([pair_sizes(one.first_sizes, one.second_sizes) for one in self.rounds])
        return scores, sizes, np.tile(same, (len(self.rounds), 1))

    def calibration(self, first_others: int, second_others: int, gap: float, among: Ints) -> Calibration:
        """For sets that are `gap` days apart, from the pairs `among` some of the authors."""
        scores, sizes, same = self.pairs(first_others, second_others)
        kept = [np.isin(one.authors, among) for one in self.rounds]
        cells = np.vstack([np.outer(own, own) for own in kept])
        authors = len(np.intersect1d(np.concatenate([one.authors for one in self.rounds]), among))
        return Calibration.fit(
            scores[cells], sizes[cells], same[cells], authors=authors, drift=self.falls_short(gap)
        )

    def falls_short(self, gap: float) -> bool:
        """Whether sets that are `gap` days apart are clearly further apart than these pairs."""
        return bool(gap > _SAME_TIME + 2 * np.nan_to_num(self.gap))


def pair_sizes(first: Ints, second: Ints) -> Floats:
    """First × second: the log of the harmonic mean size, for the smaller set limits what a pair can show."""
    one, other = (1 / sizes.clip(1, LARGEST_SET) for sizes in (first, second))
    return np.asarray(np.log(2 / (one[:, None] + other)))


def some_of(authors: Ints, seed: int, most: int = _MOST_AUTHORS) -> Ints:
    return np.random.default_rng(seed).permutation(authors)[:most]


def _round_count(accounts: Accounts, authors: Ints, shapes: Shapes) -> int:
    """Few authors or small sets are cheap and vary much, so they are drawn several times."""
    size = sum(sizes.clip(max=LARGEST_SET).mean() for sizes in (shapes.first_sizes, shapes.second_sizes))
    affordable = _MOST_CHARACTERS // max(accounts.totals[authors].clip(max=size).sum(), 1)
    return int(np.clip(min(-(-_ENOUGH_PAIRS // max(len(authors), 1)), affordable), 1, _MOST_ROUNDS))


def _usual(gaps: Floats) -> float:
    return float(np.nanmedian(gaps)) if 2 * np.isfinite(gaps).sum() > len(gaps) else np.nan


def _cut(
    accounts: Accounts, rows: Ints, sizes: Ints, gap: float, random: np.random.Generator
) -> tuple[Ints, Ints]:
    """Two runs of passages, `gap` days apart. If that is unknown or too much, they lie far apart."""
    wanted = sizes * len(rows) / accounts.size(rows)
    second = int(np.clip(round(min(wanted[1], max(len(rows) - wanted[0], len(rows) / 2))), 1, len(rows) - 1))
    first = int(np.clip(round(wanted[0]), 1, len(rows) - second))
    room = len(rows) - first - second
    start, stop = random.integers(int(_SLACK * room) + 1, size=2) * [1, -1] + [0, room]
    if accounts.is_timed(rows):
        # The middle of each run, at every place that it can take.
        early, late = (accounts.days[rows][at : at + room + 1] for at in (first // 2, first + second // 2))
        if reach := int((early + gap <= late[-1]).sum()):
            start = random.integers(reach)
            stop = max(start, np.searchsorted(late, early[start] + gap))
    earlier, later = rows[start : start + first], rows[first + stop : first + stop + second]
    # Two parts of one document share its topic, so they part between messages where there are several.
    messages = accounts.messages
    if messages[earlier[-1]] < messages[later[0]] or not np.ptp(messages[rows]):
        return earlier, later
    is_later = messages[rows] >= max(messages[later[0]], messages[rows[0]] + 1)
    return rows[~is_later][-first:], rows[is_later][:second]
