"""The likeliest point at which a run of messages changes its writer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from authorship.arrays import Floats

FEWEST_A_SIDE = 10

_RUN = 15
_SHRINKAGE = 0.03
_LEAST_LIKENESS = 1e-3


@dataclass(frozen=True, eq=False)
class Whitening:
    """Plays down the ways in which one account's messages vary anyway, which leaves those of writers."""

    centre: Floats
    matrix: Floats

    @classmethod
    def fit(cls, accounts: list[Floats]) -> "Whitening":
        """Each account is passages × features. It is taken in short runs, or its handover would count too."""
        runs = [run for own in accounts for run in np.array_split(own, max(len(own) // _RUN, 1))]
        means = np.array([run.mean(axis=0) for run in runs])
        spread = np.concatenate([run - mean for run, mean in zip(runs, means, strict=True)])
        within = (spread.T @ spread).astype(float) / len(spread)
        within += (_SHRINKAGE * within.diagonal().mean() + 1e-9) * np.eye(len(within))
        return cls(means.mean(axis=0), np.linalg.inv(np.linalg.cholesky(within)).T.astype(np.float32))

    def directions(self, profiles: Floats) -> Floats:
        whitened = (profiles - self.centre) @ self.matrix
        return np.asarray(whitened / np.linalg.norm(whitened, axis=1, keepdims=True).clip(1e-9))


class Change(NamedTuple):
    before: int
    score: float
    """0 if the two parts are as like each other as each is within, and 1 if no more than strangers are."""


def likeliest_change(directions: Floats) -> Change:
    """`directions` has a row of length 1 for each message, in order."""
    count, sums = len(directions), np.cumsum(directions, axis=0, dtype=float)
    before = np.arange(FEWEST_A_SIDE, count - FEWEST_A_SIDE + 1)
    after, earlier = count - before, sums[before - 1]
    later = sums[-1] - earlier
    within = [
        ((own**2).sum(axis=1) - size) / (size * (size - 1))
        for own, size in ((earlier, before), (later, after))
    ]
    across = (earlier * later).sum(axis=1) / (before * after)
    best = (((within[0] + within[1]) / 2 - across) * before * after).argmax()
    # The best of many cuts parts even one writer's messages a little, the more so the fewer they are.
    luck = count / (before[best] * after[best]) / np.sqrt(directions.shape[1])
    usual = np.sqrt(np.prod([max(own[best], 0) + _LEAST_LIKENESS for own in within]))
    return Change(int(before[best]), max(float(1 - (across[best] + luck) / usual), 0.0))


def likeness_to_parts(directions: Floats, before: int) -> Floats:
    """Messages × 2: each one's mean likeness to the other messages before the change, and to those after."""
    parts = np.arange(len(directions))[:, None] < before
    members = np.hstack([parts, ~parts]).astype(np.float32)
    return np.asarray((directions @ (directions.T @ members) - members) / (members.sum(axis=0) - members))


def middle_cut(*leads: Floats) -> int:
    """The median of the likely cuts. Each message's `leads` are positive for the first writer."""
    lead = np.sum([own / (own.std() + 1e-9) for own in leads], axis=0)
    support = np.append(0, np.cumsum(lead / (lead.std() + 1e-9)))
    chances = np.cumsum(np.exp(support - support.max()))
    return int(np.searchsorted(chances, chances[-1] / 2))
