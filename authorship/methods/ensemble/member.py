"""What a member of the ensemble provides. A new one is a file beside this, and a line in `members.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from authorship.arrays import Floats, Ints
from authorship.features.views import Counts, View
from authorship.progress import Progress, silent
from authorship.storage.codecs import Codec, Struct

Views = Mapping[str, View]
"""Some texts' n-grams, by the name of the stream (an attribute of `text.streams.Streams`)."""

CODECS: dict[str, Struct] = {}
"""How each kind of fitted member is stored. Defining the class enters it."""


@dataclass(frozen=True)
class Training:
    """The rows to learn from, numbered and counted once for all members."""

    views: Views
    counts: Mapping[str, Counts]
    rows: Ints
    authors: Ints
    mean_length: float
    """In characters."""


class FittedMember(ABC):
    kind: ClassVar[str]
    """Its name in model files, which never changes."""
    parts_stored: ClassVar[Mapping[str, Codec]]

    def __init_subclass__(cls) -> None:
        CODECS[cls.kind] = Struct(cls, **cls.parts_stored)

    @abstractmethod
    def score(self, views: Views, rows: Ints) -> Floats:
        """Rows × authors, finite, higher for a likelier author."""

    def explain(self, views: Views, author: int, rival: int) -> dict[str, Floats]:
        """For all the texts, by stream: positions × n-gram lengths of the author's lead over the rival."""
        return {}


@dataclass(frozen=True)
class Member(ABC):
    name: str
    share: float
    """Its usual worth beside the SVM's 1. Calibration starts there."""

    @property
    @abstractmethod
    def reads(self) -> dict[str, int]:
        """The streams that it needs, each with its longest n-gram."""

    @abstractmethod
    def fit(self, training: Training, progress: Progress = silent) -> FittedMember:
        """Folds call this from several threads at once."""
