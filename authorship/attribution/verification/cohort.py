"""The background's authors that serve as a yardstick, and sets of several sizes cut from their messages."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.attribution.verification.accounts import Accounts

FEWEST_AUTHORS = 8
MOST_AUTHORS = 150
LEAST_SIZE, MOST_SIZE = 80, 12_800
LEAST_HALF = 250
"""In characters: an author must have this much in their earlier messages, and again in their later ones."""

_ENOUGH_AUTHORS = 50
_SHORTFALL = 0.6
_SETS_A_SIZE, _MOST_DRAWS = 200, 4


@dataclass(frozen=True)
class Cohort:
    """Same-author pairs set earlier against later messages, never two parts of one document."""

    accounts: Ints
    earlier: list[Ints]
    later: list[Ints]
    sizes: Floats
    """The sizes at which sets are cut, each about twice the last."""

    @classmethod
    def of(cls, accounts: Accounts, eligible: Ints) -> "Cohort | None":
        """None if too few of the `eligible` accounts have enough text."""
        halves = [_halves(accounts, accounts.rows[account]) for account in eligible]
        supply = np.array([min(map(accounts.size, pair)) for pair in halves])
        able = np.sort(supply[supply >= LEAST_HALF])[::-1]
        if len(able) < FEWEST_AUTHORS:
            return None
        # Larger sets or more authors? Up to a dozen authors all stay; of many, the most prolific.
        wanted = min(max(len(able) * 2 // 3, 12), _ENOUGH_AUTHORS, len(able))
        largest = min(able[wanted - 1] / _SHORTFALL, able[wanted // 2], MOST_SIZE)
        fit = np.flatnonzero(supply >= max(_SHORTFALL * largest - 1, LEAST_HALF))
        chosen = np.sort(np.random.default_rng(0).permutation(fit)[:MOST_AUTHORS])
        earlier, later = ([halves[at][side] for at in chosen] for side in (0, 1))
        # A Chinese message says in 15 characters what an English one says in 60.
        usual = np.median(accounts.sizes[np.concatenate(earlier)])
        smallest = min(max(usual, min(3 * usual, LEAST_SIZE)), largest / 2)
        sizes = np.geomspace(smallest, largest, round(np.log2(largest / smallest)) + 1)
        return cls(eligible[chosen], earlier, later, sizes)

    def __len__(self) -> int:
        return len(self.accounts)

    @property
    def draws(self) -> int:
        return min(_SETS_A_SIZE // len(self), _MOST_DRAWS)

    @property
    def rows(self) -> list[Ints]:
        return [np.concatenate(pair) for pair in zip(self.earlier, self.later, strict=True)]

    def sets(self, accounts: Accounts, halves: list[Ints]) -> list[Ints]:
        """Runs of consecutive passages, as real sets are: by size, then author, then draw."""
        places = (np.arange(self.draws) + 0.5) / self.draws
        return [_run(accounts, rows, size, at) for size in self.sizes for rows in halves for at in places]


def _halves(accounts: Accounts, rows: Ints) -> tuple[Ints, Ints]:
    """The earliest and the latest passages, parted between two messages."""
    ends = np.cumsum(accounts.sizes[rows])
    breaks = np.flatnonzero(np.diff(accounts.passages["message"].to_numpy()[rows]))
    if not len(breaks):
        return rows, rows[:0]
    cut = breaks[np.abs(ends[breaks] - ends[-1] / 2).argmin()] + 1
    return rows[:cut][ends[:cut] <= MOST_SIZE], rows[cut:][ends[-1] - ends[cut:] < MOST_SIZE]


def _run(accounts: Accounts, rows: Ints, size: float, place: float) -> Ints:
    ends = np.cumsum(accounts.sizes[rows])
    first = int(np.searchsorted(ends, place * (ends[-1] - size)))
    lengths = np.cumsum(accounts.sizes[rows[first:]])
    return rows[first : first + np.abs(lengths - size).argmin() + 1]
