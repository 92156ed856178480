"""What is known about cases before any rule is chosen, and the one place where a rule makes it an answer.

Validation, `evaluate`, `attribute` and the pages all go from `Probes` through `Posteriors.of` and
`SuspectRatios` to `named`. For a file, `estimate_strangers` gives the prior.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum

import numpy as np

from authorship.arrays import Bools, Floats, Ints, sigmoid
from authorship.decision.calibration import Calibration, Odds
from authorship.decision.conformal import LEAST_SIGNIFICANCE, significance
from authorship.decision.probes import Probes
from authorship.likelihood.ratios import LEAST_SUPPORT, towards_one

MOST_WHEN_WITHHELD = 0.5
"""Held-out cases cannot say what a withheld one is worth, so it gets even odds at best.
`benchmarks/corrections.py` has its ablation."""
UNINFORMATIVE_LETTERS = 0.025
"""The share of long texts whose subject or period hides the writer, which held-out texts do not show. It has
the least log loss on letters from five corpora (`benchmarks/letters.py`)."""
_MESSAGE_AND_DOCUMENT = (300, 600)
"""Mean lengths of a case's passages, in characters. Between them that share sets in. They lie either side of
the 400 up to which a text counts as a message."""
_TINY = 1e-30
"""Keeps a quotient defined."""


FEWEST_CASES = 20
"""From fewer, a file's share of strangers would be mostly noise. Set by judgement."""
_MOST_STRANGERS = 0.999
"""A share of 1 would leave the suspects no chance at all."""

_MOST_FALSE_POSITIVES = 0.9
"""Keeps the correction for false positives from dividing by nearly 0. Set by judgement."""
_SHARES = sigmoid(np.linspace(-7, 7, 281))
"""The grid on which the share is estimated: from 0.1% to 99.9%."""


class Abstention(IntEnum):
    """Why no name may be given, whatever the threshold."""

    NONE = 0
    UNJUDGED = 1
    UNLIKE = 2
    DIVIDED = 3
    RARE_LANGUAGE = 4
    NO_STRANGERS = 5
    """The other authors are too few, or may not fit the best suspect, and no reference-free ratio holds."""


