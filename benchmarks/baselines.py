"""What an analyst would write with scikit-learn instead. Nothing here uses the product's code.

    python -m benchmarks.baselines SET_FOLDER NAME

fits one baseline, without calibration, and prints the seconds that the fit took.
"""

import re
import sys
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectFromModel
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import Binarizer, FunctionTransformer
from sklearn.svm import SVC, LinearSVC

BASELINES = {
    "tfidf": "tf-idf of character 1..5-grams and word 1..2-grams, one-vs-rest LinearSVC",
    "liblinear": "binary character 4-grams and word 2..5-grams, one-vs-rest LinearSVC",
    "libsvm": "the same features with one-vs-one libsvm: the n-gram system of Schwartz et al.",
}

_MASKED = (
    r"https?://\S+",
    r"(?<!\w)@\w+",
    r"\b\d{1,2}:\d\d(?::\d\d)?\b",
    r"\b\d{1,4}[/-]\d{1,2}[/-]\d{1,4}\b",
    r"\b\d+(?:[.,]\d+)*\b",
)
_WORD = re.compile(r"[\ue000-\ue004]|\w+(?:['’]\w+)*|[^\w\s\ue000-\ue004]+")
_LEAST_USES = {50: (2, 2), 100: (2, 2), 200: (4, 2), 500: (10, 3), 1000: (20, 5)}


def fit(name: str, train: pd.DataFrame) -> Any:
    if name == "tfidf":
        tfidf = partial(TfidfVectorizer, min_df=2, sublinear_tf=True)
        characters = tfidf(analyzer="char", ngram_range=(1, 5), lowercase=False)
        steps = [
            make_union(characters, tfidf(analyzer=lambda text: _phrases(text.lower(), 1, 2))),
            LinearSVC(C=0.5),
        ]
    else:
        size = len(train) / train["author"].nunique()
        least = _LEAST_USES[min(_LEAST_USES, key=lambda listed: abs(listed - size))]
        counters = (
            CountVectorizer(analyzer="char", ngram_range=(4, 4), lowercase=False, dtype=float),
            CountVectorizer(analyzer=lambda text: _phrases(text, 2, 5), dtype=float),
        )
        families = [
            make_pipeline(counter, SelectFromModel(_MostUses(), threshold=uses), Binarizer())
            for counter, uses in zip(counters, least, strict=True)
        ]
        steps = [
            make_union(*families),
            SVC(kernel="linear", C=0.1) if name == "libsvm" else LinearSVC(C=0.05),
        ]
    pipeline = make_pipeline(FunctionTransformer(_masked), *steps)
    return pipeline.fit(train["text"].tolist(), train["author"].to_numpy(object))


class _MostUses(BaseEstimator):  # type: ignore[misc]
    """Ranks each feature by the most uses that any one author makes of it."""

    def fit(self, counts: Any, authors: Any) -> "_MostUses":
        places = (pd.factorize(authors)[0], np.arange(len(authors)))
        by_author = sparse.csr_matrix((np.ones(len(authors)), places)) @ counts
        self.feature_importances_ = by_author.max(axis=0).toarray().ravel()
        return self


def _masked(texts: Iterable[str]) -> list[str]:
    for number, pattern in enumerate(_MASKED):
        texts = [re.sub(pattern, chr(0xE000 + number), text) for text in texts]
    return [f" {text} " for text in texts]


def _phrases(text: str, shortest: int, longest: int) -> list[str]:
    words = ["<s>", *_WORD.findall(text), "</s>"]
    return [
        " ".join(words[at : at + n]) for n in range(shortest, longest + 1) for at in range(len(words) - n + 1)
    ]


if __name__ == "__main__":
    messages = pd.read_parquet(Path(sys.argv[1]) / "train.parquet")
    start = time.perf_counter()
    fit(sys.argv[2], messages)
    print(time.perf_counter() - start)
