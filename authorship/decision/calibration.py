"""From a method's scores to probabilities that hold on texts it has not seen.

More passages are more evidence, but less than their number suggests, so each size of case is calibrated on
held-out cases of that size. Suspects and reference authors count alike here.
"""

from dataclasses import dataclass, replace

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.probes import Probes
from authorship.decision.regression import fit_balanced_logistic, fit_logistic, fit_softmax, sigmoid, softmax
from authorship.decision.typicality import Typicality

STRANGER = -1
"""The true author of a case whose writer is not among the candidates."""


Labelled = list[tuple[Probes, Ints]]
"""For each fold, its cases and their true authors."""


@dataclass(frozen=True)
class Odds:
    """What is known about cases before any share of strangers is assumed."""

    among_known: Floats
    """Cases × authors: each one's probability if the writer is in the list."""
    listed: Floats
    """Log odds that the writer is in the list, were half of all writers strangers. NaN: no estimate."""
    typicality: Floats
    divided: Bools
    """See `Typicality`."""


@dataclass(frozen=True)
class Level:
    """The calibration for cases of at least `size` passages."""

    size: int
    log_lengths: tuple[float, ...]
    """The range of lengths seen. Nothing is extrapolated past it."""
    sharpness: Floats
    """What logits are multiplied by at either end of that range."""
    correction: Floats
    """Slope and intercept of what is added to the winner's log odds. Among many authors, a lucky match is
    commoner than the softmax allows for."""
    doubt: float
    """Probability spread evenly: n held-out cases cannot show an error rate under about 1 / n."""
    stranger_weights: Floats | None
    typicality: Typicality | None

    @classmethod
    def fit(cls, size: int, usual_size: float, known: Labelled, mixed: Labelled) -> "Level":
        """`known` holds cases by listed authors; `mixed` holds the cases of folds that had strangers.

        The members' weights were fitted on cases of `usual_size`.
        """
        lengths = np.log1p(np.concatenate([cases.lengths for cases, _ in known]))
        span = (float(np.quantile(lengths, 0.01)), float(np.quantile(lengths, 0.99)))
        blocks = [
            (cases.logits[:, :, None] * _blend(cases, span)[:, None, :], truth) for cases, truth in known
        ]
        growth = np.full(2, size / usual_size)
        sharpness = fit_softmax(blocks, prior=growth**0.5, penalty=4 / growth, least=0.05)
        chances = [softmax(scores @ sharpness) for scores, _ in blocks]
        stated = _log_odds(np.concatenate([one.max(axis=1) for one in chances]))
        right = np.concatenate(
            [one.argmax(1) == truth for one, (_, truth) in zip(chances, known, strict=True)]
        )
        correction = fit_logistic(stated[:, None], right, penalty=30.0, offset=stated)
        stranger_weights = _fit_strangers(size, _stranger_blocks(mixed, span))
        typicality = Typicality.fit(np.vstack([cases.misfit for cases, _ in known])[right])
        return cls(size, span, sharpness, correction, 2 / (len(lengths) + 2), stranger_weights, typicality)

    def cross_fitted(self, mixed: Labelled) -> list["Level"]:
        """Without each fold in turn. Large cases are few, so their own strangers would flatter the fit."""
        blocks = _stranger_blocks(mixed, self.log_lengths)
        found = [_fit_strangers(self.size, blocks[:fold] + blocks[fold + 1 :]) for fold in range(len(mixed))]
        return [self if weights is None else replace(self, stranger_weights=weights) for weights in found]

    def odds(self, cases: Probes) -> Odds:
        logits = cases.logits
        chances = _corrected(softmax(logits * self.scale(cases)[:, None]), self.correction)
        listed = np.full(len(logits), np.nan)
        if self.stranger_weights is not None:
            features = _stranger_features(cases, self.log_lengths)
            listed = features @ self.stranger_weights[:-1] + self.stranger_weights[-1]
        chances = (1 - self.doubt) * chances + self.doubt / logits.shape[1]
        if self.typicality is None:
            return Odds(chances, listed, np.ones(len(logits)), np.zeros(len(logits), bool))
        misfit = cases.misfit
        return Odds(chances, listed, self.typicality.p_values(misfit), self.typicality.divided(misfit))

    def scale(self, cases: Probes) -> Floats:
        return _blend(cases, self.log_lengths) @ self.sharpness