@dataclass(frozen=True)
class Posteriors:
    """A row for each case."""

    candidates: Ints
    """Cases × ranks: the best suspects, or -1 for a text that cannot be judged."""
    among_suspects: Floats
    """Their probabilities if the writer is a suspect."""
    log_ratios: Floats
    """Of the best suspect against someone else, before any mismatch. NaN: no estimate."""
    suspects: Ints
    """How many share the prior."""
    reference_free: Floats
    """How far it rests on the reference-free ratio, from 0 to 1."""
    mismatches: Floats
    """The chance that time or the kind of text hides the writer."""
    sizes: Ints
    """How many passages the case counts as."""
    lengths: Ints
    p_values: Floats
    """The conformal p-value of the match with the best author."""
    divided: Bools
    """Whether the passages disagree."""
    untested: Ints
    """The `Abstention`, if any, for which held-out strangers say nothing about this case."""

    @classmethod
    def of(
        cls, cases: Probes, calibration: Calibration, authors: Ints, suspects: int, top: int = 1
    ) -> "Posteriors":
        """By the classifier alone; `SuspectRatios` adds the rest.

        `authors` are those that `cases` were scored for, in rising order. The suspects are those under
        `suspects`.
        """
        count = int(np.searchsorted(authors, suspects))
        logits, odds = cases.logits[:, :count], calibration.odds(cases)
        order = _best_first(logits, top)
        among, in_set = _for_suspects(odds, count)
        hidden = np.interp(cases.lengths, _MESSAGE_AND_DOCUMENT, (0, UNINFORMATIVE_LETTERS))[:, None]
        # A case that is best matched by a reference author has a low chance anyway, and says so.
        by_suspect = cases.logits.argmax(axis=1) < count
        return cls(
            candidates=authors[order],
            among_suspects=(1 - hidden) * np.take_along_axis(among, order, axis=1) + hidden / count,
            log_ratios=in_set + np.log(count),
            suspects=np.full(len(order), count, np.int16),
            reference_free=np.zeros(len(order), np.float32),
            mismatches=np.zeros(len(order), np.float32),
            sizes=cases.sizes,
            lengths=np.rint(cases.lengths * cases.sizes).astype(np.int64),
            p_values=np.where(by_suspect | (odds.p_values < LEAST_SIGNIFICANCE), odds.p_values, 1.0),
            divided=odds.divided,
            untested=(cases.rare_language * Abstention.RARE_LANGUAGE).astype(np.int8),
        )

    @classmethod
    def unjudged(cls, lengths: Ints, top: int = 1) -> "Posteriors":
        count = len(lengths)
        return cls(
            candidates=np.full((count, top), -1),
            among_suspects=np.zeros((count, top)),
            log_ratios=np.zeros(count),
            suspects=np.ones(count, np.int16),
            reference_free=np.zeros(count, np.float32),
            mismatches=np.zeros(count, np.float32),
            sizes=np.ones(count, np.int64),
            lengths=lengths,
            p_values=np.ones(count),
            divided=np.zeros(count, bool),
            untested=np.zeros(count, np.int8),
        )

    @classmethod
    def joined(cls, parts: Sequence["Posteriors"]) -> "Posteriors":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def take(self, chosen: Bools | Ints) -> "Posteriors":
        return Posteriors(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def placed(self, rows: Ints, count: int) -> "Posteriors":
        """`count` cases, of which these are at `rows`, and the others unjudged."""
        places = np.full(count, len(self))
        places[rows] = np.arange(len(self))
        return Posteriors.joined(
            [self, Posteriors.unjudged(np.zeros(1, int), self.candidates.shape[1])]
        ).take(places)

    def only(self, suspects: Ints) -> "Posteriors":
        """With one given suspect as each case's candidate. They must be among its ranks."""
        held = self.candidates == suspects[:, None]
        return replace(self, candidates=suspects[:, None], among_suspects=self.among_suspects[held][:, None])

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def tested(self) -> Bools:
        """Whether each case was judged, and is of a kind for which strangers were tried."""
        return np.asarray((self.untested == Abstention.NONE) & (self.candidates[:, 0] >= 0))

    def abstentions(self, strangers: float) -> Ints:
        """With no strangers expected, the analyst has stated that the writer is a suspect."""
        poor = self.p_values < significance(
            self.sizes, self.lengths, (strangers > 0) * (1 - self.reference_free)
        )
        untested = self.untested * (strangers > 0)
        abstentions = np.where(
            untested > 0, untested, poor * np.where(self.divided, Abstention.DIVIDED, Abstention.UNLIKE)
        )
        return np.where(self.candidates[:, 0] < 0, Abstention.UNJUDGED, abstentions)

    @property
    def in_set(self) -> Floats:
        """Log odds that the writer is a suspect, were half of all writers strangers. NaN: no estimate."""
        return np.asarray(towards_one(self.log_ratios, self.mismatches) - np.log(self.suspects, dtype=float))

    @property
    def support(self) -> Floats:
        """The log likelihood ratio of the best suspect against someone else, all allowed for. NaN: none."""
        with np.errstate(divide="ignore"):
            return np.asarray(
                towards_one(self.log_ratios, self.mismatches) + np.log(self.among_suspects[:, 0])
            )

    def supported(self, strangers: float) -> Bools:
        """Whether the text itself speaks for the best suspect. A high prior alone names nobody."""
        return np.asarray((strangers == 0) | (self.support >= LEAST_SUPPORT))

    def has_chances(self, strangers: float) -> Bools:
        """Whether `chances` may be shown as such: someone else was weighed, or was ruled out."""
        return np.asarray(self.tested | ((strangers == 0) & (self.candidates[:, 0] >= 0)))

    def chance_in_set(self, strangers: float) -> Floats:
        """The probability that the writer is a suspect; 1 where there is no estimate."""
        if strangers == 0:
            return np.ones(len(self))
        chance = sigmoid(self.in_set + np.log((1 - strangers) / strangers))
        capped = np.where(self.abstentions(strangers), np.minimum(chance, MOST_WHEN_WITHHELD), chance)
        return np.where(np.isnan(self.log_ratios), 1.0, capped)

    def chances(self, strangers: float) -> Floats:
        """Cases × ranks: the chance that each candidate is the writer."""
        return self.among_suspects * self.chance_in_set(strangers)[:, None]

    def named(self, strangers: float, thresholds: Floats | float) -> Bools:
        reached = self.chances(strangers)[:, 0] >= thresholds
        return np.asarray(reached & self.supported(strangers) & (self.abstentions(strangers) == 0))


def _best_first(logits: Floats, top: int) -> Ints:
    """Cases × the `top` best authors. Two are found without sorting all."""
    if top > 2 or logits.shape[1] <= 2:
        return np.argsort(-logits, kind="stable")[:, :top]
    best: Ints = logits.argmax(axis=1)[:, None]
    if top == 1:
        return best
    return np.column_stack(
        [best, np.where(np.arange(logits.shape[1]) == best, -np.inf, logits).argmax(axis=1)]
    )


def _for_suspects(odds: Odds, count: int) -> tuple[Floats, Floats]:
    """Narrow odds on all the authors down to the first `count`, by Bayes's rule.

    Someone else is unlike all the authors, or else like one of those who are not the best suspect.
    """
    authors = odds.among_known.shape[1]
    if count == authors:
        return odds.among_known, odds.in_set
    suspects = odds.among_known[:, :count].sum(axis=1)
    someone_else = np.exp(-np.clip(odds.in_set, -50, 50)) + 1 - odds.among_known[:, :count].max(axis=1)
    ratio = (suspects + _TINY) * authors / count / (someone_else + _TINY)
    among = (odds.among_known[:, :count] + _TINY / count) / (suspects[:, None] + _TINY)
    return among, np.log(ratio)


def estimate_strangers(posteriors: Posteriors, own: Posteriors, least: float) -> float:
    """The share of strangers in a file, from its own cases (Saerens, Latinne and Decaestecker 2002).

    It is at least `least`, which also holds for a few cases. `own` are held-out cases of the suspects.

    Some of the suspects' own messages look like a stranger's, so even a file without strangers seems to have
    some. That part is taken off, as in adjusted classify-and-count (Forman 2005).
    """
    if least == 0 or len(judged := _judged(posteriors)) < FEWEST_CASES:
        return least
    false_positive_rate = min(_posterior_median(_judged(own)), _MOST_FALSE_POSITIVES)
    share = (_posterior_median(judged) - false_positive_rate) / (1 - false_positive_rate)
    return max(least, min(round(share, 2 if share < 0.95 else 3), _MOST_STRANGERS))


def _judged(posteriors: Posteriors) -> Posteriors:
    """A mismatch is left out, or a later date could lower the estimate and so bring names."""
    judged = posteriors.take((posteriors.candidates[:, 0] >= 0) & ~np.isnan(posteriors.log_ratios))
    return replace(judged, mismatches=np.zeros(len(judged)))


def _posterior_median(posteriors: Posteriors) -> float:
    """Under a flat prior. Saerens's expectation-maximisation finds this likelihood's peak; one dimension is
    as quickly searched whole.
    """
    # At even odds, the chance of being a suspect's is in proportion to the likelihood of the case under that.
    own, counts = np.unique(posteriors.chance_in_set(0.5).round(3).clip(1e-4, 1 - 1e-4), return_counts=True)
    log_likelihoods = np.log(np.outer(1 - _SHARES, own) + np.outer(_SHARES, 1 - own)) @ counts
    posterior = np.cumsum(np.exp(log_likelihoods - log_likelihoods.max()) * np.gradient(_SHARES))
    return float(_SHARES[np.searchsorted(posterior, posterior[-1] / 2)])
