"""Suspects, who can be named, and the reference population, which stands for someone else."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.text.matching import matches
from authorship.text.sampling import spread_rows

FEWEST_AUTHORS = 8
"""With fewer, too few can stand in for strangers to show how often one is named."""

_PLATFORM_MARKS = r"[@#]\pL|https?://|www\."
_SAMPLE = 50
_MARKS_RATIO, _LENGTH_RATIO = 3.5, 5.0


@dataclass(frozen=True)
class Population:
    """The authors that the method tells apart. They are numbered suspects first, and pools last."""

    suspects: int
    pools: int
    """Groups of reference authors with too little text to be learned one by one."""
    alone: Bools
    """For each author, whether too few of the others write the same kind of text."""

    def __len__(self) -> int:
        return len(self.alone)

    @property
    def individuals(self) -> int:
        return len(self) - self.pools

    @property
    def measures_strangers(self) -> bool:
        return len(self) >= FEWEST_AUTHORS


def comparable(texts: pd.Series, writers: Ints, kinds: Ints) -> Bools:
    """Authors × authors: whether they write the same kind of text, so that either could pass for the other.

    `kinds` numbers each text's kind of source, with -1 for one that does not say. The texts must agree too:
    in length, and in how many have a mention, link or hashtag.
    """
    rows = pd.DataFrame({"writer": writers, "kind": kinds, "text": texts.array})
    rows = rows[spread_rows(rows["writer"], _SAMPLE)]
    rows = rows.assign(marks=matches(rows["text"], _PLATFORM_MARKS), length=rows["text"].str.len())
    traits = rows.groupby("writer").agg({"marks": "mean", "length": "median"})
    usual = rows[["writer", "kind"]].value_counts().reset_index().drop_duplicates("writer")
    kind = usual.sort_values("writer")["kind"].to_numpy()

    def within(values: Floats, ratio: float) -> Bools:
        return np.asarray((values[:, None] <= ratio * values) & (values <= ratio * values[:, None]))

    same_source = (kind[:, None] == kind) | (kind[:, None] < 0) | (kind < 0)
    lengths = np.minimum(traits["length"].to_numpy(), 1000)
    alike = within(traits["marks"].to_numpy() + 0.1, _MARKS_RATIO) & within(lengths, _LENGTH_RATIO)
    return np.asarray(same_source & alike)


def nearly_alone(peers: Bools) -> Bools:
    """The authors of whom too few are `comparable`. Any stranger of their kind would be taken for them."""
    counts = peers.sum(axis=1)
    return np.asarray((counts < FEWEST_AUTHORS) & (2 * counts <= len(peers)))
