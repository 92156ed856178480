import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import LinearSVC

from authorship.arrays import SparseRows
from authorship.methods.kernels.solver import fit_svm


def problem(author_count):
    random = np.random.default_rng(author_count)
    authors = np.arange(400) % author_count
    matrix = sparse.random(400, 120, density=0.08, random_state=1, format="lil")
    matrix[np.arange(400), authors % 120] = random.random(400)
    matrix = matrix.tocsr()
    return matrix, SparseRows(matrix.indptr, matrix.indices, matrix.data, 120), authors


@pytest.mark.parametrize(("author_count", "cost"), [(3, 1.0), (32, 0.1), (70, 1.0), (130, 1.0)])
def test_agrees_with_liblinear_at_convergence(author_count, cost):
    matrix, rows, authors = problem(author_count)
    theirs = LinearSVC(C=cost, tol=1e-8, max_iter=100_000).fit(matrix, authors)
    ours = fit_svm(rows, authors, cost=cost, passes=300)
    weights = np.array([ours.table.column(np.arange(120), author) for author in range(author_count)])
    # Stored weights keep eight significant bits.
    np.testing.assert_allclose(weights, theirs.coef_, rtol=2**-8, atol=1e-4)
    np.testing.assert_allclose(ours.bias, theirs.intercept_, atol=1e-4)
    np.testing.assert_allclose(ours.score(rows), theirs.decision_function(matrix), atol=0.01)


def test_small_weights_are_dropped():
    _, rows, authors = problem(5)
    whole, pruned = (
        fit_svm(rows, authors, smallest_weight=least).table.column(np.arange(120), 0) for least in (0, 0.25)
    )
    assert 0 < np.count_nonzero(pruned) < np.count_nonzero(whole)
    assert np.abs(whole - pruned).max() <= 0.25
