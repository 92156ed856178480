"""What is known about cases before any rule is chosen, and the one place where a rule makes it an answer.

Validation, `evaluate`, `attribute` and the pages all go from `Probes` through `Findings.of` to `named`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.calibration import Calibration, Odds
from authorship.decision.population import Population
from authorship.decision.probes import Probes
from authorship.decision.regression import sigmoid
from authorship.decision.typicality import LEAST_SIGNIFICANCE, significance


class Abstention(IntEnum):
    """Why no name may be given, whatever the threshold."""

    NONE = 0
    UNJUDGED = 1
    UNLIKE = 2
    DIVIDED = 3
    RARE_LANGUAGE = 4
    RARE_SOURCE = 5
    FEW_AUTHORS = 6


@dataclass(frozen=True)
class Findings:
    """A row for each case."""

    candidates: Ints
    """Cases × ranks: the best suspects, or -1 for a text that cannot be judged."""
    among_suspects: Floats
    """Their probabilities if the writer is a suspect."""
    listed: Floats
    """Log odds that the writer is a suspect, were half of all writers strangers. NaN: no estimate."""
    sizes: Ints
    """How many passages the case counts as."""
    lengths: Ints
    typicality: Floats
    """The p-value of the match with the best author."""
    divided: Bools
    """Whether the passages disagree."""
    untested: Ints
    """The `Abstention`, if any, for which held-out strangers say nothing about this case."""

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
        among, listed = _for_suspects(odds, count)
        causes = {
            Abstention.FEW_AUTHORS: np.full(
                len(order), not (population.measures_strangers and calibration.knows_strangers)
            ),
            Abstention.RARE_LANGUAGE: cases.rare_language,
            Abstention.RARE_SOURCE: population.alone[authors[order[:, 0]]],
        }
        # A case that is best matched by a reference author has a low chance anyway, and says so.
        by_suspect = cases.logits.argmax(axis=1) < count
        return cls(
            authors[order],
            np.take_along_axis(among, order, axis=1),
            listed,
            cases.sizes,
            np.rint(cases.lengths * cases.sizes).astype(np.int64),
            np.where(by_suspect | (odds.typicality < LEAST_SIGNIFICANCE), odds.typicality, 1.0),
            odds.divided,
            np.select(list(causes.values()), list(map(int, causes)), 0).astype(np.int8),
        )

    @classmethod
    def unjudged(cls, lengths: Ints, top: int = 1) -> "Findings":
        zeros, shape = np.zeros(len(lengths), np.int64), (len(lengths), top)
        untested = zeros.astype(np.int8)
        return cls(
            np.full(shape, -1),
            np.zeros(shape),
            zeros * 0.0,
            zeros + 1,
            lengths,
            zeros + 1.0,
            zeros > 0,
            untested,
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

    def only(self, suspects: Ints) -> "Findings":
        """With one given suspect as each case's candidate. They must be among its ranks."""
        held = self.candidates == suspects[:, None]
        return replace(self, candidates=suspects[:, None], among_suspects=self.among_suspects[held][:, None])

    def __len__(self) -> int:
        return len(self.sizes)

    def doubts(self, strangers: float) -> Ints:
        """With no strangers expected, the analyst has stated that the writer is a suspect."""
        poor = self.typicality < significance(self.sizes, self.lengths, strangers)
        untested = self.untested * (strangers > 0)
        doubts = np.where(
            untested > 0, untested, poor * np.where(self.divided, Abstention.DIVIDED, Abstention.UNLIKE)
        )
        return np.where(self.candidates[:, 0] < 0, Abstention.UNJUDGED, doubts)

    def chance_listed(self, strangers: float) -> Floats:
        """The probability that the writer is a suspect; 1 where there is no estimate."""
        if strangers == 0:
            return np.ones(len(self))
        chance = sigmoid(self.listed + np.log((1 - strangers) / strangers))
        # Held-out cases cannot say what a doubted one is worth, so it gets even odds at best.
        doubts = self.doubts(strangers)
        doubted = (doubts != Abstention.NONE) & (doubts != Abstention.FEW_AUTHORS)
        return np.where(np.isnan(self.listed), 1.0, np.where(doubted, np.minimum(chance, 0.5), chance))

    def chances(self, strangers: float) -> Floats:
        """Cases × ranks: the chance that each candidate is the writer."""
        return self.among_suspects * self.chance_listed(strangers)[:, None]

    def named(self, strangers: float, thresholds: Floats | float) -> Bools:
        return np.asarray((self.chances(strangers)[:, 0] >= thresholds) & (self.doubts(strangers) == 0))


def _for_suspects(odds: Odds, count: int) -> tuple[Floats, Floats]:
    """Narrow odds on all the authors down to the first `count`, by Bayes's rule.

    Someone else is a reference author, each half as likely as an author in the list was, or else unseen.
    """
    authors = odds.among_known.shape[1]
    if count == authors:
        return odds.among_known, odds.listed
    suspects = odds.among_known[:, :count].sum(axis=1)
    reference = odds.among_known[:, count:].sum(axis=1)
    share = (authors - count) / (2 * authors)
    unseen = np.exp(-np.clip(odds.listed, -50, 50))
    someone_else = np.where(np.isnan(unseen), reference / (2 * share), reference / 2 + (1 - share) * unseen)
    return odds.among_known[:, :count] / suspects[:, None], np.log(suspects * authors / count / someone_else)
