"""A game for a room: who is the hidden writer? The room and the model each guess, and the score is kept."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pandas as pd

from authorship.attribution.trained import Trained
from authorship.attribution.wording import SOMEONE_ELSE

MESSAGES_A_ROUND = 5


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
    model: Trained,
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
