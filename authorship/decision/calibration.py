"""From a method's scores to probabilities that hold on texts it has not seen.

More passages are more evidence, but less than their number suggests, so each size of case is calibrated on
held-out cases of that size. Suspects and reference authors count alike here.
"""

from dataclasses import dataclass, replace

import numpy as np

from authorship.arrays import Bools, Floats, Ints, sigmoid
from authorship.decision.conformal import ConformalTest
from authorship.decision.probes import Probes
from authorship.decision.regression import fit_balanced_logistic, fit_logistic, fit_softmax, softmax

STRANGER = -1
"""The true author of a case whose writer is not among the candidates."""
GROWTH = 0.65
"""The inverse temperature tends to grow with this power of the size of the case. It is a prior, from which
each tested size is then fitted. `benchmarks/corrections.py` measures carrying it past the largest."""
LARGEST_SIZE = 20
"""In passages. A larger case counts as this many, since few corpora can test one. Set by judgement."""

Labelled = list[tuple[Probes, Ints]]
"""For each fold, its cases and their true authors."""
Span = tuple[float, ...]
"""The logs of the shortest and the longest lengths seen. Nothing is extrapolated past them."""


@dataclass(frozen=True)
class Odds:
    """What is known about cases before any share of strangers is assumed."""

    among_known: Floats
    """Cases × authors: each one's probability if the writer is in the list."""
    in_set: Floats
    """Log odds that the writer is in the list, were half of all writers strangers. NaN: no estimate."""
    p_values: Floats
    divided: Bools
    """See `ConformalTest`."""


@dataclass(frozen=True)
class Calibrator:
    """The calibration for cases of at least `size` passages."""

    size: int
    log_lengths: Span
    inverse_temperature: float
    platt: Floats
    open_set_weights: Floats | None
    conformal: ConformalTest | None
    growth: float = 0.0
    """The power by which the inverse temperature is carried on to sizes that could not be tested."""

    @classmethod
    def fit(cls, size: int, usual_size: float, known: Labelled, mixed: Labelled) -> "Calibrator":
        """`known` holds cases by listed authors; `mixed` holds the cases of folds that had strangers.

        The members' weights were fitted on cases of `usual_size`.
        """
        lengths = np.log1p(np.concatenate([probes.lengths for probes, _ in known]))
        span = (float(np.quantile(lengths, 0.01)), float(np.quantile(lengths, 0.99)))
        scale = fit_inverse_temperature(known, size / usual_size)
        stated = np.concatenate([softmax(probes.logits * scale).max(axis=1) for probes, _ in known])
        right = np.concatenate([probes.logits.argmax(axis=1) == truth for probes, truth in known])
        return cls(
            size=size,
            log_lengths=span,
            inverse_temperature=scale,
            platt=fit_platt(stated, right),
            open_set_weights=fit_open_set(size, _open_set_folds(mixed, span)),
            conformal=ConformalTest.fit(np.vstack([probes.nonconformity for probes, _ in known])[right]),
        )

    def cross_fitted(self, mixed: Labelled) -> list["Calibrator"]:
        """Without each fold in turn. Large cases are few, so their own strangers would flatter the fit."""
        folds = _open_set_folds(mixed, self.log_lengths)
        found = [fit_open_set(self.size, folds[:fold] + folds[fold + 1 :]) for fold in range(len(mixed))]
        return [self if weights is None else replace(self, open_set_weights=weights) for weights in found]

    def odds(self, probes: Probes) -> Odds:
        count = len(probes.logits)
        chances = platt_scaled(softmax(probes.logits * self.scale(probes)[:, None]), self.platt)
        in_set = np.full(count, np.nan)
        if self.open_set_weights is not None:
            features = open_set_features(probes, _place(probes, self.log_lengths))
            in_set = features @ self.open_set_weights[:-1] + self.open_set_weights[-1]
        if self.conformal is None:
            return Odds(chances, in_set, np.ones(count), np.zeros(count, bool))
        return Odds(
            chances,
            in_set,
            self.conformal.p_values(probes.nonconformity),
            self.conformal.divided(probes.nonconformity),
        )

    def scale(self, probes: Probes) -> Floats:
        """Each probe's inverse temperature."""
        beyond = np.clip(probes.sizes, self.size, LARGEST_SIZE) / self.size
        return np.asarray(self.inverse_temperature * beyond**self.growth)


