"""From scored passages to cases. A *case* is one or more passages by one writer, scored by their mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints, kernel, starts_of
from authorship.likelihood.mismatch import Kinds
from authorship.text.preprocessing import Preprocessing

Mean = Callable[[np.ndarray], Floats]
"""Turns an array with a row for each passage into one with a row for each case."""

NONCONFORMITY_MEASURES = ("distance", "margin", "rival", "style")
"""The columns of `Probes.nonconformity`. Each is higher for a worse match with the best author."""

_RARE_SHARE = 0.3
"""Of a case's passages. From this on, the whole case counts as written in a rare language. Set by
judgement."""


@dataclass(frozen=True)
class Runs:
    """Cases that are each `sizes` neighbouring passages from `begins`."""

    begins: Ints
    sizes: Ints

    def mean(self, rows: np.ndarray) -> Floats:
        if rows.dtype == np.float32 and len(self.sizes) == len(rows) and (self.sizes == 1).all():
            return rows  # Each passage is a case.
        flat = np.ascontiguousarray(rows, np.float32).reshape(len(rows), int(np.prod(rows.shape[1:])))
        means = _run_means(flat, self.begins.astype(np.int64), self.sizes.astype(np.int64))
        return means.reshape(len(self.begins), *rows.shape[1:])

    def take(self, chosen: Bools | Ints | slice) -> "Runs":
        return Runs(self.begins[chosen], self.sizes[chosen])


@dataclass(frozen=True)
class ProbeMessages:
    """The whole messages behind some probes."""

    texts: Sequence[str]
    rows: Ints
    runs: Runs
    """Each probe is a run of `rows`, which are positions in `texts`."""
    days: Floats | None = None
    """When each text was written, or NaN."""

    def rows_of(self, probe: int) -> list[int]:
        """Each message once."""
        begin = self.runs.begins[probe]
        return list(dict.fromkeys(self.rows[begin : begin + self.runs.sizes[probe]].tolist()))

    def kinds(self, preprocessing: Preprocessing) -> Kinds:
        """For each probe."""
        each = Kinds.of(
            [self.texts[row] for row in self.rows.tolist()], np.ones_like(self.rows), preprocessing
        )
        return Kinds(*self.runs.mean(np.column_stack([each.replies, each.links, each.lengths])).T)

    def median_days(self) -> Floats:
        """For each probe, or NaN."""
        if self.days is None or np.isnan(self.days).all():
            return np.full(len(self.runs.sizes), np.nan)
        probes = np.arange(len(self.runs.sizes)).repeat(self.runs.sizes)
        places = np.arange(len(probes)) + (self.runs.begins - starts_of(self.runs.sizes)[:-1])[probes]
        return pd.Series(self.days[self.rows[places]]).groupby(probes).median().to_numpy()


@dataclass(frozen=True)
class Probes:
    """Cases as the calibration sees them. In open-set identification, a questioned sample is a probe."""

    scores: Floats
    """Cases × authors × members."""
    logits: Floats
    """Cases × authors: the weighted sum of the members."""
    sizes: Ints
    """How many passages each case counts as."""
    lengths: Floats
    """Mean characters in each case's passages."""
    rare_language: Bools
    """Whether each case is in a language that only a few of the authors write."""
    nonconformity: Floats
    """Cases × `NONCONFORMITY_MEASURES`."""
    messages: ProbeMessages | None = None

    @classmethod
    def unweighed(cls, scores: Floats, sizes: Ints, lengths: Floats) -> "Probes":
        """Cases of which only the scores are known."""
        count = len(sizes)
        nonconformity = np.zeros((count, len(NONCONFORMITY_MEASURES)))
        return cls(scores, np.zeros(scores.shape[:2]), sizes, lengths, np.zeros(count, bool), nonconformity)

    def weighed(self, weights: Floats) -> "Probes":
        return replace(self, logits=weighted(self.scores, weights).astype(float))

    def take(self, rows: Ints) -> "Probes":
        if len(rows) == len(self.sizes):
            return self
        return Probes(
            *(getattr(self, field.name)[rows] for field in fields(self) if field.name != "messages")
        )


@dataclass(frozen=True)
class Scored:
    """Passages, held out or questioned, with all that is known about each."""

    scores: Floats
    """Passages × authors × members."""
    weights: Floats
    lengths: Ints
    rare_language: Bools
    profiles: Floats
    centres: Floats
    """The passages' style profiles and the authors' usual ones, in units of an author's own variation."""
    style_weights: Floats | None = None

    def cases(self, mean: Mean, sizes: Ints) -> Probes:
        """`sizes` says how many passages each case counts as."""
        logits = mean(self.logits).astype(float)
        rows, best = np.arange(len(sizes)), logits.argmax(axis=1)
        nonconformity = np.zeros((len(sizes), len(NONCONFORMITY_MEASURES)))
        if self.profiles.shape[1]:
            nonconformity[:, 0] = np.log(
                ((mean(self.profiles) - self.centres[best]) ** 2).mean(axis=1) + 1e-3
            )
        # For one passage these two would only repeat its probability.
        if (several := sizes > 1).any():
            margins, votes = mean(self._standings[0]), mean(self._standings[1]).copy()
            votes[rows, best] = 0
            nonconformity[:, 1:3] = (
                np.column_stack([-margins[rows, best], votes.max(axis=1)]) * several[:, None]
            )
        scores = mean(self.scores)
        if self.style_weights is not None:
            nonconformity[:, 3] = -np.einsum("cm,m->c", scores[rows, best], self.style_weights)
        rare = mean(self.rare_language) >= _RARE_SHARE
        return Probes(scores, logits, sizes, mean(self.lengths).astype(float), rare, nonconformity)

    @cached_property
    def logits(self) -> Floats:
        return weighted(self.scores, self.weights)

    @cached_property
    def _standings(self) -> tuple[Floats, Floats]:
        return _standings(self.logits)


def weighted(scores: Floats, weights: Floats) -> Floats:
    """The members' weighted sum."""
    return np.asarray(np.einsum("cam,m->ca", scores, weights.astype(scores.dtype)), np.float32)


@kernel
def _run_means(rows: Floats, begins: Ints, sizes: Ints) -> Floats:
    means = np.zeros((len(begins), rows.shape[1]), np.float32)
    for case in range(len(begins)):
        share = np.float32(1 / sizes[case])
        for row in range(begins[case], begins[case] + sizes[case]):
            for column in range(rows.shape[1]):
                means[case, column] += share * rows[row, column]
    return means


def _standings(logits: Floats) -> tuple[Floats, Floats]:
    """Passages × authors: each author's log odds against all the others, and their probability."""
    rows, best = np.arange(len(logits)), logits.argmax(axis=1)
    behind = logits - logits[rows, best][:, None]
    powers = np.exp(np.maximum(behind, np.float32(-60)))
    powers[rows, best] = 0
    rest = powers.sum(axis=1, keepdims=True)
    margins = behind - np.log(1 + rest - powers)
    margins[rows, best], powers[rows, best] = -np.log(rest[:, 0]), 1
    return margins, powers / (1 + rest)
