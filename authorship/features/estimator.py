"""Any feature family as a scikit-learn transformer. Only this file of the folder imports scikit-learn."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from authorship.errors import CorpusError
from authorship.features.encoded import Encoded
from authorship.features.families import family_named
from authorship.features.family import Span
from authorship.features.text_input import texts_of


class FeatureExtractor(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Raw texts to a sparse matrix of "characters", "words" or "patterns". Join several with `make_union`.

    >>> extractor = FeatureExtractor("words").fit(["oh ok then", "well oh ok"], ["Ada", "Ada"])
    >>> extractor.get_feature_names_out().tolist(), extractor.locate(0, "hm oh ok")
    (['oh ok'], [(3, 8)])
    """

    def __init__(self, family: str = "characters", min_count: int | None = None) -> None:
        self.family = family
        self.min_count = min_count

    def fit(self, X: Iterable[str], y: Iterable[Any] | None = None) -> "FeatureExtractor":
        """Choose the features. Without authors, all texts count as one author's."""
        texts = texts_of(X).tolist()
        authors = np.zeros(len(texts), np.int64) if y is None else pd.factorize(_labels(y))[0]
        if not texts or len(authors) != len(texts) or authors.min() < 0:
            raise CorpusError(
                "Features need at least one text, and an author for each text. Check both lists."
            )
        self.features_ = family_named(self.family)(self.min_count).fit(Encoded.of(texts), authors)
        return self

    def transform(self, X: Iterable[str]) -> Any:
        check_is_fitted(self)
        rows = self.features_.transform(Encoded.of(texts_of(X).tolist()))
        arrays = (rows.values, rows.columns, rows.starts)
        return sparse.csr_matrix(arrays, shape=(len(rows), rows.width)).sorted_indices()

    def get_feature_names_out(self, input_features: object = None) -> Any:
        check_is_fitted(self)
        return np.array([self.features_.name(column) for column in range(len(self.features_))], object)

    def locate(self, column: int, text: str) -> list[Span]:
        """The parts of `text` that give a column its value."""
        check_is_fitted(self)
        return self.features_.locate(column, text)


def _labels(y: Iterable[Any]) -> np.ndarray:
    return np.asarray(y if hasattr(y, "shape") else list(y), object).ravel()
