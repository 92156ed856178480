"""When each author's known messages were written, and how far a case lies from them."""

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints

_DAY = np.timedelta64(1, "D")
_NO_GAP = 30.0
"""In days. Any questioned message comes somewhat after the known ones."""


def as_days(times: pd.Series | np.ndarray) -> Floats:
    """Days since 1970, or NaN."""
    dates = times.to_numpy("datetime64[us]") if isinstance(times, pd.Series) else times
    return np.asarray((dates.astype("datetime64[D]") - np.datetime64(0, "D")) / _DAY)


def periods_of(days: Floats, writers: Ints, authors: int) -> Floats:
    """Authors × their first and last day, or NaN."""
    periods = np.full((2, authors), np.nan)
    np.fmin.at(periods[0], writers, days)
    np.fmax.at(periods[1], writers, days)
    return periods.T


def days_apart(one: Floats, other: Floats) -> Floats:
    """The gap between periods, each a first and a last day: 0 if they overlap, and NaN if either is undated.

    >>> days_apart(np.array([0.0, 10.0]), np.array([[5.0, 20.0], [40.0, 50.0]])).tolist()
    [0.0, 30.0]
    """
    return np.asarray(np.maximum(np.maximum(one[..., 0] - other[..., 1], other[..., 0] - one[..., 1]), 0))


def longest_tested_gap(days: Floats, writers: Ints, tested: Ints) -> float:
    """How long after an author's last training message the `tested` ones came, the odd ones aside."""
    held_out = np.isin(np.arange(len(days)), tested)
    trained = periods_of(np.where(held_out, np.nan, days), writers, writers.max() + 1)
    gaps = days_apart(trained[writers[held_out]], days[held_out, None].repeat(2, axis=1))
    gaps = gaps[~np.isnan(gaps)]
    return max(float(np.quantile(gaps, 0.99)) if len(gaps) else 0.0, _NO_GAP)
