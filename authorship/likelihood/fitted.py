"""The numbers that were fitted once, across corpora.

The benchmarks `verification_fit`, `document_fit`, `reference_free`, `population_fit` and `mismatch` each
write a part.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from authorship.arrays import Floats

PATH = Path(__file__).with_name("fitted.json")

Weights = dict[str, float]
"""A regression's weights by the names of its terms, and its `intercept`."""
Terms = Iterable[tuple[str, Floats | float]]
"""A regression's columns by name. They broadcast to one shape."""


@dataclass(frozen=True)
class Fitted:
    cohort_score: Weights
    document_score: Weights
    reference_free: Weights
    population_fit: Weights
    kind_mismatch: Weights
    half_life_in_days: float
    """The gap at which it is as likely as not that time has hidden one writer."""
    trials: dict[str, list[float]]
    """See `reference_free.share_reaching`."""


@cache
def fitted() -> Fitted:
    return Fitted(**json.loads(PATH.read_text(encoding="utf-8")))


def log_odds(weights: Weights, terms: Terms) -> Floats:
    """
    >>> float(log_odds({"score": 2.0, "intercept": -1.0}, [("score", 3.0)]))
    5.0
    """
    return np.asarray(sum((weights[name] * term for name, term in terms), weights["intercept"]))
