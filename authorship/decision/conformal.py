"""Whether the best match is also a good match: how far a case lies from its best author's own held-out cases.

Somebody always comes closest, and a probability only compares the authors. This is a conformal test: a case's
nonconformity is ranked among those of held-out cases of the same size that were attributed rightly.
"""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints

LEAST_SIGNIFICANCE = 0.01
"""For a single message: the share of right names that the test may cost. A conventional level."""

_LEAST_SPREADS = np.array([0.1, 0.5, 0.05, 0.1])
"""For each of `NONCONFORMITY_MEASURES`. On an easy corpus, a difference that means nothing would otherwise
stand out. Set by judgement, with the essays in view."""
_STYLE_WEIGHT = 0.5
"""The style members' score measures much the same as the distance, so it counts half. Set by judgement, with
the essays in view."""
_FEWEST_CASES = 10
"""With fewer, no p-value could fall under 0.1, and the spreads would be guesses."""
_CLEAR_RIVAL = 0.2
"""The least share of a case that must go to one other author for the reason to say so. It changes only the
wording. Set by judgement."""


@dataclass(frozen=True)
class ConformalTest:
    """The nonconformity of held-out cases of one size."""

    medians: Floats
    spreads: Floats
    scores: Floats
    """The four measures combined, for each case, in rising order."""

    @classmethod
    def fit(cls, nonconformity: Floats) -> "ConformalTest | None":
        if len(nonconformity) < _FEWEST_CASES:
            return None
        medians, upper = np.quantile(nonconformity, [0.5, 0.84], axis=0)
        spreads = np.maximum(upper - medians, _LEAST_SPREADS)
        scores = _combined((nonconformity - medians) / spreads)
        return cls(medians, spreads, np.sort(scores))

    def p_values(self, nonconformity: Floats) -> Floats:
        """The share of the cases that fit as badly or worse, the case itself counted (Vovk et al. 2005)."""
        scores = _combined((nonconformity - self.medians) / self.spreads)
        return np.asarray(1 - np.searchsorted(self.scores, scores) / (len(self.scores) + 1))

    def divided(self, nonconformity: Floats) -> Bools:
        """Whether a large part of the case goes to one other author."""
        return np.asarray(nonconformity[:, 2] > max(_CLEAR_RIVAL, self.medians[2] + self.spreads[2]))


def significance(sizes: Ints, lengths: Ints, strangers_feared: Floats) -> Floats:
    """The p-value under which a case is a poor match, which is also the share of right names that it costs.

    It rises with the amount of text: there the test can tell more, and a probability is surest when wrong.
    `strangers_feared` falls from 1 to 0 as the writer is stated to be a suspect, or the reference-free ratio
    keeps strangers out. Only disguise is then left to fear, and it is a third as much.
    """
    rising = np.clip(lengths / 15_000, 0.03, 0.2) * (1 + 2 * strangers_feared) / 3
    return np.where(sizes > 1, rising, LEAST_SIGNIFICANCE)


def _combined(deviations: Floats) -> Floats:
    """One score from the four measures, each in standard deviations from that of held-out cases.

    It adds how unlike the author's habits the case is, and how weak its lead is. Typical habits can thus make
    up for a weak lead, unless a rival stands two deviations out.
    """
    distance, margin, rival, style = deviations.T
    habits = distance + _STYLE_WEIGHT * style
    return np.asarray(np.where(rival > 2, np.maximum(habits, 0), habits) + np.maximum(margin, rival))
