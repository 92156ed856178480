"""One-vs-one linear SVMs by libsvm (Chang and Lin 2011), as in Schwartz et al., kept as plain arrays."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from authorship.arrays import Floats, Ints, SparseRows, starts_of

_CELLS = 4_000_000
"""Numbers held at once while scoring."""


@dataclass(frozen=True)
class PairwiseWeights:
    """Support vectors and their coefficients: far smaller than a weight vector for each pair of authors."""

    vectors: SparseRows
    starts: Ints
    """Where each author's vectors start."""
    coefficients: Floats
    """Rivals × vectors: a vector's weight for its own author against each rival."""
    biases: Floats
    """Authors × rivals."""

    def score(self, matrix: SparseRows) -> Floats:
        """Texts × authors: the duels won, plus under a third for the summed margins, as in scikit-learn."""
        texts, vectors, count = _for_scipy(matrix), _for_scipy(self.vectors).T.tocsr(), len(self.biases)
        scores = np.zeros((len(matrix), count), np.float32)
        step = max(_CELLS // max(count**2, len(self.vectors)), 1)
        for begin in range(0, len(matrix), step):
            products = (texts[begin : begin + step] @ vectors).toarray()
            sides = np.stack(
                [products[:, a:b] @ self.coefficients[:, a:b].T for a, b in pairwise(self.starts)], axis=1
            )
            margins = sides - sides.transpose(0, 2, 1) + self.biases
            total = margins.sum(axis=2)
            scores[begin : begin + step] = (margins > 0).sum(axis=2) + total / (3 * (np.abs(total) + 1))
        return scores


def fit_libsvm(matrix: SparseRows, authors: Ints, cost: float) -> PairwiseWeights:
    from sklearn.svm import SVC

    fitted = SVC(kernel="linear", C=cost, cache_size=500).fit(_for_scipy(matrix), authors)
    count, vectors, starts = len(fitted.classes_), fitted.support_vectors_, starts_of(fitted.n_support_)
    # libsvm leaves out each vector's own author, and signs a coefficient by the order of the pair.
    coefficients, packed = np.zeros((count, starts[-1])), np.abs(fitted.dual_coef_.toarray())
    for author, (begin, end) in enumerate(pairwise(starts)):
        coefficients[np.arange(count) != author, begin:end] = packed[:, begin:end]
    biases = np.zeros((count, count))
    # With two classes scikit-learn turns the sign round.
    biases[np.triu_indices(count, 1)] = -fitted.intercept_ if count == 2 else fitted.intercept_
    rows = SparseRows(vectors.indptr, vectors.indices, vectors.data.astype(np.float32), matrix.width)
    return PairwiseWeights(rows, starts, coefficients, biases - biases.T)


def _for_scipy(matrix: SparseRows) -> Any:
    from scipy import sparse

    arrays = (matrix.values.astype(np.float64), matrix.columns.copy(), matrix.starts.astype(np.int32))
    # libsvm refuses a matrix without columns.
    return sparse.csr_array(arrays, shape=(len(matrix), max(matrix.width, 1))).sorted_indices()
