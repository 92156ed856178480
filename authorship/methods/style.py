"""The ensemble on texts whose content words are masked, so that a shared subject cannot name an author."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.features.function_words import function_words
from authorship.methods.ensemble.language_model import LanguageModel
from authorship.methods.ensemble.method import Ensemble, FittedEnsemble, Numbered
from authorship.methods.ensemble.naive_bayes import ViewNaiveBayes
from authorship.methods.ensemble.svm import Regime, ViewShare, ViewSvm
from authorship.methods.method import Method, Scorer
from authorship.progress import Progress, silent
from authorship.text.distortion import Distortion
from authorship.text.spans import spread

# A distorted text is a third shorter and has few different symbols, so longer n-grams pay.
_SVM = ViewSvm(
    "SVM",
    1.0,
    (
        ViewShare("characters", 7, 1.0),
        ViewShare("words", 3, 0.5),
        ViewShare("shape", 7, 0.9),
        ViewShare("punctuation", 4, 0.4),
    ),
    for_short=Regime(length=170, cost=1.0, passes=10, selectivity=0.5, brevity=0.7),
    for_long=Regime(length=540, cost=16.0, passes=10, selectivity=0.0, brevity=0.0),
)
_ENSEMBLE = Ensemble(
    (
        _SVM,
        LanguageModel("letter sequences", 0.2, "characters", 5),
        LanguageModel("short shape sequences", 0.1, "shape", 3, discount=0.7),
        LanguageModel("shape sequences", 0.3, "shape", 9),
        LanguageModel("sentence frames", 0.3, "skeleton", 3),
        LanguageModel("punctuation", 0.1, "punctuation", 3),
        ViewNaiveBayes("shapes", 0.3, "shape", 1, 4, smoothing=0.3, power=0.25),
    )
)


@dataclass(frozen=True)
class Distorted:
    distortion: Distortion
    ngrams: Numbered


@dataclass(frozen=True)
class FittedStyle(Scorer[Distorted]):
    distortion: Distortion
    ensemble: FittedEnsemble

    @property
    def preprocessing(self) -> Distortion:
        return self.distortion

    def score(self, texts: Sequence[str]) -> Floats:
        return self.ensemble.score(self.distortion.apply(texts))

    def score_rows(self, prepared: Distorted, rows: Ints) -> Floats:
        return self.ensemble.score_rows(prepared.ngrams, rows)

    def explain(self, text: str, author: int, rival: int) -> Floats:
        distorted, offsets = self.distortion.with_offsets(text)
        begins = offsets[:-1]
        ends = offsets[np.searchsorted(offsets, begins, side="right")]
        parts = self.ensemble.explain(distorted, author, rival)
        return np.hstack([spread(member, begins, ends, len(text)) for member in parts.T])


@dataclass(frozen=True)
class Style(Method[Distorted]):
    name: ClassVar[str] = "style"
    scorer: ClassVar[type] = FittedStyle

    @property
    def members(self) -> tuple[str, ...]:
        return _ENSEMBLE.members

    @property
    def member_shares(self) -> tuple[float, ...]:
        return _ENSEMBLE.member_shares

    @property
    def style_members(self) -> tuple[str, ...]:
        return self.members

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> Distorted:
        progress(0.0, "Masking the content words")
        kept = function_words(texts)
        distorted = Distortion(kept).apply(texts)
        shrinkage = sum(map(len, distorted)) / sum(map(len, texts))
        # The words of a distorted text are a skeleton already, so this one keeps only case and signs.
        ngrams = _ENSEMBLE.prepare(distorted, progress, kept=np.zeros(0, np.uint64))
        return Distorted(Distortion(kept, shrinkage), ngrams)

    def preprocessing(self, prepared: Distorted) -> Distortion:
        return prepared.distortion

    def fit(self, prepared: Distorted, rows: Ints, authors: Ints, progress: Progress = silent) -> FittedStyle:
        return FittedStyle(prepared.distortion, _ENSEMBLE.fit(prepared.ngrams, rows, authors, progress))
