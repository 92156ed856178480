"""All that training learned. `Model` adds the questions that can be put to it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.attribution.card import Card
from authorship.decision.calibration import Calibration
from authorship.decision.findings import Findings
from authorship.decision.periods import as_days, days_apart, longest_tested_gap, periods_of
from authorship.decision.population import Population
from authorship.decision.predictions import Predictions
from authorship.decision.probes import Probes
from authorship.decision.reference_free.lineups import Lineups
from authorship.decision.reference_free.strangers import with_simulated_strangers
from authorship.decision.screening import Screen
from authorship.decision.stranger_share import estimate_strangers
from authorship.decision.threshold import NO_STRANGERS_TRIED, OperatingPoint, Rule, operating_point
from authorship.decision.whitening import Whitening
from authorship.features.style_profile import StyleProfile
from authorship.methods.method import Scorer
from authorship.text.copies import CopyIndex
from authorship.text.passages import passage_spans

if TYPE_CHECKING:
    from authorship.profiles.habits import Habits

A_REFERENCE_AUTHOR = "a reference author"

_Derived = TypeVar("_Derived")
_UNCHECKED = (
    "This model needs retraining: an earlier release made it, and its other authors cannot be shown to stand "
    "for the suspects' circle. Until then it gives no name, unless you state that the writer is among the "
    "known authors (a share of strangers of 0)."
)
_OUTDATED = (
    "This model needs retraining: an earlier release made it, so it cannot tell a poor match from a good "
    "one, and has error rates for single messages only."
)


def _built(name: str, build: Callable[[], Any]) -> Any:
    return build()


@dataclass(frozen=True, eq=False, repr=False)
class Trained:
    card: Card
    texts: tuple[str, ...]
    writers: Ints
    """Who wrote each of `texts`, as a position in `population`. The suspects are `authors`."""
    days: np.ndarray | None
    """The date of each text, or NaT. A model of format 1 has none."""
    population: Population
    screen: Screen
    scorer: Scorer[Any]
    profile: StyleProfile | None
    whitening: Whitening | None
    """Both are None in a model of format 1."""
    calibration: Calibration
    record: Predictions
    """Of whole held-out messages."""
    records: tuple[Predictions, ...]
    """For each level of the calibration, of held-out cases of its size."""
    rule: Rule = Rule()
    derived: dict[Hashable, Any] = field(default_factory=dict)
    """What was worked out from the rest, shared with the same model under another rule."""
    index_store: Callable[[str, Callable[[], Any]], Any] = field(default=_built)
    """Gives an index of the known texts by its name, from a cache or else by building it."""

    @property
    def authors(self) -> tuple[str, ...]:
        """The suspects: those who can be named."""
        return self.card.authors

    def name_of(self, writer: int) -> str:
        return self.authors[writer] if writer < len(self.authors) else A_REFERENCE_AUTHOR

    def with_rule(self, rule: Rule) -> Self:
        """The same model, which answers by `rule` unless told otherwise."""
        return replace(self, rule=rule)

    def with_remark(self, remark: str) -> Self:
        """The model with a line that its file and reports carry, such as that its corpus is fiction."""
        return replace(self, card=replace(self.card, remark=remark))

    @property
    def untested_reason(self) -> str:
        """Why a suspect who is alone in their circle gets no name."""
        return _UNCHECKED if self.population.cohorts is None else NO_STRANGERS_TRIED

    def findings(self, probes: Probes, top: int = 1) -> Findings:
        findings = Findings.of(probes, self.calibration, self.population, top)
        if probes.messages is None or (lineups := self._lineups) is None:
            return findings
        return lineups.weigh(findings, probes.messages, self.gaps(probes, findings))

    def gaps(self, probes: Probes, findings: Findings) -> Floats:
        """The days between each case and its best suspect's known messages, or NaN."""
        periods = self.periods[findings.candidates[:, 0]]
        if probes.messages is None or np.isnan(periods).all():
            return np.full(len(findings), np.nan)
        return days_apart(periods, probes.messages.median_days()[:, None].repeat(2, axis=1))

    @property
    def periods(self) -> Floats:
        """Authors × the first and last day of their known messages, or NaN."""
        return self.kept("periods", lambda: periods_of(self._days, self.writers, len(self.population)))

    @property
    def longest_tested_gap(self) -> float:
        return self.kept(
            "gap", lambda: longest_tested_gap(self._days, self.writers, self.record.known.messages)
        )

    @property
    def _days(self) -> Floats:
        return np.full(len(self.texts), np.nan) if self.days is None else as_days(self.days)

    @property
    def _lineups(self) -> Lineups | None:
        def texts_by(author: int) -> list[str]:
            return [self.texts[row] for row in np.flatnonzero(self.writers == author).tolist()]

        return self.kept("lineups", lambda: Lineups.of(self.population, texts_by, self.scorer.preprocessing))

    @property
    def case_sizes(self) -> tuple[int, ...]:
        """The sizes of case, in messages or passages, for which there are held-out figures."""
        return tuple(level.size for level in self.calibration.levels[: len(self.records)])

    def tested_size(self, size: int | None = None) -> int:
        """The largest of `case_sizes` that `size` reaches; by default, that of a usual known text."""
        wanted = np.median(self.record.findings.sizes) if size is None else size
        return max(one for one in self.case_sizes if one <= max(wanted, 1))

    def record_for(self, size: int | None = None) -> Predictions:
        return self.records[self.case_sizes.index(self.tested_size(size))]

    def size_in_words(self, size: int | None = None) -> str:
        if self.screen.most_passages > 1:
            return (
                f"texts of about {float(f'{np.median(self.record_for(size).lengths):.2g}'):,.0f} characters"
            )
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
        rule, held_out, alone = rule or self.rule, self.record_for(size), self.population.alone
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
        return wanted and rule.strangers > 0 and bool(self.record.findings.reference_free.any())

    def suited_rule(self, rule: Rule, findings: Findings) -> Rule:
        """`rule`, with the share of strangers that a file's own cases suggest, if that is higher."""
        held_out = self.record_for(int(np.median(findings.sizes)) if len(findings) else None).known
        return replace(rule, strangers=estimate_strangers(findings, held_out.findings, rule.strangers))

    def thresholds(self, rule: Rule, findings: Findings) -> Floats:
        """For each case."""
        points, places = self.operating_points(rule, findings)
        return np.array([point.threshold for point in points])[places]

    def operating_points(self, rule: Rule, findings: Findings) -> tuple[list[OperatingPoint], Ints]:
        """The different ones that some cases have, and each case's position among those."""
        kinds, places = np.unique(2 * findings.sizes + findings.reference_free, return_inverse=True)
        conditions = [divmod(kind, 2) for kind in kinds.tolist()]
        return [
            self.operating_point(rule, size, reference_free=bool(free)) for size, free in conditions
        ], places

    @property
    def copy_index(self) -> tuple[CopyIndex, Ints]:
        """The known passages, and who wrote each."""

        def index() -> tuple[CopyIndex, Ints]:
            pieces = [[text[a:b] for a, b in passage_spans(text)] for text in self.texts]
            return CopyIndex.of(one for own in pieces for one in own), self.writers.repeat(
                [*map(len, pieces)]
            )

        return self._index("copies", index)

    @property
    def habits(self) -> "Habits":
        """Its authors are positions in `population`."""
        from authorship.profiles.habits import Habits

        return self._index("habits", lambda: Habits(self.texts, self.writers.tolist(), self.days))

    def __getstate__(self) -> dict[str, Any]:
        """For pickle and joblib. What was derived is worked out again, without a workspace's cache."""
        return vars(self) | {"derived": {}, "index_store": _built}

    def _index(self, name: str, build: Callable[[], _Derived]) -> _Derived:
        found: _Derived = self.kept(name, lambda: self.index_store(name, build))
        return found

    def kept(self, key: Hashable, work: Callable[[], _Derived]) -> _Derived:
        if key not in self.derived:
            self.derived[key] = work()
        found: _Derived = self.derived[key]
        return found
