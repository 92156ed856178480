"""Which messages go into each cell of Schwartz et al.'s experiments (section 5), on a corpus of any size."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.errors import CorpusError
from authorship.experiments.experiment import ExperimentSettings

_SMALLEST_SIZE = 5
"""A grid that shrinks adds no size under this."""


@dataclass(frozen=True)
class Sample:
    """One group of authors with `size` messages each, in random order."""

    authors: int
    size: int
    group: int
    messages: pd.DataFrame


Grid = tuple[list[Sample], list[str]]
"""The samples, and notes on where they fall short of what was asked."""


def by_size(messages: pd.DataFrame, settings: ExperimentSettings) -> Grid:
    """The same groups of authors at every size; a larger sample holds the smaller ones."""
    authors, largest = _largest_block(messages, settings.group_size, max(settings.sizes))
    sizes = _ladder(settings.sizes, largest, _SMALLEST_SIZE)
    samples = _samples(messages, [(authors, size) for size in sizes], settings)
    notes = _shrunk("messages an author", settings.sizes, sizes)
    return samples, notes + _shrunk("authors in a group", [settings.group_size], [authors])


def by_authors(messages: pd.DataFrame, settings: ExperimentSettings) -> Grid:
    """Ever larger groups of authors at one size."""
    most, size = _largest_block(messages, max(settings.author_counts), settings.size)
    counts = _ladder(settings.author_counts, most, 2)
    samples = _samples(messages, [(count, size) for count in counts], settings)
    notes = _shrunk("authors in a group", settings.author_counts, counts)
    return samples, notes + _shrunk("messages an author", [settings.size], [size])


def _largest_block(messages: pd.DataFrame, most_authors: int, largest_size: int) -> tuple[int, int]:
    """The number of authors, and of messages by each, that together use most of an uneven corpus."""
    sizes = np.minimum(messages["author"].value_counts().to_numpy()[:most_authors], largest_size)
    sizes = sizes[sizes >= 2]
    if len(sizes) < 2:
        raise CorpusError(
            f"This experiment needs two authors with two messages each, and the corpus has {len(sizes)}. "
            "Add more messages, or split long documents into several."
        )
    authors = int((sizes * (np.arange(len(sizes)) + 1))[1:].argmax()) + 2
    return authors, int(sizes[authors - 1])


def _ladder(wanted: Sequence[int], limit: int, least: int) -> list[int]:
    """The wanted steps, or those that fit with the limit on top, and enough below it to draw a curve."""
    if max(wanted) <= limit:
        return sorted(set(wanted))
    steps = [*sorted({step for step in wanted if step < 0.85 * limit}), limit]
    while len(steps) < min(len(set(wanted)), 3) and steps[0] // 2 >= least:
        steps.insert(0, steps[0] // 2)
    return steps


def _samples(
    messages: pd.DataFrame, shapes: Sequence[tuple[int, int]], settings: ExperimentSettings
) -> list[Sample]:
    """For each shape, authors × size, as many disjoint groups as the corpus and the settings allow."""
    random = np.random.default_rng(settings.seed)
    shuffled = messages.iloc[random.permutation(len(messages))]
    turns = shuffled.groupby("author").cumcount()
    counts = messages["author"].value_counts().sort_index()
    eligible = random.permutation(counts.index[counts >= max(size for _, size in shapes)].to_numpy())
    samples = []
    for authors, size in shapes:
        for group in range(min(settings.groups, len(eligible) // authors)):
            members = shuffled["author"].isin(eligible[group * authors : (group + 1) * authors])
            samples.append(
                Sample(authors, size, group, shuffled[members & (turns < size)].reset_index(drop=True))
            )
    return samples


def _shrunk(what: str, wanted: Sequence[int], used: Sequence[int]) -> list[str]:
    if set(wanted) == set(used):
        return []
    asked, got = (" / ".join(f"{step:,}" for step in sorted(set(steps))) for steps in (wanted, used))
    return [f"The corpus is too small for {asked} {what}, so this uses {got}."]
