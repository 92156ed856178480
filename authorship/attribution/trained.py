"""From what was learned to findings and thresholds. `Model` adds the questions that can be put to it."""

from dataclasses import replace

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.attribution.learned import Learned
from authorship.decision.findings import Findings
from authorship.decision.periods import days_apart
from authorship.decision.predictions import Predictions
from authorship.decision.probes import Probes
from authorship.decision.reference_free.lineups import Lineups
from authorship.decision.reference_free.strangers import with_simulated_strangers
from authorship.decision.stranger_share import estimate_strangers
from authorship.decision.threshold import NO_STRANGERS_TRIED, OperatingPoint, Rule, operating_point

_UNCHECKED = (
    "This model needs retraining: an earlier release made it, and its other authors cannot be shown to stand "
    "for the suspects' circle. Until then it gives no name, unless you state that the writer is among the "
    "known authors (a share of strangers of 0)."
)
_OUTDATED = (
    "This model needs retraining: an earlier release made it, so it cannot tell a poor match from a good "
    "one, and has error rates for single messages only."
)


class Trained(Learned):
    @property
    def untested_reason(self) -> str:
        """Why a suspect who is alone in their circle gets no name."""
        return _UNCHECKED if self.population.cohorts is None else NO_STRANGERS_TRIED

    @property
    def has_ratio(self) -> bool:
        """Whether the reference-free ratio could be tried on held-out messages. If not, it is not used."""
        return bool(self.out_of_fold.findings.reference_free.any())

    def findings(self, probes: Probes, top: int = 1) -> Findings:
        findings = Findings.of(probes, self.calibration, self.population, top)
        if probes.messages is None or not self.has_ratio or (lineups := self._lineups) is None:
            return findings
        return lineups.weigh(findings, probes.messages, self.gaps(probes, findings))

    def gaps(self, probes: Probes, findings: Findings) -> Floats:
        """The days between each case and its best suspect's known messages, or NaN."""
        periods = self.periods[findings.candidates[:, 0]]
        if probes.messages is None or np.isnan(periods).all():
            return np.full(len(findings), np.nan)
        return days_apart(periods, probes.messages.median_days()[:, None].repeat(2, axis=1))

    @property
    def _lineups(self) -> Lineups | None:
        def texts_by(author: int) -> list[str]:
            return [self.texts[row] for row in np.flatnonzero(self.writers == author).tolist()]

        return self.kept("lineups", lambda: Lineups.of(self.population, texts_by, self.scorer.preprocessing))

    @property
    def case_sizes(self) -> tuple[int, ...]:
        """The sizes of case, in messages or passages, for which there are held-out figures."""
        return tuple(level.size for level in self.calibration.levels[: len(self.out_of_fold_by_size)])

    def tested_size(self, size: int | None = None) -> int:
        """The largest of `case_sizes` that `size` reaches; by default, that of a usual known text."""
        wanted = np.median(self.out_of_fold.findings.sizes) if size is None else size
        return max(one for one in self.case_sizes if one <= max(wanted, 1))

    def out_of_fold_for(self, size: int | None = None) -> Predictions:
        return self.out_of_fold_by_size[self.case_sizes.index(self.tested_size(size))]

    def size_in_words(self, size: int | None = None) -> str:
        if self.screen.most_passages > 1:
            usual = np.median(self.out_of_fold_for(size).lengths)
            return f"texts of about {float(f'{usual:.2g}'):,.0f} characters"
        size = self.tested_size(size)
        return "single messages" if size == 1 else f"cases of {size} messages"

    def operating_point(
        self, rule: Rule | None = None, size: int | None = None, *, reference_free: bool | None = None
    ) -> OperatingPoint:
        """The threshold that a rule comes to for cases of `size` messages, and its held-out figures.

        Parameters
        ----------
        rule
            By default, the model's own.
        size
            How many messages a case has. By default, as many as a usual known text counts as.
        reference_free
            Whether it is for the suspects whose circle the other authors cannot stand for.
            By default, it is if most suspects are such.
        """
        rule = rule or self.rule
        size, reference_free = self.tested_size(size), self._rests_on_ratio(rule, reference_free)
        rule = rule.for_size(size)

        def point() -> OperatingPoint:
            predictions = self.predictions(rule, size, reference_free=reference_free)
            flattering = self.screen.most_passages > 1 and not self.card.tested_on_later
            found = operating_point(predictions, rule, reference_free=reference_free, flattering=flattering)
            found = replace(found, cases=self.size_in_words(size))
            if self.population.cohorts is None and found.caveat == NO_STRANGERS_TRIED:
                return replace(found, caveat=self.untested_reason)
            return found.unpromised(_OUTDATED) if self.profile is None else found

        return self.kept((rule, size, reference_free), point)

    def predictions(
        self, rule: Rule | None = None, size: int | None = None, *, reference_free: bool | None = None
    ) -> Predictions:
        """The cases that `operating_point` is read off."""
        rule, held_out, alone = rule or self.rule, self.out_of_fold_for(size), self.population.alone
        if self._rests_on_ratio(rule, reference_free):
            return with_simulated_strangers(held_out, self.population)
        if rule.strangers and held_out.findings.reference_free.any():
            # The other kind of answer has a threshold of its own.
            own = ~held_out.by_stranger & alone[held_out.authors]
            return held_out.take(~own & ~held_out.findings.reference_free)
        return held_out

    def _rests_on_ratio(self, rule: Rule, wanted: bool | None) -> bool:
        if wanted is None:
            wanted = bool(self.population.alone[: self.population.suspects].mean() > 0.5)
        return wanted and rule.strangers > 0 and self.has_ratio

    def suited_rule(self, rule: Rule, findings: Findings) -> Rule:
        """`rule`, with the share of strangers that a file's own cases suggest, if that is higher."""
        held_out = self.out_of_fold_for(int(np.median(findings.sizes)) if len(findings) else None).known
        return replace(rule, strangers=estimate_strangers(findings, held_out.findings, rule.strangers))

    def thresholds(self, rule: Rule, findings: Findings) -> Floats:
        """For each case."""
        points, places = self.operating_points(rule, findings)
        return np.array([point.threshold for point in points])[places]

    def operating_points(self, rule: Rule, findings: Findings) -> tuple[list[OperatingPoint], Ints]:
        """The different ones that some cases have, and each case's position among those."""
        kinds, places = np.unique(2 * findings.sizes + findings.reference_free, return_inverse=True)
        conditions = [divmod(kind, 2) for kind in kinds.tolist()]
        points = [self.operating_point(rule, size, reference_free=bool(free)) for size, free in conditions]
        return points, places
