"""Comparing a text's relative frequencies with each author's: the cosine, or Pearson's correlation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from authorship.arrays import Bools, Floats

_BLOCK = 1024
_TINY = 1e-12


@dataclass(frozen=True)
class Correlation:
    """Each author's profile, ready to be correlated with standardised frequencies."""

    mean: Floats
    deviation: Floats
    profiles: Floats
    """Authors × features, each of unit length over the author's axes."""
    axes: Bools
    """Which features count: a row an author, or one row for all."""
    centred: bool
    """True for Pearson's correlation, which is the cosine of centred vectors."""

    @classmethod
    def fit(
        cls, frequencies: Floats, mean: Floats, deviation: Floats, axes: Bools | None = None, *, centred: bool
    ) -> "Correlation":
        """From a table of authors × features."""
        axes = np.ones((1, len(mean)), bool) if axes is None else axes
        profiles = (frequencies - mean) / deviation * axes
        if centred:
            profiles -= axes * profiles.sum(axis=1, keepdims=True) / _sizes(axes)[:, None]
        lengths = np.linalg.norm(profiles, axis=1, keepdims=True)
        profiles *= _inverse(lengths**2)
        return cls(mean, deviation, profiles.astype(np.float32), axes, centred)

    def score(self, frequencies: Floats) -> Floats:
        """Texts × authors. Stretched so that chance gives about ±1, however many features there are."""
        standard = (frequencies - self.mean) / self.deviation
        return np.asarray(standard @ self.profiles.T * self._factors(standard))

    def margins(self, frequencies: Floats, author: int, rival: int) -> Floats:
        """What each feature's presence in one text adds to the author's lead. Absences make up the rest."""
        factors = self._factors((frequencies[None] - self.mean) / self.deviation)[0]
        factors = np.broadcast_to(factors, len(self.profiles))
        leads = self.profiles[author] * factors[author] - self.profiles[rival] * factors[rival]
        return np.asarray(frequencies / self.deviation * leads)

    def _factors(self, standard: Floats) -> Floats:
        squares = standard**2 @ self.axes.T
        if self.centred:
            squares -= (standard @ self.axes.T) ** 2 / _sizes(self.axes)
        return np.asarray(_inverse(squares) * np.sqrt(_sizes(self.axes).mean()))


def score_in_blocks(score: Callable[[Floats], Floats], frequencies: Any, author_count: int) -> Floats:
    """Texts × authors × 1, from a sparse table of texts × features that may be too large to make dense.

    A text without any of the features speaks for nobody.
    """
    scores = np.zeros((frequencies.shape[0], author_count, 1), np.float32)
    for start in range(0, len(scores), _BLOCK):
        block = frequencies[start : start + _BLOCK].toarray()
        scores[start : start + _BLOCK, :, 0] = score(block) * block.any(axis=1, keepdims=True)
    return scores


def _sizes(axes: Bools) -> Floats:
    return np.asarray(np.maximum(axes.sum(axis=1), 1.0))


def _inverse(squares: Floats) -> Floats:
    """One over a vector's length, and zero for a vector that has no direction."""
    return np.where(squares > _TINY, 1 / np.sqrt(np.maximum(squares, _TINY)), 0)
