"""From what was learned to findings and thresholds. `Model` adds the questions that can be put to it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.attribution.learned import Learned
from authorship.decision.findings import Findings
from authorship.decision.predictions import Predictions
from authorship.decision.probes import Probes
from authorship.decision.stranger_share import FEWEST_CASES, estimate_strangers
from authorship.decision.suspect_ratios import SuspectRatios
from authorship.decision.threshold import OperatingPoint, Rule, operating_point
from authorship.decision.trial_strangers import Trials
from authorship.likelihood.periods import days_apart
from authorship.text.near_copies import near_copy_groups


class Trained(Learned):
    def findings(self, probes: Probes, top: int = 1) -> Findings:
        authors = np.arange(len(self.population))
        findings = Findings.of(probes, self.calibration, authors, self.population.suspects, top)
        if probes.messages is None:
            return findings
        return self.ratios.weigh(findings, probes.messages, self.gaps(probes, findings))

    def gaps(self, probes: Probes, findings: Findings) -> Floats:
        """The days between each case and its best suspect's known messages, or NaN."""
        periods = self.periods[findings.candidates[:, 0]]
        if probes.messages is None or np.isnan(periods).all():
            return np.full(len(findings), np.nan)
        return days_apart(periods, probes.messages.median_days()[:, None].repeat(2, axis=1))

    @property
    def ratios(self) -> SuspectRatios:
        known = self.population, self.texts, self.writers, self.scorer.preprocessing
        return self.kept("ratios", lambda: SuspectRatios.of(*known))

    @property
    def case_sizes(self) -> tuple[int, ...]:
        """The sizes of case, in messages or passages, for which there are held-out figures."""
        return tuple(level.size for level in self.calibration.levels)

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

    def operating_point(self, rule: Rule | None = None, size: int | None = None) -> OperatingPoint:
        """The threshold that a rule comes to for cases of `size` messages, and its held-out figures.

        Parameters
        ----------
        rule
            By default, the model's own.
        size
            How many messages a case has. By default, as many as a usual known text counts as.
        """
        size = self.tested_size(size)
        rule = (rule or self.rule).for_size(size)

        def point() -> OperatingPoint:
            flattering = self.screen.most_passages > 1 and not self.card.tested_on_later
            found = operating_point(
                self.predictions(rule, size), rule, self._trials(rule, size), flattering=flattering
            )
            return replace(found, cases=self.size_in_words(size))

        return self.kept((rule, size), point)

    def predictions(self, rule: Rule | None = None, size: int | None = None) -> Predictions:
        """The cases that `operating_point` is read off."""
        held_out, trials = self.out_of_fold_for(size), self._trials(rule or self.rule, self.tested_size(size))
        return trials.added_to(held_out, self.population) if trials else held_out

    def _trials(self, rule: Rule, size: int) -> Trials | None:
        if not (rule.strangers and self.ratios.can_hold):
            return None
        larger = min((one for one in self.case_sizes if one > size), default=np.inf)
        return Trials.of(size, larger, self.population.suspects)

    def suited_rule(self, rule: Rule, findings: Findings, texts: Sequence[str]) -> Rule:
        """`rule`, with the share of strangers that a file's own cases suggest, if that is higher.

        Copies count once, or a notice that was sent 200 times would set the share.
        """
        if len(findings) >= FEWEST_CASES:
            findings = findings.take(np.unique(near_copy_groups(texts), return_index=True)[1])
        held_out = self.out_of_fold_for(int(np.median(findings.sizes)) if len(findings) else None).known
        return replace(rule, strangers=estimate_strangers(findings, held_out.findings, rule.strangers))

    def thresholds(self, rule: Rule, findings: Findings) -> Floats:
        """For each case."""
        points, places = self.operating_points(rule, findings)
        thresholds = np.empty(len(findings))
        for place, point in enumerate(points):
            thresholds[places == place] = point.thresholds(findings.reference_free[places == place])
        return thresholds

    def operating_points(self, rule: Rule, findings: Findings) -> tuple[list[OperatingPoint], Ints]:
        """The different ones that some cases have, and each case's position among those."""
        sizes, places = np.unique(findings.sizes, return_inverse=True)
        return [self.operating_point(rule, size) for size in sizes.tolist()], places
