"""What every experiment takes and gives."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import pandas as pd

from authorship.errors import SettingError
from authorship.features.pos_patterns import PosSettings
from authorship.methods.pos import Pos
from authorship.progress import Progress, silent

LABELS = {
    "methods": "Methods",
    "sizes": "Numbers of messages an author",
    "group_size": "Authors in a group",
    "author_counts": "Numbers of authors",
    "size": "Messages an author",
    "groups": "Groups of authors to average over",
    "folds": "Folds (parts that take turns as the test)",
    "seed": "Seed of the random choices",
    "pos": "Tagger",
    "tops": "Patterns taken from each text (k)",
    "lengths": "Words in a pattern (n to x)",
    "gaps": "Words that may be skipped (maxgap)",
}
"""What a page or a message calls each setting."""
LEAST = {"sizes": 2, "group_size": 2, "author_counts": 2, "size": 2, "groups": 1, "folds": 2, "seed": 0}


@dataclass(frozen=True)
class ExperimentSettings:
    """The grids of both papers. Each experiment reads the fields that concern it."""

    methods: tuple[str, ...] = ()
    """Names of methods, or feature families joined by `+` for the SVM. Empty for the experiment's own."""
    sizes: tuple[int, ...] = (50, 100, 200, 500, 1000)
    """Messages an author, where that varies."""
    group_size: int = 50
    """Authors, where the size varies."""
    author_counts: tuple[int, ...] = (50, 100, 200, 500, 1000)
    """Authors, where that varies."""
    size: int = 200
    """Messages an author, where the number of authors varies."""
    groups: int = 10
    """The most groups of different authors that a figure is averaged over."""
    folds: int = 10
    seed: int = 0

    pos: Pos = Pos()  # noqa: RUF009  It is frozen.
    """The part-of-speech method, for whatever an experiment does not vary."""
    tops: tuple[int, ...] = (100, 250)
    lengths: tuple[tuple[int, int], ...] = ((1, 2), (1, 3), (1, 4), (2, 2), (3, 3))
    gaps: tuple[int, ...] = (0, 1, 2, 3)

    scheduler: str | None = None
    """The address of a Dask scheduler. The messages are then sent to its workers."""

    def __post_init__(self) -> None:
        for name in ("sizes", "author_counts", "tops", "lengths", "gaps"):
            if not getattr(self, name):
                raise SettingError(f"“{LABELS[name]}” is empty. Give at least one value.")
        for name, bound in LEAST.items():
            value = getattr(self, name)
            if (lowest := value if isinstance(value, int) else min(value)) < bound:
                raise SettingError(f"“{LABELS[name]}” cannot be {lowest}. Give {bound} or more.")
        for top, (shortest, longest), gap in product(self.tops, self.lengths, self.gaps):
            PosSettings(top, shortest, longest, gap)  # Refuses values out of range.


@dataclass(frozen=True)
class Result:
    """A tidy table, and what a reader should know about how it was made."""

    table: pd.DataFrame
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Experiment:
    """Call it with a frame of `author`, `text` and `time`."""

    name: str
    title: str
    summary: str
    """One plain sentence on what the result means."""
    source: str
    run: Callable[[pd.DataFrame, ExperimentSettings, Progress], Result]
    fields: tuple[str, ...] = ()
    """The settings that a form offers for it."""

    def __call__(
        self, messages: pd.DataFrame, settings: ExperimentSettings | None = None, progress: Progress = silent
    ) -> Result:
        return self.run(messages.reset_index(drop=True), settings or ExperimentSettings(), progress)
