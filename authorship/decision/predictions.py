"""How a model did on cases that it had not seen. Every figure and threshold is read off this."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.calibration import STRANGER, Calibration
from authorship.decision.population import Population
from authorship.decision.posteriors import Posteriors
from authorship.decision.probes import Probes, weighted

NO_RANK = np.iinfo(np.int32).max


@dataclass(frozen=True)
class Predictions:
    """One entry for each time that a case was tried. Authors are positions in the model's population."""

    posteriors: Posteriors
    messages: Ints
    """A message of the case. Cases that overlap, or that several folds tried, share it."""
    authors: Ints
    """Who wrote it. Strangers have numbers too, so that figures can allow for how few they are."""
    ranks: Ints
    """The true author's place among the suspects, from 0; STRANGER if they were not one of them."""
    style_right: Bools
    trial_shares: Floats
    """Cases × 2, and 0 for all that are real. See `trial_strangers.py`."""

    @classmethod
    def of(
        cls,
        posteriors: Posteriors,
        cases: Probes,
        calibration: Calibration,
        population: Population,
        scored_for: Ints,
        messages: Ints,
        authors: Ints,
    ) -> "Predictions":
        """`scored_for` lists the authors that `cases` have scores for, in rising order."""
        suspects = scored_for[scored_for < population.suspects]
        places = np.minimum(np.searchsorted(suspects, authors), len(suspects) - 1)
        listed, logits = suspects[places] == authors, cases.logits[:, : len(suspects)]
        own = np.take_along_axis(logits, places[:, None], axis=1)
        ahead = (logits > own) | ((logits == own) & (np.arange(len(suspects)) < places[:, None]))
        style_right = np.zeros(len(authors), bool)
        if calibration.style_weights is not None:
            style_right = listed & (weighted(cases.scores, calibration.style_weights).argmax(1) == places)
        ranks = np.where(listed, ahead.sum(axis=1), STRANGER)
        return cls(posteriors, messages, authors, ranks, style_right, _real(len(ranks)))

    @classmethod
    def refused(cls, messages: Ints, authors: Ints, listed: Bools, lengths: Ints) -> "Predictions":
        """Messages that did not pass the screen: no candidate, and the true author at no rank."""
        ranks = np.where(listed, NO_RANK, STRANGER)
        wrong = np.zeros(len(ranks), bool)
        return cls(Posteriors.unjudged(lengths), messages, authors, ranks, wrong, _real(len(ranks)))

    @classmethod
    def joined(cls, parts: Sequence["Predictions"]) -> "Predictions":
        arrays = (np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)[1:])
        return cls(Posteriors.joined([part.posteriors for part in parts]), *arrays)

    def __len__(self) -> int:
        return len(self.messages)

    def take(self, chosen: Bools | Ints) -> "Predictions":
        arrays = (getattr(self, field.name)[chosen] for field in fields(self)[1:])
        return Predictions(self.posteriors.take(chosen), *arrays)

    @property
    def candidates(self) -> Ints:
        return self.posteriors.candidates[:, 0]

    @property
    def lengths(self) -> Ints:
        return self.posteriors.lengths

    @property
    def by_stranger(self) -> Bools:
        return np.asarray(self.ranks == STRANGER)

    @property
    def right(self) -> Bools:
        return np.asarray(self.ranks == 0)

    @property
    def known(self) -> "Predictions":
        return self.take(~self.by_stranger)

    def probabilities(self, strangers: float) -> Floats:
        """The chance that each candidate is right."""
        return self.posteriors.chances(strangers)[:, 0]

    def sample_weights(self, strangers: float) -> Floats:
        """Weights that sum to 1 and give strangers their expected share, if any were tried."""
        outside, tried = self.by_stranger, self.by_stranger & ~self.simulated
        share = strangers if outside.any() else 0.0
        parts = self.trial_shares[:, 0] + tried * (1 - self.simulated_share) / max(tried.sum(), 1)
        return np.where(outside, share * parts, (1 - share) / max((~outside).sum(), 1))

    @property
    def simulated(self) -> Bools:
        return np.asarray(self.messages < 0)

    @property
    def simulated_share(self) -> float:
        """Of all strangers."""
        return min(float(self.trial_shares[:, 0].sum()), 1.0)

    @property
    def distinct(self) -> int:
        """Folds that test on the newest messages try each several times; an interval must count it once."""
        return len(np.unique(self.messages))


def _real(count: int) -> Floats:
    return np.zeros((count, 2), np.float32)
