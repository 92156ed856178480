"""From a method's scores to probabilities that hold on texts it has not seen.

A *case* is one or more passages by one writer, scored by their mean. More passages are more evidence, but
less than their number suggests, so each size of case is calibrated on held-out cases of that size.
"""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.regression import fit_balanced_logistic, fit_logistic, fit_softmax, sigmoid, softmax

STRANGER = -1
"""The true author of a case whose writer is not among the candidates."""


@dataclass(frozen=True)
class Cases:
    scores: Floats
    """Cases × authors × members."""
    sizes: Ints
    """How many passages each case counts as."""
    lengths: Floats
    """Mean characters in each case's passages."""
    rare_language: Bools | None = None
    """Whether each case is in a language that only a few of the authors write."""

    @classmethod
    def pooled(cls, scores: Floats, lengths: Ints, begins: Ints, sizes: Ints) -> "Cases":
        """Each case is a run of `sizes` passages from `begins`."""
        total, length = scores[begins], lengths[begins].astype(float)
        for offset in range(1, int(sizes.max(initial=0))):
            longer = np.flatnonzero(sizes > offset)
            total[longer] += scores[begins[longer] + offset]
            length[longer] += lengths[begins[longer] + offset]
        total /= sizes[:, None, None].astype(total.dtype)
        return cls(total, sizes, length / sizes)

    def take(self, rows: Ints) -> "Cases":
        rare = None if self.rare_language is None else self.rare_language[rows]
        return Cases(self.scores[rows], self.sizes[rows], self.lengths[rows], rare)

    def logits(self, weights: Floats) -> Floats:
        """Cases × authors: the weighted sum of the members."""
        return np.asarray(np.einsum("cam,m->ca", self.scores, weights.astype(self.scores.dtype)), float)


Labelled = list[tuple[Cases, Ints]]
"""For each fold, its cases and their true authors."""


@dataclass(frozen=True)
class Odds:
    """What is known about cases before any share of strangers is assumed."""

    among_known: Floats
    """Cases × authors: each one's probability if the writer is in the list."""
    listed: Floats
    """Log odds that the writer is in the list, were half of all writers strangers. NaN: no estimate."""


def chance_listed(listed: Floats, strangers: float) -> Floats:
    """The probability that the writer is in the list, when `strangers` is the expected share of others."""
    if strangers == 0:
        return np.ones(len(listed))
    chance = sigmoid(listed + np.log((1 - strangers) / strangers))
    return np.where(np.isnan(listed), 1.0, chance)


def doubted(listed: Floats, rare_language: Bools) -> Floats:
    """The odds of being listed, allowing that anyone who writes a rare language resembles its few writers.

    Folds cannot measure that, for want of such strangers. The cap is even odds at the default share of them.
    """
    return np.where(rare_language, np.minimum(listed, np.log(1 / 4)), listed)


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

    @classmethod
    def fit(cls, size: int, weights: Floats, usual_size: float, known: Labelled, mixed: Labelled) -> "Level":
        """`known` holds cases by listed authors; `mixed` holds the cases of folds that had strangers.

        `weights` were fitted on cases of `usual_size`.
        """
        lengths = np.log1p(np.concatenate([cases.lengths for cases, _ in known]))
        span = (float(np.quantile(lengths, 0.01)), float(np.quantile(lengths, 0.99)))
        blocks = [
            (cases.logits(weights)[:, :, None] * _blend(cases, span)[:, None, :], truth)
            for cases, truth in known
        ]
        growth = np.full(2, size / usual_size)
        sharpness = fit_softmax(blocks, prior=growth**0.5, penalty=4 / growth, least=0.05)
        chances = [softmax(scores @ sharpness) for scores, _ in blocks]
        stated = _log_odds(np.concatenate([one.max(axis=1) for one in chances]))
        right = np.concatenate(
            [one.argmax(1) == truth for one, (_, truth) in zip(chances, known, strict=True)]
        )
        correction = fit_logistic(stated[:, None], right, penalty=30.0, offset=stated)
        features = [_stranger_features(cases, cases.logits(weights), span) for cases, _ in mixed]
        listed = np.concatenate([np.zeros(0, bool), *(truth != STRANGER for _, truth in mixed)])
        stranger_weights = None
        if listed.any() and not listed.all():
            stranger_weights = fit_balanced_logistic(np.vstack(features), listed, penalty=30 / size)
        return cls(size, span, sharpness, correction, 2 / (len(lengths) + 2), stranger_weights)

    def odds(self, cases: Cases, weights: Floats) -> Odds:
        logits = cases.logits(weights)
        chances = _corrected(softmax(logits * self.scale(cases)[:, None]), self.correction)
        listed = np.full(len(logits), np.nan)
        if self.stranger_weights is not None:
            features = _stranger_features(cases, logits, self.log_lengths)
            listed = features @ self.stranger_weights[:-1] + self.stranger_weights[-1]
        return Odds((1 - self.doubt) * chances + self.doubt / logits.shape[1], listed)

    def scale(self, cases: Cases) -> Floats:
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

    def odds(self, cases: Cases) -> Odds:
        among_known, listed = np.empty(cases.scores.shape[:2]), np.empty(len(cases.sizes))
        numbers = self.level_numbers(cases.sizes)
        for number in np.unique(numbers):
            rows = np.flatnonzero(numbers == number)
            odds = self.levels[number].odds(cases.take(rows), self.weights)
            among_known[rows], listed[rows] = odds.among_known, odds.listed
        return Odds(
            among_known, listed if cases.rare_language is None else doubted(listed, cases.rare_language)
        )


def fit_member_weights(known: Labelled, shares: Floats) -> Floats:
    """Weights for the members with a share. None is negative, so the evidence means what it says."""
    members = np.flatnonzero(shares)
    blocks = [(np.ascontiguousarray(cases.scores[:, :, members]), truth) for cases, truth in known]
    variance = np.mean(
        [scores[:: len(scores) // 200 + 1].var(axis=1).mean(axis=0) for scores, _ in blocks], 0
    )
    spread = np.where(variance > 1e-12, np.sqrt(variance), 1.0).astype(float)
    weights = np.zeros(known[0][0].scores.shape[2])
    usual = 2.5 * shares[members] / shares.sum() / spread
    weights[members] = fit_softmax(blocks, prior=usual, penalty=len(members) * spread**2, least=usual / 1000)
    return weights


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


def _blend(cases: Cases, span: tuple[float, ...]) -> Floats:
    """Cases × 2: how near each case's length is to the short and to the long end of the span."""
    # The half keeps a span of nearly equal lengths from splitting cases by a difference that means nothing.
    low, high = span
    place = (np.clip(np.log1p(cases.lengths), low, high) - (low + high) / 2) / (high - low + 0.5)
    return np.column_stack([0.5 - place, 0.5 + place])


def _stranger_features(cases: Cases, logits: Floats, span: tuple[float, ...]) -> Floats:
    """How well the winner and the average author fit by each member, the lead, and how much text there is."""
    winner = cases.scores[np.arange(len(logits)), logits.argmax(axis=1)]
    second, best = np.partition(logits, -2, axis=1)[:, -2:].T
    length = _blend(cases, span)[:, 1] - 0.5
    lead = best - logits.mean(axis=1)
    return np.column_stack([winner, cases.scores.mean(axis=1), lead, best - second, length, lead * length])
