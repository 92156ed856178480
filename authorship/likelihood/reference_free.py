"""The likelihood ratio of one writer against two writers of the same circle, from two sets of messages alone.

It is a logistic regression on `separability`, fitted once across corpora.
"""

from collections.abc import Sequence

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.likelihood.fitted import Terms, fitted, log_odds
from authorship.likelihood.separability import STATISTICS, CountedSets, separability
from authorship.likelihood.sets import sample

FEWEST_KNOWN, MOST_KNOWN, MOST_QUESTIONED = 5, 200, 80
"""The sizes of set that the fit has seen."""
LONGEST_MESSAGES = 400
"""The largest mean length, in characters, that the fit has seen."""
LARGEST_LOG_RATIO = float(np.log(1000))
"""Trials on about a thousand writers cannot vouch for more."""

LARGEST_COHORT = 7
"""A writer and their cohort."""
TRIAL_SIZES, TRIAL_SUSPECTS = (1, 2, 3, 5, 10, 20, 40), (1, 2)
"""The numbers of questioned messages, and of suspects, with which strangers were tried."""
TRIAL_RATIOS = np.linspace(-2, 7, 19)
"""The log ratios at which those trials are recorded."""
USUAL_STRANGERS, HARDEST_STRANGERS, SUSPECTS = (
    "strangers, mean",
    "strangers, hardest corpus",
    "suspects, mean",
)

_ANYONE = 0.5
"""The prior that another writer is like anyone of the circle, and not like one of the cohort."""


def counted(sets: Sequence[Sequence[str]], most: int) -> CountedSets:
    """A sample of `most` messages of each set, counted once for any number of comparisons."""
    rows: dict[str, int] = {}
    members = [np.array([rows.setdefault(text, len(rows)) for text in sample(own, most)]) for own in sets]
    return CountedSets.of(list(rows), members)


def log_ratios(known: CountedSets, questioned: CountedSets, pairs: Ints) -> Floats:
    """A natural log for each pair of a position in `known` and one in `questioned`.

    It is NaN where the ratio was not shown to hold: for long texts, and under `FEWEST_KNOWN` known messages.

    >>> dots = [f"well.. day {day} is over.." for day in range(30)]
    >>> shouts = [f"Day {day} Is HERE!!! :)" for day in range(10)]
    >>> sets = counted([dots[:20]], MOST_KNOWN), counted([dots[20:], shouts], MOST_QUESTIONED)
    >>> (log_ratios(*sets, np.array([[0, 0], [0, 1]])) > 0).tolist()
    [True, False]
    """
    first, second = pairs.T
    sizes = known.sizes[first], questioned.sizes[second]
    found = log_odds(fitted().reference_free, terms(separability(known, questioned, pairs), *sizes))
    holds = holds_for(known)[first] & (questioned.mean_lengths[second] <= LONGEST_MESSAGES)
    return np.where(holds, np.clip(found, -LARGEST_LOG_RATIO, LARGEST_LOG_RATIO), np.nan)


def holds_for(known: CountedSets) -> Bools:
    return np.asarray((known.sizes >= FEWEST_KNOWN) & (known.mean_lengths <= LONGEST_MESSAGES))


def terms(statistics: Floats, known_sizes: Ints, questioned_sizes: Ints) -> Terms:
    """Every weight varies with the logs of the two sizes, measured from usual ones."""
    sizes = {"known size": np.log(known_sizes / 40), "questioned size": np.log(questioned_sizes / 5)}
    for name, column in (*zip(STATISTICS, statistics.T, strict=True), *sizes.items()):
        yield name, column
        for size, logs in sizes.items():
            yield f"{name} × {size}", column * logs


def cohort_normalised(cohort_ratios: Floats) -> Floats:
    """Cases × (a writer, then their cohort): the writer's log ratio, given how well the cohort fits too.

    A text that resembles everyone then speaks for nobody (Rosenberg et al. 1992). A cohort of another circle
    can at most double the ratio. NaN stands for no member.
    """
    cohort = cohort_ratios[:, 1:]
    members = np.isfinite(cohort).sum(axis=1)
    mean = np.where(members > 0, np.nansum(np.exp(cohort), axis=1) / np.maximum(members, 1), 1.0)
    return np.minimum(cohort_ratios[:, 0] - np.log(_ANYONE + (1 - _ANYONE) * mean), LARGEST_LOG_RATIO)


def share_reaching(log_ratios: Floats, who: str, messages: int, suspects: int = 1) -> Floats:
    """In trials on corpora left out of the fit, the share of sets that reached each ratio against a suspect.

    `who` is USUAL_STRANGERS, HARDEST_STRANGERS or SUSPECTS. The last counts only the right suspect.
    """
    size = max(one for one in TRIAL_SIZES if one <= messages)
    shares = fitted().trials[trial_name(who, size, suspects)]
    return np.asarray(np.interp(log_ratios, TRIAL_RATIOS, shares))


def trial_name(who: str, messages: int, suspects: int) -> str:
    return f"{who}, messages {messages}, suspects {suspects}"
