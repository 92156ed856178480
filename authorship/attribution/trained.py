"""All that training learned. `Model` adds the questions that can be put to it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.attribution.card import Card
from authorship.decision.calibration import Calibration
from authorship.decision.findings import Findings
from authorship.decision.population import Population
from authorship.decision.predictions import Predictions
from authorship.decision.probes import Probes
from authorship.decision.screening import Screen
from authorship.decision.threshold import OperatingPoint, Rule, operating_point
from authorship.decision.typicality import Whitening
from authorship.features.style_profile import StyleProfile
from authorship.methods.method import Scorer
from authorship.text.copies import CopyIndex
from authorship.text.passages import passage_spans

if TYPE_CHECKING:
    from authorship.profiles.habits import Habits

A_REFERENCE_AUTHOR = "a reference author"

_Derived = TypeVar("_Derived")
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
    habitual: Whitening | None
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

    def findings(self, cases: Probes, top: int = 1) -> Findings:
        return Findings.of(cases, self.calibration, self.population, top)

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

    def operating_point(self, rule: Rule | None = None, size: int | None = None) -> OperatingPoint:
        """The threshold that a rule comes to for cases of `size` messages, and its held-out figures.

        Args:
            rule: By default, the model's own.
            size: How many messages a case has. By default, as many as a usual known text counts as.
        """
        rule, size = rule or self.rule, self.tested_size(size)

        def point() -> OperatingPoint:
            found = operating_point(self.record_for(size), rule)
            caveat = f"{found.caveat} {_OUTDATED * (self.profile is None)}".strip()
            return replace(found, cases=self.size_in_words(size), caveat=caveat)

        return self.kept((rule, size), point)

    def thresholds(self, rule: Rule, sizes: Ints) -> Floats:
        distinct, places = np.unique(sizes, return_inverse=True)
        return np.array([self.operating_point(rule, size).threshold for size in distinct.tolist()])[places]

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
