"""From two sets of messages to the likelihood ratio of one writer against two. Ratios are natural logs.

1. Score the pair against a population: by `cohort_score`, or in attribution by the trained classifier.
2. Ask how far that population can stand for "someone else": `population_fit` gives the *doubt*.
3. Where there is doubt, score the pair without a population: `reference_free`.
4. Combine the two: `fused` where the population is small, and `mixed` by the doubt.
5. Hold the result to what the population's size can show: `bounded`.
6. Draw it towards 1 if the sets differ in time or kind: `mismatch_chance` and `towards_one`.

`Ratios` takes these steps for accounts, and `decision/suspect_ratios.py` for a model's cases.
"""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.likelihood import cohort_score, mismatch, population_fit, reference_free
from authorship.likelihood.cohort import Cohort, Residuals
from authorship.likelihood.mismatch import Kinds
from authorship.likelihood.sets import TextSets
from authorship.progress import Progress, silent
from authorship.text.preprocessing import Preprocessing

LEAST_SUPPORT = float(np.log(2))
"""Nearer to 1, a ratio supports neither side (the verbal scale of ENFSI 2015), and gets nobody named."""

BACKGROUND, TEXTS_ALONE = "background", "the two sets alone"
"""What a ratio mainly rests on."""

_PAIRS_AT_ONCE = 20_000
"""A budget of memory."""
_PASSAGES_A_DOCUMENT = 2.5
"""Texts of more passages than this are longer than any that the reference-free ratio was fitted on."""


def fused(in_population: Floats, without: Floats, weight: Floats) -> Floats:
    """Two scores that both hold, but of which the first is noisy: the weighted mean of their log ratios.

    A ratio that is missing (NaN) leaves the other.
    """
    both = weight * in_population + (1 - weight) * without
    return np.where(np.isnan(both), np.where(np.isnan(without), in_population, without), both)


def mixed(in_population: Floats, without: Floats, doubt: Floats) -> Floats:
    """Someone else is like the population or, with the chance `doubt`, is of the sets' own circle.

    The two likelihoods add, so 1 / ratio = (1 - doubt) / `in_population` + doubt / `without`. A doubtful
    population thus lifts a ratio by 1 / doubt at most. A ratio that is missing (NaN) counts as 1.
    """
    with np.errstate(divide="ignore"):
        parts = np.log1p(-doubt) - np.nan_to_num(in_population), np.log(doubt) - np.nan_to_num(without)
    return np.asarray(-np.logaddexp(*parts))


def bounded(log_ratios: Floats, accounts: Ints | int) -> Floats:
    """Of n other accounts come n pairs by one writer and n(n - 1) by two. With no error, m pairs can show
    a ratio of m + 1 at most (the empirical lower and upper bounds of Vergeer et al. 2016).

    The ratios are bent towards the bounds and not cut off at them, so that they still rank the pairs.
    """
    lowest, highest = log_bounds(accounts)
    return np.asarray(np.logaddexp(log_ratios, lowest) - np.logaddexp(log_ratios - highest, 0))


def log_bounds(accounts: Ints | int) -> tuple[Floats, Floats]:
    return -np.log(accounts + 1), np.log(accounts * (accounts - 1) + 1)


def mismatch_chance(in_kind: Floats, in_time: Floats, doubt: Floats) -> Floats:
    """The chance that either would hide one writer.

    Time counts as far as the ratio is reference-free. A population's score was calibrated on sets that lie
    months apart, and holds there.
    """
    return np.asarray(1 - (1 - in_kind) * (1 - doubt * in_time))


