"""The likelihood ratio of one writer against two writers of the same circle, from two sets of messages alone.

It is a logistic regression on `separability`, fitted once across corpora by `benchmarks/reference_free.py`.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.decision.reference_free.ngram_sets import MessageNgrams, NgramSets
from authorship.decision.reference_free.separability import separability

FITTED = Path(__file__).with_name("fitted.json")

FEWEST_KNOWN, MOST_KNOWN, MOST_QUESTIONED = 5, 200, 80
LONGEST_MESSAGES = 400
"""The sizes of set, and their mean length in characters, that the fit has seen."""
LARGEST_LOG_RATIO = float(np.log(1000))
"""Trials on about a thousand writers cannot vouch for more."""
LARGEST_LINEUP, MOST_IN_A_CASE = 7, 40
"""Suspects, and questioned messages, for which `Fitted.strangers_passing` holds."""
LOG_RATIO_GRID = np.linspace(-2, 7, 37)

_LONGEST_GAP = 730
"""In days."""
_ANYONE = 0.5
"""The prior that another writer is like anyone of the circle, and not like one of the cohort."""


@dataclass(frozen=True)
class Fitted:
    weights: Floats
    """For the columns of `design`."""
    strangers_passing: Floats
    """Lineups of 1 to `LARGEST_LINEUP` × `LOG_RATIO_GRID`: the share of strangers who reached that ratio
    against somebody in the lineup, for the hardest size of case in the hardest corpus left out of the fit."""


@cache
def fitted() -> Fitted:
    numbers = json.loads(FITTED.read_text(encoding="utf-8"))
    return Fitted(**{name: np.array(values) for name, values in numbers.items()})


def known_sets(sets: Sequence[Sequence[str]]) -> NgramSets:
    """Some writers' known messages, counted once for any number of comparisons. No set may be empty."""
    return _counted(sets, MOST_KNOWN)


def questioned_sets(sets: Sequence[Sequence[str]], most: int = MOST_QUESTIONED) -> NgramSets:
    return _counted(sets, most)


def log_ratios(known: NgramSets, questioned: NgramSets, pairs: Ints, gaps: Floats | float = 0.0) -> Floats:
    """A natural log for each pair of a position in `known` and one in `questioned`.

    `gaps` are the days between the two sets, if known. The result is NaN where the ratio was not shown to
    hold: for long texts, and under `FEWEST_KNOWN` known messages.

    >>> dots = [f"well.. day {day} is over.." for day in range(30)]
    >>> shouts = [f"Day {day} Is HERE!!! :)" for day in range(10)]
    >>> sets = known_sets([dots[:20]]), questioned_sets([dots[20:], shouts])
    >>> (log_ratios(*sets, np.array([[0, 0], [0, 1]])) > 0).tolist()
    [True, False]
    """
    first, second = pairs.T
    sizes = known.sizes[first], questioned.sizes[second]
    found = design(separability(known, questioned, pairs), *sizes, gaps) @ fitted().weights
    longer = np.maximum(known.mean_lengths[first], questioned.mean_lengths[second])
    holds = (sizes[0] >= FEWEST_KNOWN) & (longer <= LONGEST_MESSAGES)
    return np.where(holds, np.clip(found, -LARGEST_LOG_RATIO, LARGEST_LOG_RATIO), np.nan)


def design(statistics: Floats, known_sizes: Ints, questioned_sizes: Ints, gaps: Floats | float) -> Floats:
    """The regression's columns. Every weight varies with the logs of the two sizes."""
    known, questioned = np.log(known_sizes / 40)[:, None], np.log(questioned_sizes / 5)[:, None]
    months = np.broadcast_to(np.clip(np.nan_to_num(gaps), 0, _LONGEST_GAP) / 30, len(statistics))
    terms = np.column_stack([statistics, known, questioned, np.log1p(months)])
    return np.column_stack([terms, terms * questioned, terms * known, np.ones(len(terms))])


def cohort_normalised(lineups: Floats) -> Floats:
    """Cases × (a writer, then their cohort): the writer's log ratio, given how well the cohort fits too.

    A text that resembles everyone then speaks for nobody (Rosenberg's cohort normalisation). A cohort of
    another circle can at most double the ratio. NaN stands for no member.
    """
    cohort = lineups[:, 1:]
    members = np.isfinite(cohort).sum(axis=1)
    mean = np.where(members > 0, np.nansum(np.exp(cohort), axis=1) / np.maximum(members, 1), 1.0)
    return np.minimum(lineups[:, 0] - np.log(_ANYONE + (1 - _ANYONE) * mean), LARGEST_LOG_RATIO)


def sample(texts: Sequence[str], most: int) -> list[str]:
    """At most `most` texts, chosen by their content, so that the order of rows does not matter."""
    if len(texts) <= most:
        return list(texts)
    return sorted(texts, key=lambda text: zlib.crc32(text.encode(errors="replace")))[:most]


def _counted(sets: Sequence[Sequence[str]], most: int) -> NgramSets:
    samples = [sample(texts, most) for texts in sets]
    rows: dict[str, int] = {}
    members = [np.array([rows.setdefault(text, len(rows)) for text in texts]) for texts in samples]
    return MessageNgrams.of(list(rows)).sets(members)
