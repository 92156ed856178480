"""Schwartz et al. 2013: a linear SVM on character n-grams, word n-grams and flexible patterns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints, SparseRows
from authorship.corpus.folds import deal
from authorship.errors import SettingError
from authorship.features.encoded import Encoded, rows_by_author
from authorship.features.families import FAMILIES, family_named
from authorship.features.family import Features, side_by_side
from authorship.features.ngrams import CharacterNgrams, Ngrams, WordNgrams
from authorship.features.patterns import FlexiblePatterns, Patterns
from authorship.methods.kernels.solver import LinearWeights, fit_svm
from authorship.methods.libsvm import PairwiseWeights, fit_libsvm
from authorship.methods.method import Method, Scorer
from authorship.progress import Progress, part, silent
from authorship.text.spans import spread

SOLVERS = ("one-vs-rest", "libsvm")
COSTS = (0.005, 0.02, 0.1, 0.5)
"""The values of C that are tried, over the paper's range."""
USUAL_COST = 0.05
"""For a corpus too small to cross-validate. The paper's footnote 2."""

TUNING_FOLDS, TUNING_AUTHORS = 3, 32
TUNING_TEXTS = {"one-vs-rest": 5000, "libsvm": 1000}
"""C is chosen on a sample, whose authors keep all their texts as far as possible."""
TUNING_PASSES = 6

SMALLEST_WEIGHT = 5e-4
"""Smaller weights are not kept: they would enlarge the model file and add no accuracy."""


@dataclass(frozen=True)
class SvmFeatures:
    """The fitted families, whose columns lie side by side in this order."""

    characters: Ngrams | None
    words: Ngrams | None
    patterns: Patterns | None

    @property
    def parts(self) -> list[Features]:
        return [found for found in (self.characters, self.words, self.patterns) if found is not None]

    def transform(self, texts: Encoded) -> SparseRows:
        return side_by_side([found.transform(texts) for found in self.parts])


@dataclass(frozen=True)
class SvmScorer(Scorer[Encoded]):
    """A fitted `Svm`. It has either one-vs-rest `weights` or libsvm's `pairwise` ones."""

    features: SvmFeatures
    cost: float
    weights: LinearWeights | None
    pairwise: PairwiseWeights | None

    def score(self, texts: Sequence[str]) -> Floats:
        return self._score(Encoded.of(texts))

    def score_rows(self, prepared: Encoded, rows: Ints) -> Floats:
        return self._score(prepared.take(rows))

    def explain(self, text: str, author: int, rival: int) -> Floats | None:
        """Each feature's part in the margin, spread evenly over its characters. The biases remain."""
        if self.weights is None:
            return None  # libsvm's scores are votes, which are no sum over features.
        encoded, table = Encoded.of([text]), self.weights.table
        parts, shift = np.zeros((len(text), 1)), 0
        for features in self.features.parts:
            row, grounds = features.transform(encoded), features.grounds(encoded)
            margins = np.zeros(len(features))
            columns = row.columns + shift
            margins[row.columns] = row.values * table.lead(columns, author, rival)
            begins, ends = grounds.bounds(0, text)
            covered = np.bincount(grounds.columns, ends - begins, len(features))
            each = margins[grounds.columns] / np.maximum(covered[grounds.columns], 1)
            parts += spread(each * (ends - begins), begins, ends, len(text))
            shift += len(features)
        return parts

    def _score(self, texts: Encoded) -> Floats:
        weights = self.weights or self.pairwise
        assert weights is not None
        return weights.score(self.features.transform(texts))[:, :, None]


