"""The compared sets among sets by strangers, so that a likeness is judged against other people's."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.methods.method import Method
from authorship.verification.background import FEWEST_ACCOUNTS
from authorship.verification.classifier import Sets
from authorship.verification.likeness import FEWEST_OTHERS, CrossScores

Sides = tuple[Bools, Bools]
"""For each side of a lineup, the sets that stand for "someone else"."""


@dataclass(frozen=True, eq=False)
class Lineup:
    """On each side the compared sets, followed by a set of every stranger."""

    cross: CrossScores
    known: int
    questioned: int

    @classmethod
    def of(cls, method: Method[Any], known: Sets, questioned: Sets, strangers: tuple[Sets, Sets]) -> "Lineup":
        cross = CrossScores.of(method, [*known, *strangers[0]], [*questioned, *strangers[1]])
        return cls(cross, len(known), len(questioned))

    @property
    def strangers(self) -> Sides:
        rows, columns = self.cross.forward.shape
        return np.arange(rows) >= self.known, np.arange(columns) >= self.questioned

    @property
    def compared(self) -> Sides:
        first, second = self.strangers
        return ~first, ~second

    @property
    def has_strangers(self) -> bool:
        return bool(self.strangers[0].sum() >= FEWEST_OTHERS)

    @property
    def has_many(self) -> bool:
        """Many accounts on both sides are mostly different people. A few may all be one person."""
        return min(self.known, self.questioned) >= FEWEST_ACCOUNTS

    @property
    def others(self) -> Sides:
        """The strangers, and the compared accounts too where they are many or strangers are lacking."""
        first, second = self.strangers
        needed = not self.has_strangers
        return (
            first | self.has_many | (needed and self.known >= self.questioned),
            second | self.has_many | (needed and self.questioned >= self.known),
        )

    def scores(self, others: Sides) -> Floats:
        """Known × questioned."""
        return self._likeness(others)[: self.known, : self.questioned]

    def aliases(self, least: float) -> Ints:
        """Each set's nearest stranger, if they score `least` or more: they may be its writer."""
        table, known, questioned = self._likeness(self.strangers), self.known, self.questioned
        scores = np.vstack([table[:known, questioned:], table[known:, :questioned].T])
        return np.unique(scores.argmax(axis=1)[scores.max(axis=1) >= least])

    def _likeness(self, others: Sides) -> Floats:
        same = np.zeros(self.cross.forward.shape, bool)
        np.fill_diagonal(same[self.known :, self.questioned :], True)
        return self.cross.likeness(*others, same)