def towards_one(log_ratios: Floats, chance: Floats) -> Floats:
    """With this `chance` the likeness says nothing, so the ratio is chance + (1 - chance) × the ratio.

    >>> np.exp(towards_one(np.log([0.001, 1, 1000]), np.array(0.5))).round(1).tolist()
    [0.5, 1.0, 500.5]
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.logaddexp(np.log(chance), np.log1p(-chance) + log_ratios))


@dataclass(frozen=True, eq=False)
class Ratios:
    """Tables of first sets × second sets."""

    log_ratios: Floats
    """NaN where neither score holds: for long texts and tiny sets, without a background that fits."""
    unbounded: Floats
    """After step 4."""
    doubts: Floats
    mismatches: Floats
    disattenuated: Floats
    """As in `Scores`, or NaN without a background."""
    kinds: tuple[Kinds, Kinds]

    @classmethod
    def of(cls, cohort: Cohort, first: Residuals, second: Residuals, *, in_domain: Bools | bool) -> "Ratios":
        """`in_domain` marks the pairs with a set from the background itself, which therefore fits."""
        scores = cohort_score.Scores.of(cohort, first, second)
        logs = cohort_score.log_ratios(cohort, first, second, scores)
        doubts = np.zeros(logs.shape)
        if not np.all(in_domain):
            doubts = np.where(in_domain, 0.0, population_fit.doubts_of(cohort, first.sets, second.sets))
        doubts[population_fit.share_a_second_language(cohort, first.sets, second.sets, logs > 0)] = 1
        doubted = doubts > 0
        without = without_population(first.sets, second.sets, np.argwhere(doubted), cohort.preprocessing)
        logs[doubted] = mixed(logs[doubted], without, doubts[doubted])
        held = bounded(logs, cohort.population - np.add.outer(1 * first.is_member, second.is_member))
        held[doubted] = np.where(np.isnan(without) & (doubts[doubted] > 0.5), np.nan, held[doubted])
        kinds, mismatches = _mismatches(first.sets, second.sets, doubts, cohort.preprocessing)
        return cls(towards_one(held, mismatches), logs, doubts, mismatches, scores.disattenuated, kinds)

    @classmethod
    def without_background(
        cls, first: TextSets, second: TextSets, preprocessing: Preprocessing, progress: Progress = silent
    ) -> "Ratios":
        doubts = np.ones((len(first), len(second)))
        logs = without_population(first, second, np.argwhere(doubts), preprocessing, progress)
        logs = logs.reshape(doubts.shape)
        kinds, mismatches = _mismatches(first, second, doubts, preprocessing)
        return cls(
            towards_one(logs, mismatches), logs, doubts, mismatches, np.full(doubts.shape, np.nan), kinds
        )

    @property
    def log10_ratios(self) -> Floats:
        return np.asarray(self.log_ratios / np.log(10))

    def evidence(self, rows: Ints, columns: Ints) -> np.ndarray:
        """What the ratios of some pairs mainly rest on, or "" where there is none."""
        cells = rows, columns
        return np.select(
            [np.isnan(self.log_ratios[cells]), self.doubts[cells] > 0.5], ["", TEXTS_ALONE], BACKGROUND
        )

    def notes(self, rows: Ints, columns: Ints) -> np.ndarray:
        """For some pairs, the mismatch that drew the ratio towards 1, in plain words; or ""."""
        chances = np.where(np.isnan(self.log_ratios[rows, columns]), 0, self.mismatches[rows, columns])
        return mismatch.in_words(chances, self.kinds[0].take(rows), self.kinds[1].take(columns))


def _mismatches(
    first: TextSets, second: TextSets, doubts: Floats, preprocessing: Preprocessing
) -> tuple[tuple[Kinds, Kinds], Floats]:
    """The kinds of both sides' sets, and first × second: the chance of a mismatch."""
    kinds = Kinds.of_passages(first, preprocessing), Kinds.of_passages(second, preprocessing)
    in_kind = mismatch.in_kind(kinds[0].take(np.arange(len(first))[:, None]), kinds[1])
    in_time = mismatch.in_time(np.abs(first.days[:, None] - second.days))
    return kinds, mismatch_chance(in_kind, in_time, doubts)


def without_population(
    first: TextSets, second: TextSets, pairs: Ints, preprocessing: Preprocessing, progress: Progress = silent
) -> Floats:
    """The reference-free ratio for each pair of positions, or NaN. The larger set counts as known."""
    if not len(pairs):
        return np.zeros(0)
    used, ends = np.unique(pairs + np.array([0, len(first)]), return_inverse=True)
    sets, ends = (first + second).take(used), ends.reshape(pairs.shape)
    texts = [preprocessing.apply(own) for own in sets.texts]
    known = reference_free.counted(texts, reference_free.MOST_KNOWN)
    questioned = reference_free.counted(texts, reference_free.MOST_QUESTIONED)
    ends = np.where((sets.passages[ends[:, 0]] >= sets.passages[ends[:, 1]])[:, None], ends, ends[:, ::-1])
    logs = np.empty(len(pairs))
    for begin in range(0, len(pairs), _PAIRS_AT_ONCE):
        progress(begin / len(pairs), "Comparing the sets")
        chunk = slice(begin, begin + _PAIRS_AT_ONCE)
        logs[chunk] = reference_free.log_ratios(known, questioned, ends[chunk])
    # The passages of a document share its topic, which messages do not.
    is_document = sets.passages > _PASSAGES_A_DOCUMENT * sets.messages
    return np.where(is_document[ends].any(axis=1), np.nan, logs)