@dataclass(frozen=True)
class Svm(Method[Encoded]):
    """A linear SVM on any mix of the paper's three feature families."""

    name = "svm"
    scorer = SvmScorer

    families: tuple[str, ...] = tuple(FAMILIES)
    cost: float | None = None
    """C. None to choose it by cross-validation on the training texts."""
    solver: str = SOLVERS[0]
    """"libsvm" is the paper's one-vs-one: far slower, and less accurate."""
    partial_matches: bool = True
    min_character_count: int | None = None
    min_word_count: int | None = None
    min_pattern_count: int | None = None
    """t_cng, t_wng and t_fp. None for the paper's value at this corpus size."""

    def __post_init__(self) -> None:
        if not self.families or isinstance(self.families, str):
            raise SettingError(
                f"The SVM needs a list of feature families. Choose from {', '.join(FAMILIES)}."
            )
        for name in self.families:
            family_named(name)
        if self.solver not in SOLVERS:
            raise SettingError(f"There is no solver {self.solver!r}. Choose from {', '.join(SOLVERS)}.")
        if self.cost is not None and not 0 < self.cost < math.inf:
            raise SettingError(f"C is {self.cost}. Give a number above 0, or none to have it chosen.")
        self._families()  # They check their own thresholds.

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> Encoded:
        progress(0, "Reading the texts")
        return Encoded.of(texts)

    def fit(self, prepared: Encoded, rows: Ints, authors: Ints, progress: Progress = silent) -> SvmScorer:
        texts = prepared.take(rows)
        progress(0, "Choosing C")
        cost = self.cost or self._choose_cost(texts, authors)
        progress(0.4, "Finding features")
        features = self._fit_features(texts, authors)
        matrix = features.transform(texts)
        progress(0.6, "Fitting the SVM")
        passes = 10 if cost < USUAL_COST else 20  # The higher C, the slower the solver converges.
        fitted = self._fit_weights(matrix, authors, cost, passes, part(progress, 0.6, 1))
        if isinstance(fitted, LinearWeights):
            return SvmScorer(features, cost, fitted, None)
        return SvmScorer(features, cost, None, fitted)

    def _families(self) -> tuple[CharacterNgrams, WordNgrams, FlexiblePatterns]:
        return (
            CharacterNgrams(self.min_character_count),
            WordNgrams(self.min_word_count),
            FlexiblePatterns(self.min_pattern_count, self.partial_matches),
        )

    def _fit_features(self, texts: Encoded, authors: Ints) -> SvmFeatures:
        characters, words, patterns = self._families()
        return SvmFeatures(
            characters.fit(texts, authors) if characters.name in self.families else None,
            words.fit(texts, authors) if words.name in self.families else None,
            patterns.fit(texts, authors) if patterns.name in self.families else None,
        )

    def _fit_weights(
        self, matrix: SparseRows, authors: Ints, cost: float, passes: int, progress: Progress = silent
    ) -> LinearWeights | PairwiseWeights:
        if self.solver == "libsvm":
            return fit_libsvm(matrix, authors, cost)
        return fit_svm(
            matrix,
            authors,
            cost=cost,
            passes=passes,
            smallest_weight=SMALLEST_WEIGHT * min(cost / COSTS[0], 1),
            progress=progress,
        )

    def _choose_cost(self, texts: Encoded, authors: Ints) -> float:
        """The C with the best held-out mean reciprocal rank, which is steadier than accuracy."""
        sample = _tuning_sample(authors, TUNING_TEXTS[self.solver])
        if len(sample) < 2:
            return USUAL_COST
        rows = np.concatenate(sample)
        writers = np.repeat(np.arange(len(sample)), [len(own) for own in sample])
        # Blocks of neighbouring rows, so that the passages of one document mostly stay together.
        folds = deal(np.arange(len(rows)), writers, TUNING_FOLDS, in_blocks=True)
        merits = np.zeros(len(COSTS))
        for fold in range(TUNING_FOLDS):
            held = folds == fold
            known = texts.take(rows[~held])
            features = self._fit_features(known, writers[~held])
            matrix, held_matrix = features.transform(known), features.transform(texts.take(rows[held]))
            for number, cost in enumerate(COSTS):
                scores = self._fit_weights(matrix, writers[~held], cost, TUNING_PASSES).score(held_matrix)
                true_scores = scores[np.arange(len(scores)), writers[held]]
                merits[number] += (1 / np.maximum((scores >= true_scores[:, None]).sum(axis=1), 1)).sum()
        return COSTS[merits.argmax()]


def _tuning_sample(authors: Ints, most_texts: int) -> list[Ints]:
    """The rows of some authors who have a text for every fold."""
    usable = [own for own in rows_by_author(authors) if len(own) >= TUNING_FOLDS]
    order = np.random.default_rng(0).permutation(len(usable))[:TUNING_AUTHORS]
    sample = [usable[number][: most_texts // 5] for number in order]
    return sample[: np.searchsorted(np.cumsum([len(own) for own in sample]), most_texts, side="right")]
