"""Cases made of messages that a model has never seen: for a room to guess, or to try the model on."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pandas as pd

from authorship.attribution.model import Model
from authorship.attribution.wording import SOMEONE_ELSE

MESSAGES_A_ROUND = 5


_MOST_MESSAGES = 10
"""More cannot be read at a glance."""
_WORKING_RECALL = 0.5
_CASES_TRIED = 24


class Outcome(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    PASSED = "passed"


@dataclass(frozen=True)
class HiddenWriter:
    name: str
    stranger: bool
    texts: tuple[str, ...]

    def room_outcome(self, guess: str | None) -> Outcome:
        """`guess` is an author, `SOMEONE_ELSE`, or None for no guess."""
        if guess is None:
            return Outcome.PASSED
        return Outcome.RIGHT if guess == (SOMEONE_ELSE if self.stranger else self.name) else Outcome.WRONG

    def model_outcome(self, named: str) -> Outcome:
        """For a stranger, to name nobody is the right answer."""
        if not named:
            return Outcome.RIGHT if self.stranger else Outcome.PASSED
        return Outcome.RIGHT if named == self.name else Outcome.WRONG


def hide_writer(
    model: Model,
    unseen: pd.DataFrame,
    strangers: float,
    earlier: list[HiddenWriter],
    seed: int | None = None,
    messages: int = MESSAGES_A_ROUND,
) -> HiddenWriter:
    """A stranger in that share of the rounds, if `unseen` has any.

    Those hidden least often `earlier` go first. The model's answers have no part in the choice.
    """
    random, authors = np.random.default_rng(seed), unseen["author"].replace(model.card.known_as)
    everyone = sorted(set(authors))
    known = [name for name in everyone if name in model.authors]
    others = [name for name in everyone if name not in model.authors]
    pool = others if others and (not known or random.random() < strangers) else known
    turns = Counter(writer.name for writer in earlier)
    name = min((pool[at] for at in random.permutation(len(pool))), key=turns.__getitem__)
    texts = unseen.loc[authors == name, "text"].sample(frac=1, random_state=random).head(messages)
    return HiddenWriter(name, name in others, tuple(texts))


def score(outcomes: list[Outcome]) -> str:
    """
    >>> score([Outcome.RIGHT, Outcome.PASSED, Outcome.RIGHT])
    '2 right, 0 wrong, 1 passed'
    """
    return ", ".join(f"{outcomes.count(kind)} {kind.value}" for kind in Outcome)


@dataclass(frozen=True)
class Typical:
    writer: HiddenWriter
    named_rightly: int
    tried: int

    @property
    def origin(self) -> str:
        return (
            f"Chosen as a typical success: {self.named_rightly} of {self.tried} such cases by known authors "
            "got the right name. The next are drawn at random."
        )


def sizes_on_offer(model: Model, unseen: pd.DataFrame) -> list[int]:
    """The numbers of messages that have held-out figures, and that most writers of `unseen` can supply."""
    most = min(unseen["author"].value_counts().median(), _MOST_MESSAGES)
    return sorted({1, *(size for size in model.case_sizes if size <= most)})


def working_size(model: Model, sizes: list[int]) -> int:
    """The fewest messages at which, in training, most cases got the right name. Failing that, the best."""
    passages = model.tested_size()
    recalls = {size: model.operating_point(size=size * passages).recall.value for size in sizes}
    return next(
        (size for size in sizes if recalls[size] >= _WORKING_RECALL), max(sizes, key=recalls.__getitem__)
    )


def typical_case(model: Model, unseen: pd.DataFrame, size: int) -> Typical | None:
    """Of some random cases by known authors that get the right name, the one with the median chance.

    The model's own rule decides, so that tuning does not change the case. None if no case is named rightly.
    """
    writers: list[HiddenWriter] = []
    for seed in range(_CASES_TRIED):
        writers.append(hide_writer(model, unseen, 0.0, writers, seed, size))
    # Writers with few messages give the same case again.
    writers = list({frozenset(writer.texts): writer for writer in writers if not writer.stranger}.values())
    answers = {writer: model.case(list(writer.texts)).answer() for writer in writers}
    right = [writer for writer in writers if answers[writer].author == writer.name]
    right.sort(key=lambda writer: answers[writer].probability)
    return Typical(right[len(right) // 2], len(right), len(writers)) if right else None
