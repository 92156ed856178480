"""The steps of `likelihood/ratios.py` for a model's cases, each against its best suspect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.decision.population import Population
from authorship.decision.posteriors import Abstention, Posteriors
from authorship.decision.probes import ProbeMessages
from authorship.likelihood import mismatch, reference_free
from authorship.likelihood.mismatch import Kinds
from authorship.likelihood.population_fit import by_writer
from authorship.likelihood.ratios import fused, mismatch_chance, mixed
from authorship.likelihood.separability import CountedSets
from authorship.likelihood.sets import TextSets
from authorship.text.preprocessing import Preprocessing

MOST_IN_A_CASE = reference_free.TRIAL_SIZES[-1]
"""The reference-free ratio reads no more of a case's messages than strangers were tried with."""

MOST_WITHOUT_RATIO = 0.35
"""A case for which that ratio does not hold gets no name if it would have weighed more. This takes eight
authors who fit: with three to five, the classifier alone named 10 to 24% of strangers."""
FEWEST_FELLOWS = 7
"""With as many others from the suspect's own file, a case is weighed however doubtful they are. That makes
the eight authors of `MOST_WITHOUT_RATIO`."""

_MESSAGES_AT_ONCE = 5_000
"""A budget of memory. It changes no result."""


@dataclass(frozen=True)
class SuspectRatios:
    population: Population
    kinds: Kinds
    """Of each suspect's known messages."""
    known: CountedSets | None
    """The known messages of the suspects who need the reference-free ratio, and of their cohorts."""
    cohort_rows: Ints
    """Suspects × (the suspect, then their cohort): positions in `known`, or -1."""
    preprocessing: Preprocessing

    @classmethod
    def of(
        cls, population: Population, texts: Sequence[str], writers: Ints, preprocessing: Preprocessing
    ) -> "SuspectRatios":
        """Texts with a negative writer are not read. An author without texts is left out of every cohort."""
        sets = by_writer(texts, writers, len(population))
        cohort_rows = np.column_stack([np.arange(population.suspects), population.cohorts])
        needed = [
            at for at in np.setdiff1d(cohort_rows[population.reference_free > 0], [-1]).tolist() if sets[at]
        ]
        places = np.full(len(population) + 1, -1)
        places[needed] = np.arange(len(needed))
        seen = [preprocessing.apply(sets[author]) for author in needed]
        known = reference_free.counted(seen, reference_free.MOST_KNOWN) if seen else None
        suspects = TextSets.of_messages(sets[: population.suspects])
        return cls(
            population, Kinds.of_passages(suspects, preprocessing), known, places[cohort_rows], preprocessing
        )

    @property
    def can_hold(self) -> bool:
        """Whether any suspect's known messages allow a reference-free ratio."""
        return self.known is not None and bool(reference_free.holds_for(self.known).any())

    def weigh(
        self, posteriors: Posteriors, messages: ProbeMessages, gaps: Floats | float = 0.0
    ) -> Posteriors:
        """From the classifier's posteriors to the final ones. `gaps` are in days, from each best suspect."""
        best, population = posteriors.candidates[:, 0], self.population
        without, needed = np.full(len(best), np.nan), np.flatnonzero(population.reference_free[best])
        without[needed] = self._reference_free(messages, needed, best[needed])
        shares = np.where(np.isnan(posteriors.log_ratios), 1.0, population.reference_free[best])
        # With no second score to make up for them, too few authors who fit are one more doubt.
        enough = np.where(np.isnan(without), population.weights[best] / (1 - MOST_WITHOUT_RATIO), 1.0)
        doubts = 1 - (1 - population.doubts[best]) * enough.clip(max=1)
        log_ratios = mixed(fused(posteriors.log_ratios, without, population.weights[best]), without, doubts)
        few = (population.fellows[best] < FEWEST_FELLOWS) | np.isnan(posteriors.log_ratios)
        untested = np.isnan(without) & (shares > MOST_WITHOUT_RATIO) & few
        shares = np.where(np.isnan(without), doubts * ~untested, shares)
        in_kind = mismatch.in_kind(self.kinds.take(best), messages.kinds(self.preprocessing))
        return replace(
            posteriors,
            log_ratios=np.where(untested, np.nan, log_ratios),
            reference_free=shares.astype(np.float32),
            mismatches=mismatch_chance(in_kind, mismatch.in_time(np.asarray(gaps)), shares).astype(
                np.float32
            ),
            untested=np.where(untested, np.int8(Abstention.NO_STRANGERS), posteriors.untested),
        )

    def _reference_free(self, messages: ProbeMessages, probes: Ints, suspects: Ints) -> Floats:
        if self.known is None or not len(probes):
            return np.full(len(probes), np.nan)
        rows = [messages.rows_of(probe) for probe in probes.tolist()]
        used = sorted({row for own in rows for row in own})
        seen = dict(zip(used, self.preprocessing.apply([messages.texts[row] for row in used]), strict=True))
        filled = np.cumsum([min(len(own), MOST_IN_A_CASE) for own in rows]) // _MESSAGES_AT_ONCE
        found = np.full((len(rows), self.cohort_rows.shape[1]), np.nan)
        for chunk in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(filled)) + 1):
            sets = [[seen[row] for row in rows[at]] for at in chunk.tolist()]
            questioned, members = (
                reference_free.counted(sets, MOST_IN_A_CASE),
                self.cohort_rows[suspects[chunk]],
            )
            cases, places = np.nonzero(members >= 0)
            pairs = np.column_stack([members[cases, places], cases])
            found[chunk[cases], places] = reference_free.log_ratios(self.known, questioned, pairs)
        return reference_free.cohort_normalised(found)
