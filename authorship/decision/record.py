"""How a model did on messages that it had not seen. Every figure and threshold is read off this."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.calibration import STRANGER, Calibration, Cases, chance_listed


@dataclass(frozen=True)
class Record:
    """One entry for each time that a message was tried. Authors are positions in the model's list."""

    messages: Ints
    authors: Ints
    """Who wrote it. Strangers have numbers too, so that figures can allow for how few they are."""
    candidates: Ints
    ranks: Ints
    """The true author's place, from 0; STRANGER if they were not in the list."""
    style_right: Bools
    among_known: Floats
    """The candidate's probability if the writer is in the list."""
    listed: Floats
    lengths: Ints

    @classmethod
    def of(
        cls,
        calibration: Calibration,
        cases: Cases,
        truth: Ints,
        candidates: Ints,
        messages: Ints,
        authors: Ints,
    ) -> "Record":
        """`truth` gives positions in `candidates`, which are the authors that `cases` was scored for."""
        odds, logits = calibration.odds(cases), cases.logits(calibration.weights)
        places = (np.argsort(-logits, axis=1, kind="stable") == truth[:, None]).argmax(axis=1)
        style = calibration.style_weights
        return cls(
            messages=messages,
            authors=authors,
            candidates=candidates[logits.argmax(axis=1)],
            ranks=np.where(truth == STRANGER, STRANGER, places),
            style_right=np.zeros(len(truth), bool)
            if style is None
            else cases.logits(style).argmax(1) == truth,
            among_known=odds.among_known.max(axis=1),
            listed=odds.listed,
            lengths=np.rint(cases.lengths * cases.sizes).astype(np.int64),
        )

    @classmethod
    def refused(cls, messages: Ints, authors: Ints, truth: Ints) -> "Record":
        """Messages too thin to be scored: no candidate, and the true author at no rank."""
        zeros = np.zeros(len(messages), np.int64)
        ranks = np.where(truth == STRANGER, STRANGER, np.iinfo(np.int32).max)
        return cls(messages, authors, zeros - 1, ranks, zeros != 0, zeros * 0.0, zeros * 0.0, zeros)

    @classmethod
    def joined(cls, parts: Sequence["Record"]) -> "Record":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.messages)

    def take(self, chosen: Bools) -> "Record":
        return Record(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def by_stranger(self) -> Bools:
        return np.asarray(self.ranks == STRANGER)

    @property
    def right(self) -> Bools:
        return np.asarray(self.ranks == 0)

    @property
    def known(self) -> "Record":
        return self.take(~self.by_stranger)

    def probabilities(self, strangers: float) -> Floats:
        """The chance that each candidate is right."""
        return self.among_known * chance_listed(self.listed, strangers)

    def worth(self, strangers: float) -> Floats:
        """Weights that sum to 1 and give strangers their expected share, if any were tried."""
        outside = self.by_stranger
        share = strangers if outside.any() else 0.0
        return np.where(outside, share / max(outside.sum(), 1), (1 - share) / max((~outside).sum(), 1))

    def independent_share(self) -> float:
        """Folds that test on the newest messages try each several times; an interval must count it once."""
        return len(np.unique(self.messages * 2 + self.by_stranger)) / max(len(self), 1)
