"""When an author showed a habit, within the time that their messages cover."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.profiles.known import KnownTexts

PERIODS = 40


@dataclass(frozen=True)
class Usage:
    first: pd.Timestamp
    last: pd.Timestamp
    days: int
    """On how many days, in UTC."""
    undated: int
    """How many of its messages have no date."""
    start: pd.Timestamp
    end: pd.Timestamp
    """The author's first and last message of any kind."""
    counts: Ints
    """Its messages in each of `PERIODS` equal parts of that time."""


def usage_of(known: KnownTexts, author: int, rows: Ints) -> Usage | None:
    """Of those `rows` that the author wrote. None if none of them has a date."""
    own = known.times[rows[known.authors[rows] == author]]
    used, every = pd.DatetimeIndex(own).dropna(), pd.DatetimeIndex(known.times[known.rows[author]])
    if used.empty:
        return None
    start, end = every.min(), every.max()
    shares = np.asarray((used - start) / max(end - start, pd.Timedelta(seconds=1)))
    counts = np.histogram(shares, PERIODS, (0, 1))[0]
    return Usage(used.min(), used.max(), used.normalize().nunique(), len(own) - len(used), start, end, counts)
