"""Any method as a scikit-learn classifier."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from authorship.arrays import Floats
from authorship.attribution.roles import Roles
from authorship.attribution.scoring import ScoredCases, in_chunks
from authorship.attribution.training import fit_model
from authorship.corpus.corpus import Corpus
from authorship.corpus.questioned import QuestionedTexts
from authorship.features.text_input import texts_of
from authorship.methods.method import Method
from authorship.methods.registry import DEFAULT_METHOD
from authorship.text.cells import as_strings


class AuthorClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn classifier of raw texts. It applies no filters, and always names one of the authors.

    Parameters
    ----------
    method
        The name of a method, or a method with its settings.

    Attributes
    ----------
    classes_
        The authors, sorted.
    model_
        The `Model`, which can also say "don't know".

    Examples
    --------
    >>> import authorship
    >>> known = authorship.read("sample_data/tweets.csv").messages
    >>> classifier = authorship.AuthorClassifier("naive-bayes").fit(known[["text"]], known["author"])
    >>> classifier.predict(["Oh dear... the bus again. Love Nanna x"]).tolist()
    ['nanna_quibble']
    """

    def __init__(self, method: str | Method[Any] = DEFAULT_METHOD) -> None:
        self.method = method

    def fit(self, X: Iterable[Any], y: Iterable[Any]) -> "AuthorClassifier":
        """Learn the authors `y` of the texts `X`: a list, a table of one column, or a frame with `text`."""
        texts, labels = texts_of(X), column_or_1d(y if hasattr(y, "shape") else list(y))
        check_consistent_length(texts, labels)
        corpus = Corpus.from_frame(pd.DataFrame({"author": labels, "text": texts}))
        self.model_ = fit_model(Roles.all_suspects(corpus), self.method, keep_apart=True)
        self.classes_ = np.unique(labels)
        self._places = pd.Index(self.model_.authors).get_indexer(
            pd.Index(as_strings(self.classes_).str.strip())
        )
        return self

    def predict_proba(self, X: Iterable[Any]) -> Floats:
        """Texts × `classes_`, for `X` as in `fit`. A text that cannot be judged gets equal probabilities."""
        check_is_fitted(self)
        model, questioned = self.model_, QuestionedTexts.of(texts_of(X))
        unfiltered = replace(questioned, rows=questioned.rows.assign(reason="")).mentioning(model.authors)
        chances = np.full((len(questioned), len(self.classes_)), 1 / len(self.classes_))

        def fill(scored: ScoredCases, texts: slice) -> None:
            found = model.calibration.odds(scored.probes).among_known
            chances[texts.start + scored.judged_cases] = found[:, self._places] * (self._places >= 0)

        in_chunks(model, unfiltered, fill)
        return chances

    def predict(self, X: Iterable[Any]) -> Any:
        """The likeliest of `classes_` for each text."""
        chances = self.predict_proba(X)
        return self.classes_[chances.argmax(axis=1)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        return tags
