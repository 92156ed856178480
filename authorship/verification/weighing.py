"""The likelihood ratios of first × second sets. `verify`, `search` and `pairs` all come here."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.decision.reference_free import ratio as reference_free
from authorship.decision.regression import sigmoid
from authorship.progress import Progress, silent
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import TextSets
from authorship.verification.calibration import log_odds, misfit_terms, ratio_terms
from authorship.verification.cohort import Cohort, Residuals
from authorship.verification.languages import is_mixed
from authorship.verification.scores import Scores

BACKGROUND, TEXTS_ALONE = "background", "the two sets alone"
"""What a ratio rests on."""

NEEDS_BACKGROUND = (
    "Long texts, and sets of which neither has five messages, can only be weighed against a background of "
    "their own kind and language. Give one with eight accounts or more."
)

FADING = 0.5
"""How fast the reference-free ratio is drawn towards 1, by the log of the months between the sets. It allows
for the change that time brings, but is then too sure either way."""

_DAYS_A_MONTH = 30
_PAIRS_AT_ONCE = 20_000
_PASSAGES_A_DOCUMENT = 2.5


@dataclass(frozen=True, eq=False)
class Weighing:
    """Tables of first sets × second sets."""

    log_ratios: Floats
    """Natural logs. NaN where the pair `NEEDS_BACKGROUND`."""
    unbounded: Floats
    """The same before they are held to what the background's size can support."""
    misfit: Floats
    """The chance that the two are of another kind than the background."""
    disattenuated: Floats
    """As in `Scores`, or NaN without a background."""

    @classmethod
    def of(cls, cohort: Cohort, first: Residuals, second: Residuals, *, typical: Bools | bool) -> "Weighing":
        """`typical` marks the pairs with a set from the background itself, which therefore fits.

        For the others, "someone else" is a mixture: a person like the cohort, or one of the sets' own kind.
        """
        scores = Scores.of(cohort, first, second)
        logs = log_odds("ratio", ratio_terms(cohort, first, second, scores))
        misfit = np.zeros(logs.shape)
        if not np.all(typical):
            misfit = np.where(typical, 0.0, sigmoid(log_odds("misfit", misfit_terms(cohort, first, second))))
        misfit[_sharing_a_second_language(cohort, first.sets, second.sets, logs > 0)] = 1
        doubted = misfit > 0
        alone = _reference_free(first.sets, second.sets, np.argwhere(doubted), cohort.preprocessing)
        share = misfit[doubted]
        mixed = -np.log((1 - share) * np.exp(-logs[doubted]) + share * np.exp(-np.nan_to_num(alone)))
        logs[doubted] = np.where(np.isnan(alone) & (share > 0.5), np.nan, mixed)
        return cls(_bounded(logs, cohort.population), logs, misfit, scores.disattenuated)

    @classmethod
    def without_background(
        cls, first: TextSets, second: TextSets, preprocessing: Preprocessing, progress: Progress = silent
    ) -> "Weighing":
        everyone = np.ones((len(first), len(second)))
        logs = _reference_free(first, second, np.argwhere(everyone), preprocessing, progress)
        logs = logs.reshape(everyone.shape)
        return cls(logs, logs, everyone, np.full(everyone.shape, np.nan))

    @property
    def log10_ratios(self) -> Floats:
        return np.asarray(self.log_ratios / np.log(10))

    def evidence(self, rows: Ints, columns: Ints) -> np.ndarray:
        """What the ratios of some pairs mainly rest on, or "" where there is none."""
        cells = rows, columns
        return np.select(
            [np.isnan(self.log_ratios[cells]), self.misfit[cells] > 0.5], ["", TEXTS_ALONE], BACKGROUND
        )


def _bounded(logs: Floats, population: int) -> Floats:
    """A background cannot show that a likeness is rarer than one in all its pairs, or a change of style than
    one in all its accounts (empirical bounds, after Vergeer et al. 2016).

    The ratios are bent towards the bounds and not cut off at them, so that they still rank the pairs.
    """
    with np.errstate(invalid="ignore"):
        return np.asarray(
            np.logaddexp(logs, -np.log(population)) - np.logaddexp(logs - 2 * np.log(population), 0)
        )


def _sharing_a_second_language(cohort: Cohort, first: TextSets, second: TextSets, alike: Bools) -> Bools:
    """Detection is slow, so only the sets of pairs that are `alike` are looked at."""
    for sets, table in ((first, alike), (second, alike.T)):
        for at in np.flatnonzero(table.any(axis=1)):
            table[at] &= is_mixed(cohort.languages, sets.texts[at])
    return alike


def _reference_free(
    first: TextSets, second: TextSets, pairs: Ints, preprocessing: Preprocessing, progress: Progress = silent
) -> Floats:
    """A natural log for each pair of positions, or NaN. The set with more messages counts as known."""
    if not len(pairs):
        return np.zeros(0)
    used, ends = np.unique(pairs + np.array([0, len(first)]), return_inverse=True)
    sets, ends = (first + second).take(used), ends.reshape(pairs.shape)
    texts = [preprocessing.apply(own) for own in sets.texts]
    known, questioned = reference_free.known_sets(texts), reference_free.questioned_sets(texts)
    ends = np.where((sets.passages[ends[:, 0]] >= sets.passages[ends[:, 1]])[:, None], ends, ends[:, ::-1])
    logs = np.empty(len(pairs))
    for begin in range(0, len(pairs), _PAIRS_AT_ONCE):
        progress(begin / len(pairs), "Comparing the sets")
        own = ends[begin : begin + _PAIRS_AT_ONCE]
        gaps = np.nan_to_num(np.abs(sets.days[own[:, 0]] - sets.days[own[:, 1]]))
        found = reference_free.log_ratios(known, questioned, own, gaps)
        logs[begin : begin + _PAIRS_AT_ONCE] = found / (1 + FADING * np.log1p(gaps / _DAYS_A_MONTH))
    # The passages of a document share its topic, which messages do not.
    is_document = sets.passages > _PASSAGES_A_DOCUMENT * sets.messages
    return np.where(is_document[ends].any(axis=1), np.nan, logs)
