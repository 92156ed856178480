"""What every attribution method provides. Validation, probabilities and the model file are built on this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from authorship.arrays import Floats, Ints
from authorship.corpus.folds import PARTS
from authorship.progress import Progress, silent
from authorship.text.preprocessing import Preprocessing

Prepared = TypeVar("Prepared")


class Scorer(ABC, Generic[Prepared]):
    """A fitted method.

    A subclass is a frozen dataclass. If its fields are arrays, strings and numbers, the model file stores
    them as they are; anything else needs a form in `attribution/file/scorers.py`.
    """

    unexplained: ClassVar[tuple[str, ...]] = ()
    """The members of whose scores `explain` traces nothing, though it does of the others'."""

    @abstractmethod
    def score(self, texts: Sequence[str]) -> Floats:
        """Texts × authors × members, finite, higher for a likelier author. Any text is accepted."""

    @abstractmethod
    def score_rows(self, prepared: Prepared, rows: Ints) -> Floats:
        """What `score` gives for some of the prepared texts, without preparing them again."""

    def explain(self, text: str, author: int, rival: int) -> Floats | None:
        """Characters of `text` × members: each one's part in the author's score minus the rival's.

        What the parts leave of that difference is shown as a remainder. None if scores do not split so.
        """
        return None

    def explain_each(self, texts: Sequence[str], author: int, rival: int) -> Sequence[Floats | None]:
        """`explain` for the passages of a long text, where a method can do them faster together."""
        return [self.explain(text, author, rival) for text in texts]

    @property
    def preprocessing(self) -> Preprocessing:
        return Preprocessing()


class Method(ABC, Generic[Prepared]):
    """A method and its settings. A subclass is a frozen dataclass with a default for every field."""

    name: ClassVar[str]
    scorer: ClassVar[type]
    """The class of what `fit` returns."""

    @property
    def members(self) -> tuple[str, ...]:
        """The names of the scores that the method gives each author; calibration learns their weights."""
        return (self.name,)

    @property
    def member_shares(self) -> tuple[float, ...]:
        """What each member is usually worth. Calibration starts there, and on a small corpus stays near."""
        return (1.0,) * len(self.members)

    @property
    def style_members(self) -> tuple[str, ...]:
        """The members that see no content words, which give a second opinion free of topic."""
        return ()

    @property
    def most_folds(self) -> int:
        """A method that is slow to fit can ask for fewer. A short list of authors gets more all the same."""
        return PARTS

    def suited_to(self, texts: Sequence[str]) -> "Method[Prepared]":
        """The method with the settings that depend on the corpus filled in, for the model to record."""
        return self

    def preprocessing(self, prepared: Prepared) -> Preprocessing:
        """That of the scorers that `fit` will give."""
        return Preprocessing()

    @abstractmethod
    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> Prepared:
        """Do once, for all folds, the work on raw texts that needs no authors."""

    @abstractmethod
    def fit(
        self, prepared: Prepared, rows: Ints, authors: Ints, progress: Progress = silent
    ) -> Scorer[Prepared]:
        """Learn from `rows` alone. `authors` numbers their writers from 0, with no number unused.

        Folds call this from several threads at once, with the same `prepared`.
        """
