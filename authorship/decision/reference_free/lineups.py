"""The reference-free ratio in attribution: a case against its best suspect, and against that one's cohort."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.decision.findings import Findings
from authorship.decision.population import Population
from authorship.decision.probes import ProbeMessages
from authorship.decision.reference_free import ratio
from authorship.decision.reference_free.ngram_sets import NgramSets
from authorship.text.preprocessing import Preprocessing

_MESSAGES_AT_ONCE = 5_000


@dataclass(frozen=True)
class Lineups:
    """The known messages of the suspects who are alone in their circle, and of their cohorts."""

    population: Population
    known: NgramSets
    members: Ints
    """Suspects × (the suspect, then their cohort): positions in `known`, or -1."""
    preprocessing: Preprocessing

    @classmethod
    def of(
        cls, population: Population, texts_by: Callable[[int], Sequence[str]], preprocessing: Preprocessing
    ) -> "Lineups | None":
        """None if no answer rests on the ratio. An author without texts is left out of every lineup."""
        alone = population.alone[: population.suspects]
        if population.cohorts is None or not alone.any():
            return None
        lineups = np.column_stack([np.arange(population.suspects), population.cohorts])
        needed = np.setdiff1d(lineups[alone], [-1]).tolist()
        sets = {author: preprocessing.apply(texts) for author in needed if (texts := texts_by(author))}
        places = np.full(len(population) + 1, -1)
        places[list(sets)] = np.arange(len(sets))
        return cls(population, ratio.known_sets(list(sets.values())), places[lineups], preprocessing)

    def weigh(self, findings: Findings, messages: ProbeMessages, gaps: Floats | None = None) -> Findings:
        """With the ratio for each case whose best suspect is alone. `gaps` are in days, from that suspect."""
        if not len(rows := findings.awaiting_ratios(self.population)):
            return findings
        gaps = np.zeros(len(findings)) if gaps is None else gaps
        log_ratios = self._log_ratios(messages, rows, findings.candidates[rows, 0], gaps[rows])
        return findings.with_ratios(rows, log_ratios, self.population.suspects)

    def _log_ratios(self, messages: ProbeMessages, probes: Ints, suspects: Ints, gaps: Floats) -> Floats:
        rows = [messages.rows_of(probe) for probe in probes.tolist()]
        used = sorted({row for own in rows for row in own})
        seen = dict(zip(used, self.preprocessing.apply([messages.texts[row] for row in used]), strict=True))
        filled = np.cumsum([min(len(own), ratio.MOST_IN_A_CASE) for own in rows]) // _MESSAGES_AT_ONCE
        found = np.full((len(rows), self.members.shape[1]), np.nan)
        for chunk in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(filled)) + 1):
            sets = [[seen[row] for row in rows[at]] for at in chunk.tolist()]
            questioned = ratio.questioned_sets(sets, ratio.MOST_IN_A_CASE)
            members = self.members[suspects[chunk]]
            cases, places = np.nonzero(members >= 0)
            pairs = np.column_stack([members[cases, places], cases])
            found[chunk[cases], places] = ratio.log_ratios(self.known, questioned, pairs, gaps[chunk[cases]])
        return ratio.cohort_normalised(found)
