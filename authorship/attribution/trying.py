"""Cases to try a model on, made of messages that it has never seen: how large, and which to show first."""

from dataclasses import dataclass

import pandas as pd

from authorship.attribution.guessing import HiddenWriter, hide_writer
from authorship.attribution.model import Model

_MOST_MESSAGES = 10
"""More cannot be read at a glance."""
_WORKING_RECALL = 0.5
_CASES_TRIED = 24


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