@dataclass(frozen=True)
class Calibration:
    weights: Floats
    """One for each member of the method."""
    style_weights: Floats | None
    """The same, with the members that see content words at zero."""
    calibrators: tuple[Calibrator, ...]
    """By rising size, from 1."""

    def calibrator_numbers(self, sizes: Ints) -> Ints:
        """The largest level that each size reaches, which errs on the side of doubt."""
        return np.searchsorted([calibrator.size for calibrator in self.calibrators], sizes, side="right") - 1

    def odds(self, probes: Probes) -> Odds:
        count, numbers = len(probes.sizes), self.calibrator_numbers(probes.sizes)
        found = Odds(np.empty(probes.logits.shape), np.empty(count), np.empty(count), np.empty(count, bool))
        for number in np.unique(numbers):
            rows = np.flatnonzero(numbers == number)
            for name, part in vars(self.calibrators[number].odds(probes.take(rows))).items():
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


def fit_inverse_temperature(known: Labelled, relative_size: float) -> float:
    """Temperature scaling (Guo et al. 2017): the factor on the logits.

    `relative_size` is these cases' size over that for which a factor of 1 is right.
    """
    blocks = [(probes.logits[:, :, None], truth) for probes, truth in known]
    prior, penalty = np.array([relative_size**GROWTH]), np.array([8 / relative_size])
    return float(fit_softmax(blocks, prior=prior, penalty=penalty, least=0.05)[0])


def fit_platt(stated: Floats, right: Bools) -> Floats:
    """Platt scaling (Platt 1999) of the winner's probability: the slope and intercept to add to its log odds.

    Among many authors, a lucky match is commoner than the softmax allows for.
    """
    log_odds = _log_odds(stated)
    return fit_logistic(log_odds[:, None], right, penalty=30.0, offset=log_odds)


def platt_scaled(chances: Floats, platt: Floats) -> Floats:
    """Move the winner's probability without changing the ranking: what it loses is shared evenly."""
    top, even = chances.max(axis=1, keepdims=True), 1 / chances.shape[1]
    wanted = np.maximum(sigmoid((1 + platt[0]) * _log_odds(top) + platt[1]), even)
    towards = np.where(wanted < top, even, np.arange(chances.shape[1]) == chances.argmax(axis=1)[:, None])
    room = np.abs(towards.max(axis=1, keepdims=True) - top)
    return np.asarray(chances + np.abs(wanted - top) / np.maximum(room, 1e-12) * (towards - chances))


def _open_set_folds(mixed: Labelled, span: Span) -> list[tuple[Floats, Bools]]:
    return [(open_set_features(probes, _place(probes, span)), truth != STRANGER) for probes, truth in mixed]


def _log_odds(chances: Floats) -> Floats:
    bounded = np.clip(chances, 1e-6, 1 - 1e-6)
    return np.asarray(np.log(bounded / (1 - bounded)))


def _place(probes: Probes, span: Span) -> Floats:
    """Where each probe's length lies in the span, from -0.5 to 0.5."""
    # The half keeps a span of nearly equal lengths from splitting cases by a difference that means nothing.
    low, high = span
    return np.asarray((np.clip(np.log1p(probes.lengths), low, high) - (low + high) / 2) / (high - low + 0.5))


def open_set_features(probes: Probes, length: Floats) -> Floats:
    """How well the winner and the average author fit by each member, the lead, the length, and nonconformity.

    `length` is each probe's place in the range of lengths, from -0.5 to 0.5.
    """
    logits = probes.logits
    winner = probes.scores[np.arange(len(logits)), logits.argmax(axis=1)]
    second, best = np.partition(logits, -2, axis=1)[:, -2:].T
    lead = best - logits.mean(axis=1)
    average = np.einsum("cam->cm", probes.scores) / logits.shape[1]
    return np.column_stack(
        [winner, average, lead, best - second, length, lead * length, probes.nonconformity]
    )


def fit_open_set(size: int, folds: list[tuple[Floats, Bools]]) -> Floats | None:
    """Weights and an intercept, at even prior odds. A fold is its features, and which writers were listed.

    None if the folds lack either kind of writer.
    """
    listed = np.concatenate([np.zeros(0, bool), *(own for _, own in folds)])
    if listed.all() or not listed.any():
        return None
    return fit_balanced_logistic(np.vstack([features for features, _ in folds]), listed, penalty=30 / size)
