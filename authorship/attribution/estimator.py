"""Any method as a scikit-learn classifier."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from authorship.arrays import Floats
from authorship.attribution.roles import Roles
from authorship.attribution.scoring import ScoredCases
from authorship.attribution.training import fit_model
from authorship.corpus.corpus import Corpus
from authorship.corpus.questioned import QuestionedTexts
from authorship.methods.method import Method
from authorship.methods.registry import DEFAULT_METHOD
from authorship.text.cells import as_strings


class AuthorClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Takes raw texts, and always names one of the authors. `model_` is the `Model` that can decline to."""

    def __init__(self, method: str | Method[Any] = DEFAULT_METHOD) -> None:
        self.method = method

    def fit(self, X: Iterable[str], y: Iterable[Any]) -> "AuthorClassifier":
        labels = np.asarray(list(y))
        corpus = Corpus.from_frame(pd.DataFrame({"author": labels, "text": list(X)}))
        self.model_ = fit_model(Roles.all_suspects(corpus), self.method)
        self.classes_ = np.unique(labels)
        self._places = pd.Index(self.model_.authors).get_indexer(
            pd.Index(as_strings(self.classes_).str.strip())
        )
        return self

    def predict_proba(self, X: Iterable[str]) -> Floats:
        """Texts × `classes_`. A text that cannot be judged gets equal probabilities."""
        check_is_fitted(self)
        scored = ScoredCases.of(self.model_, QuestionedTexts.of(X).mentioning(self.model_.authors))
        chances = np.full((len(scored.texts), len(self.classes_)), 1 / len(self.classes_))
        found = self.model_.calibration.odds(scored.probes).among_known
        chances[scored.judged_cases] = found[:, self._places] * (self._places >= 0)
        return chances

    def predict(self, X: Iterable[str]) -> Any:
        chances = self.predict_proba(X)
        return self.classes_[chances.argmax(axis=1)]
