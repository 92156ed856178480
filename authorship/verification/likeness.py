"""The score of two sets: how far each stands out for the other's class, against other people (S-norm)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from authorship.arrays import Bools, Floats
from authorship.methods.method import Method
from authorship.verification.background import FEWEST_ACCOUNTS
from authorship.verification.classifier import Classifier, Sets

FEWEST_OTHERS = FEWEST_ACCOUNTS - 1

_PRIOR_SETS, _PRIOR_HALVES = 20, 4
"""A mean and a spread from few sets are drawn towards the usual ones, as by this many more sets.

Closeness needs less of that, since a set's spread divides both of its terms.
"""

_HALF_WORTH = 10
"""With this many classes, a direction counts half."""

_LINEAR_RANGE = 4

_LEAST_OWN = 4
"""A small set, or a medley of writers, is hardly like itself. That must not make it close to everyone."""


@dataclass(frozen=True, eq=False)
class CrossScores:
    """Tables of first sets × second sets. A direction that was not scored is all zeros."""

    forward: Floats
    """The first sets' scores, with the second sets as classes."""
    backward: Floats

    @classmethod
    def of(
        cls, method: Method[Any], first: Sets, second: Sets, fewest: int = FEWEST_ACCOUNTS
    ) -> "CrossScores":
        def scored(sets: Sets, classes: Sets) -> Floats:
            if len(classes) < fewest:
                return np.zeros((len(sets), len(classes)))
            return Classifier.fit(method, classes).scores(sets)

        return cls(scored(first, second), scored(second, first).T)

    @classmethod
    def of_halves(cls, method: Method[Any], sets: Sets) -> "CrossScores":
        """Every set's earlier half against every set's later half, so all of them compete as classes."""
        # A single passage has no halves, so it stands on both sides.
        earlier, later = (
            [own[: max(len(own) // 2, 1)] for own in sets],
            [own[len(own) // 2 :] for own in sets],
        )
        return cls.of(method, earlier, later, fewest=2)

    def likeness(self, first_others: Bools, second_others: Bools, same: Bools | None = None) -> Floats:
        """About the number of standard deviations above a usual pair of different people.

        The `others` mark the sets of each side that stand for "someone else", and `same` the pairs that are
        known to have one writer, which do not.
        """
        apart = np.ones(self.forward.shape, bool) if same is None else ~same
        table = self._normalised(apart & second_others, (apart & first_others[:, None]).T, _PRIOR_SETS)
        # Automated accounts stand dozens of deviations out, and would bend the calibration for everyone.
        return np.asarray(_LINEAR_RANGE * np.arcsinh(table / _LINEAR_RANGE))

    def closeness(self, same: Bools) -> Floats:
        """From `of_halves`: the likeness of two sets, as a share of the likeness of each set's own halves.

        A usual pair has 0, and one writer's two sets about 1. Among many pairs the highest likeness goes to
        people with one hobby or app, but each of them is still far more like themselves.
        """
        table = self._normalised(~same, ~same, _PRIOR_HALVES)
        own = table.diagonal().clip(_LEAST_OWN)
        return np.asarray((table + table.T) / 2 / np.sqrt(np.outer(own, own)))

    def _normalised(self, along: Bools, down: Bools, prior: int) -> Floats:
        """`along` marks the others of each first set, and `down` those of each second set."""

        def twice(table: Floats, rows: Bools, columns: Bools) -> Floats:
            return _standardised(_standardised(_scaled(table, rows), rows, prior).T, columns, prior).T

        counts = np.array([along.any(axis=0).sum(), down.any(axis=0).sum()])
        worth = counts / (counts + _HALF_WORTH) * (counts >= min(FEWEST_OTHERS, counts.max()))
        both = worth[0] * twice(self.forward, along, down) + worth[1] * twice(self.backward.T, down, along).T
        both /= worth.sum()
        return np.asarray(_standardised(both, along, prior) + _standardised(both.T, down, prior).T) / 2


def _scaled(table: Floats, others: Bools) -> Floats:
    """Each row on a common scale, whatever the size of its set."""
    count = others.sum(axis=1, keepdims=True).clip(1)
    centred = table - (table * others).sum(axis=1, keepdims=True) / count
    spread = np.sqrt((centred**2 * others).sum(axis=1, keepdims=True) / count)
    return np.asarray(centred / np.where(spread > 0, spread, 1))


def _standardised(table: Floats, others: Bools, prior: int) -> Floats:
    """Each cell against the `others` in its row, without itself."""

    def total(values: np.ndarray) -> Floats:
        return np.asarray(values.sum(axis=1, keepdims=True) - values)

    count = total(others.astype(float)) + prior
    mean = total(table * others) / count
    return np.asarray((table - mean) / np.sqrt((total(table**2 * others) + prior) / count - mean**2))
