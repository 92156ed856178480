"""All that training learned, and the indexes that are derived from it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.attribution.card import Card
from authorship.decision.calibration import Calibration
from authorship.decision.population import Population
from authorship.decision.predictions import Predictions
from authorship.decision.screening import Screen
from authorship.decision.threshold import Rule
from authorship.decision.whitening import Whitening
from authorship.features.style_profile import StyleProfile
from authorship.likelihood.periods import as_days, longest_tested_gap, periods_of
from authorship.methods.method import Scorer
from authorship.text.copies import CopyIndex
from authorship.text.passages import passage_spans

if TYPE_CHECKING:
    from authorship.profiles.habits import Habits

A_REFERENCE_AUTHOR = "a reference author"

_Derived = TypeVar("_Derived")


def _built(name: str, build: Callable[[], Any]) -> Any:
    return build()


@dataclass(frozen=True, eq=False, repr=False)
class Learned:
    card: Card
    texts: tuple[str, ...]
    writers: Ints
    """Who wrote each of `texts`, as a position in `population`. The suspects are `authors`."""
    days: np.ndarray
    """The date of each text, or NaT."""
    population: Population
    screen: Screen
    scorer: Scorer[Any]
    profile: StyleProfile
    whitening: Whitening
    calibration: Calibration
    out_of_fold: Predictions
    """Of whole held-out messages."""
    out_of_fold_by_size: tuple[Predictions, ...]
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
    def periods(self) -> Floats:
        """Authors × the first and last day of their known messages, or NaN."""
        return self.kept("periods", lambda: periods_of(self._days, self.writers, len(self.population)))

    @property
    def longest_tested_gap(self) -> float:
        return self.kept(
            "gap", lambda: longest_tested_gap(self._days, self.writers, self.out_of_fold.known.messages)
        )

    @property
    def _days(self) -> Floats:
        return as_days(self.days)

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
