"""What is known about cases before any rule is chosen, and the one place where a rule makes it an answer.

Validation, `evaluate`, `attribute` and the pages all go from `Probes` through `Findings.of` to `named`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.calibration import Calibration, Odds
from authorship.decision.conformal import LEAST_SIGNIFICANCE, significance
from authorship.decision.population import Population
from authorship.decision.probes import Probes
from authorship.decision.regression import sigmoid

MOST_WHEN_WITHHELD = 0.5
"""Held-out cases cannot say what a withheld one is worth, so it gets even odds at best."""
_TINY = 1e-30


class Abstention(IntEnum):
    """Why no name may be given, whatever the threshold."""

    NONE = 0
    UNJUDGED = 1
    UNLIKE = 2
    DIVIDED = 3
    RARE_LANGUAGE = 4
    ALONE = 5
    """The other authors cannot stand for the best suspect's circle, and no reference-free ratio holds."""
    NO_STRANGERS = 6
    """The same for every suspect, so that no stranger was tried at all."""


@dataclass(frozen=True)
class Findings:
    """A row for each case."""

    candidates: Ints
    """Cases × ranks: the best suspects, or -1 for a text that cannot be judged."""
    among_suspects: Floats
    """Their probabilities if the writer is a suspect."""
    in_set: Floats
    """Log odds that the writer is a suspect, were half of all writers strangers. NaN: no estimate."""
    sizes: Ints
    """How many passages the case counts as."""
    lengths: Ints
    p_values: Floats
    """The conformal p-value of the match with the best author."""
    divided: Bools
    """Whether the passages disagree."""
    untested: Ints
    """The `Abstention`, if any, for which held-out strangers say nothing about this case."""
    reference_free: Bools
    """Whether `in_set` comes from the reference-free ratio, and not from the classifier."""

    @classmethod
    def of(
        cls,
        cases: Probes,
        calibration: Calibration,
        population: Population,
        top: int = 1,
        authors: Ints | None = None,
    ) -> "Findings":
        """`authors` are those that `cases` were scored for, in rising order; by default all."""
        authors = np.arange(len(population)) if authors is None else authors
        count = int(np.searchsorted(authors, population.suspects))
        logits, odds = cases.logits[:, :count], calibration.odds(cases)
        order = logits.argmax(axis=1)[:, None] if top == 1 else np.argsort(-logits, kind="stable")[:, :top]
        among, in_set = _for_suspects(odds, count, counts_rivals=population.cohorts is not None)
        causes = {
            Abstention.NO_STRANGERS: np.full(
                len(order), not (population.measures_strangers and calibration.knows_strangers)
            ),
            Abstention.ALONE: population.alone[authors[order[:, 0]]],
            Abstention.RARE_LANGUAGE: cases.rare_language,
        }
        # A case that is best matched by a reference author has a low chance anyway, and says so.
        by_suspect = cases.logits.argmax(axis=1) < count
        return cls(
            candidates=authors[order],
            among_suspects=np.take_along_axis(among, order, axis=1),
            in_set=in_set,
            sizes=cases.sizes,
            lengths=np.rint(cases.lengths * cases.sizes).astype(np.int64),
            p_values=np.where(by_suspect | (odds.p_values < LEAST_SIGNIFICANCE), odds.p_values, 1.0),
            divided=odds.divided,
            untested=np.select(list(causes.values()), list(map(int, causes)), 0).astype(np.int8),
            reference_free=np.zeros(len(order), bool),
        )

    @classmethod
    def unjudged(cls, lengths: Ints, top: int = 1) -> "Findings":
        count = len(lengths)
        return cls(
            candidates=np.full((count, top), -1),
            among_suspects=np.zeros((count, top)),
            in_set=np.zeros(count),
            sizes=np.ones(count, np.int64),
            lengths=lengths,
            p_values=np.ones(count),
            divided=np.zeros(count, bool),
            untested=np.zeros(count, np.int8),
            reference_free=np.zeros(count, bool),
        )

    @classmethod
    def joined(cls, parts: Sequence["Findings"]) -> "Findings":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def take(self, chosen: Bools | Ints) -> "Findings":
        return Findings(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def placed(self, rows: Ints, count: int) -> "Findings":
        """`count` cases, of which these are at `rows`, and the others unjudged."""
        places = np.full(count, len(self))
        places[rows] = np.arange(len(self))
        return Findings.joined([self, Findings.unjudged(np.zeros(1, int), self.candidates.shape[1])]).take(
            places
        )

    def awaiting_ratios(self, population: Population) -> Ints:
        """The cases that lack nothing but strangers of their best suspect's circle."""
        untested = np.isin(self.untested, [Abstention.ALONE, Abstention.NO_STRANGERS])
        return np.flatnonzero(untested & population.alone[self.candidates[:, 0]])

    def with_ratios(self, rows: Ints, log_ratios: Floats, suspects: int) -> "Findings":
        """With the cases at `rows` resting on their reference-free ratios, where those are not NaN.

        The prior is shared among the suspects.
        """
        rows, log_odds = rows[~np.isnan(log_ratios)], log_ratios[~np.isnan(log_ratios)] - np.log(suspects)
        in_set, untested, reference_free = (
            self.in_set.copy(),
            self.untested.copy(),
            self.reference_free.copy(),
        )
        in_set[rows] = log_odds
        untested[rows], reference_free[rows] = Abstention.NONE, True
        return replace(self, in_set=in_set, untested=untested, reference_free=reference_free)

    def only(self, suspects: Ints) -> "Findings":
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
        poor = self.p_values < significance(self.sizes, self.lengths, (strangers > 0) & ~self.reference_free)
        untested = self.untested * (strangers > 0)
        abstentions = np.where(
            untested > 0, untested, poor * np.where(self.divided, Abstention.DIVIDED, Abstention.UNLIKE)
        )
        return np.where(self.candidates[:, 0] < 0, Abstention.UNJUDGED, abstentions)

    def chance_in_set(self, strangers: float) -> Floats:
        """The probability that the writer is a suspect; 1 where there is no estimate."""
        if strangers == 0:
            return np.ones(len(self))
        chance = sigmoid(self.in_set + np.log((1 - strangers) / strangers))
        abstentions = self.abstentions(strangers)
        withheld = (abstentions != Abstention.NONE) & (abstentions != Abstention.NO_STRANGERS)
        return np.where(
            np.isnan(self.in_set), 1.0, np.where(withheld, np.minimum(chance, MOST_WHEN_WITHHELD), chance)
        )

    def chances(self, strangers: float) -> Floats:
        """Cases × ranks: the chance that each candidate is the writer."""
        return self.among_suspects * self.chance_in_set(strangers)[:, None]

    def named(self, strangers: float, thresholds: Floats | float) -> Bools:
        return np.asarray((self.chances(strangers)[:, 0] >= thresholds) & (self.abstentions(strangers) == 0))


def _for_suspects(odds: Odds, count: int, *, counts_rivals: bool) -> tuple[Floats, Floats]:
    """Narrow odds on all the authors down to the first `count`, by Bayes's rule.

    Someone else is unlike all the authors, or else like one of those who are not the best suspect. Models of
    format 2 count only the reference authors among those, and their thresholds were set so.
    """
    authors = odds.among_known.shape[1]
    if count == authors:
        return odds.among_known, odds.in_set
    suspects = odds.among_known[:, :count].sum(axis=1)
    reference = odds.among_known[:, count:].sum(axis=1)
    share = (authors - count) / (2 * authors)
    unseen = np.exp(-np.clip(odds.in_set, -50, 50))
    if counts_rivals:
        someone_else = unseen + 1 - odds.among_known[:, :count].max(axis=1)
    else:
        someone_else = (1 - share) * unseen + reference / 2
    someone_else = np.where(np.isnan(unseen), reference / (2 * share), someone_else)
    ratio = (suspects + _TINY) * authors / count / (someone_else + _TINY)
    among = (odds.among_known[:, :count] + _TINY / count) / (suspects[:, None] + _TINY)
    return among, np.log(ratio)