@dataclass(frozen=True)
class Calibration:
    weights: Floats
    """One for each member of the method."""
    style_weights: Floats | None
    """The same, with the members that see content words at zero."""
    levels: tuple[Level, ...]
    """By rising size, from 1."""

    @property
    def knows_strangers(self) -> bool:
        return self.levels[0].stranger_weights is not None

    def level_numbers(self, sizes: Ints) -> Ints:
        """The largest level that each size reaches, which errs on the side of doubt."""
        return np.searchsorted([level.size for level in self.levels], sizes, side="right") - 1

    def odds(self, cases: Probes) -> Odds:
        count, numbers = len(cases.sizes), self.level_numbers(cases.sizes)
        found = Odds(np.empty(cases.logits.shape), np.empty(count), np.empty(count), np.empty(count, bool))
        for number in np.unique(numbers):
            rows = np.flatnonzero(numbers == number)
            for name, part in vars(self.levels[number].odds(cases.take(rows))).items():
                getattr(found, name)[rows] = part
        return found


def fit_member_weights(known: list[tuple[Floats, Ints]], shares: Floats) -> Floats:
    """Weights for the members with a share. None is negative, so the evidence means what it says."""
    members = np.flatnonzero(shares)
    blocks = [(np.ascontiguousarray(scores[:, :, members]), truth) for scores, truth in known]
    variance = np.mean(
        [scores[:: len(scores) // 200 + 1].var(axis=1).mean(axis=0) for scores, _ in blocks], 0
    )
    spread = np.where(variance > 1e-12, np.sqrt(variance), 1.0).astype(float)
    weights = np.zeros(len(shares))
    usual = 2.5 * shares[members] / shares.sum() / spread
    weights[members] = fit_softmax(blocks, prior=usual, penalty=len(members) * spread**2, least=usual / 1000)
    return weights


def _stranger_blocks(mixed: Labelled, span: tuple[float, ...]) -> list[tuple[Floats, Bools]]:
    return [(_stranger_features(cases, span), truth != STRANGER) for cases, truth in mixed]


def _fit_strangers(size: int, blocks: list[tuple[Floats, Bools]]) -> Floats | None:
    listed = np.concatenate([np.zeros(0, bool), *(own for _, own in blocks)])
    if listed.all() or not listed.any():
        return None
    return fit_balanced_logistic(np.vstack([features for features, _ in blocks]), listed, penalty=30 / size)


def _log_odds(chances: Floats) -> Floats:
    bounded = np.clip(chances, 1e-6, 1 - 1e-6)
    return np.asarray(np.log(bounded / (1 - bounded)))


def _corrected(chances: Floats, correction: Floats) -> Floats:
    """Move the winner's probability without changing the ranking: what it loses is shared evenly."""
    top, even = chances.max(axis=1, keepdims=True), 1 / chances.shape[1]
    wanted = np.maximum(sigmoid((1 + correction[0]) * _log_odds(top) + correction[1]), even)
    towards = np.where(wanted < top, even, np.arange(chances.shape[1]) == chances.argmax(axis=1)[:, None])
    room = np.abs(towards.max(axis=1, keepdims=True) - top)
    return np.asarray(chances + np.abs(wanted - top) / np.maximum(room, 1e-12) * (towards - chances))


def _blend(cases: Probes, span: tuple[float, ...]) -> Floats:
    """Cases × 2: how near each case's length is to the short and to the long end of the span."""
    # The half keeps a span of nearly equal lengths from splitting cases by a difference that means nothing.
    low, high = span
    place = (np.clip(np.log1p(cases.lengths), low, high) - (low + high) / 2) / (high - low + 0.5)
    return np.column_stack([0.5 - place, 0.5 + place])


def _stranger_features(cases: Probes, span: tuple[float, ...]) -> Floats:
    """How well the winner and the average author fit by each member, the lead, the length, and the misfit."""
    logits = cases.logits
    winner = cases.scores[np.arange(len(logits)), logits.argmax(axis=1)]
    second, best = np.partition(logits, -2, axis=1)[:, -2:].T
    length = _blend(cases, span)[:, 1] - 0.5
    lead = best - logits.mean(axis=1)
    average = np.einsum("cam->cm", cases.scores) / logits.shape[1]
    return np.column_stack([winner, average, lead, best - second, length, lead * length, cases.misfit])
