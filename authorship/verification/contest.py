"""Two sets as rival classes. What they only share with their kind no longer lifts them, while one writer's
two sets still cannot be told apart.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from authorship.arrays import Floats
from authorship.methods.method import Method
from authorship.verification.classifier import Sets
from authorship.verification.likeness import CrossScores

_MOST_STRANGERS = 30
_LEAST_DISTINCTNESS, _CLOSEST = 0.5, 1.2
_WEIGHT = 4
"""One writer's sets usually have a likeness of about this, and a closeness of 1."""


@dataclass(frozen=True, eq=False)
class Contest:
    """Tables of first sets × second sets."""

    closeness: Floats
    """Their scores on each other's class, as a share of those on their own: about 1 for one writer."""
    distinctness: Floats
    """How well both are recognised as themselves. Two usual sets have 1."""

    @classmethod
    def of(
        cls, method: Method[Any], first: Sets, second: Sets, strangers: tuple[Sets, Sets] = ((), ())
    ) -> "Contest":
        """`strangers` are sets like the first and sets like the second. Without any, these must be many."""
        others = strangers[0][:_MOST_STRANGERS:2], strangers[1][1:_MOST_STRANGERS:2]
        halves = CrossScores.of_halves(method, [*first, *second, *others[0], *others[1]])
        table, compared = halves.forward + halves.backward.T, len(first) + len(second)
        yardstick = compared if len(table) > compared else 0
        table -= np.median(table[yardstick:], axis=0)
        rows, columns, own = slice(len(first)), slice(len(first), compared), table.diagonal()
        usual = max(sum(np.median(side) for side in np.array_split(own[yardstick:], 2)), 1e-6)
        distinctness = ((own[rows, None] + own[columns]) / usual).clip(_LEAST_DISTINCTNESS)
        across = (table[rows, columns] + table[columns, rows].T) / usual
        return cls((across / distinctness).clip(max=_CLOSEST), distinctness)

    def joined(self, likeness: Floats) -> Floats:
        """One score from both. Among few accounts, two can be each other's nearest and still far apart."""
        return np.asarray(likeness + _WEIGHT * self.closeness) / 2
