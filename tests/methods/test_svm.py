import random
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import SVC, LinearSVC

from authorship.errors import SettingError
from authorship.methods.svm import COSTS, SOLVERS, USUAL_COST, Svm


def corpus(author_count, size=30):
    luck = random.Random(author_count)
    stock = ["the", "of", "I", "a", "to", ",", "!!", "@pal", "12"]
    authors = np.arange(author_count * size) % author_count
    texts = []
    for author in authors:
        words = [
            *luck.choices(stock, k=8),
            *(f"w{luck.randrange(3000)}" for _ in range(3)),
            chr(97 + author) * 4,
        ]
        texts.append(" ".join(luck.sample(words, len(words))))
    return texts, authors


def fit(method, texts, authors):
    prepared = method.prepare(texts)
    return prepared, method.fit(prepared, np.arange(len(texts)), np.array(authors))


def matrix_of(scorer, prepared):
    rows = scorer.features.transform(prepared)
    return sparse.csr_matrix((rows.values, rows.columns, rows.starts), (len(rows), rows.width)).toarray()


@pytest.mark.parametrize("solver", SOLVERS)
def test_learns_from_its_rows_alone(solver):
    texts, authors = corpus(4)
    method, held = Svm(solver=solver), np.arange(100, 120)
    prepared = method.prepare(texts)
    scorer = method.fit(prepared, np.arange(100), authors[:100])
    scores = scorer.score_rows(prepared, held)
    assert scorer.cost in COSTS
    assert (scores[:, :, 0].argmax(axis=1) == authors[held]).mean() >= 0.9
    np.testing.assert_array_equal(scores, fit(method, texts[:100], authors[:100])[1].score(texts[100:]))


@pytest.mark.parametrize("cost", [0.005, 0.5])
def test_enough_passes_are_run(cost):
    texts, authors = corpus(5)
    prepared, scorer = fit(Svm(cost=cost), texts, authors)
    matrix = matrix_of(scorer, prepared)
    theirs = LinearSVC(C=cost, tol=1e-6).fit(matrix, authors).decision_function(matrix)
    np.testing.assert_allclose(scorer.score(texts)[:, :, 0], theirs, atol=0.05)


@pytest.mark.parametrize("author_count", [2, 5])
def test_stored_arrays_score_as_libsvm_does(author_count):
    texts, authors = corpus(author_count)
    prepared, scorer = fit(Svm(cost=0.01, solver="libsvm"), texts, authors)
    matrix, ours = matrix_of(scorer, prepared), scorer.score(texts)[:, :, 0]
    theirs = SVC(kernel="linear", C=0.01).fit(matrix, authors).decision_function(matrix)
    if author_count == 2:
        ours, theirs = ours[:, 1], (theirs > 0) + theirs / (3 * (abs(theirs) + 1))
    np.testing.assert_allclose(ours, theirs, atol=2e-3)
    assert scorer.explain(texts[0], 0, 1) is None


@pytest.mark.parametrize("families", [("characters",), ("words",), ("patterns",), Svm().families])
def test_the_explanation_and_the_biases_add_up_to_the_margin(families):
    _, scorer = fit(Svm(families), *corpus(3))
    text = "@someone the\r\nunheard of aaaa , I 😀 to 1,000 !!"
    parts, scores, bias = scorer.explain(text, 0, 2), scorer.score([text])[0, :, 0], scorer.weights.bias
    assert parts.shape == (len(text), 1)
    assert parts.sum() + bias[0] - bias[2] == pytest.approx(scores[0] - scores[2], abs=1e-4)
    if families == ("characters",):
        assert text[parts.argmax()] == "a"


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("texts", [["a", "b"], ["", ""], ["hello there hello", "bye now bye now"]])
def test_tiny_corpora_and_odd_texts(solver, texts):
    _, scorer = fit(Svm(solver=solver), texts, [0, 1])
    scores = scorer.score(["", "\ud800", "x" * 5000, "hello"])
    assert scorer.cost == USUAL_COST
    assert scores.shape == (4, 2, 1)
    assert np.isfinite(scores).all()
    assert scorer.score([]).shape == (0, 2, 1)
    assert solver == "libsvm" or scorer.explain("", 0, 1).shape == (0, 1)


@pytest.mark.parametrize(
    "settings",
    [{"families": ()}, {"families": ("tags",)}, {"solver": "x"}, {"cost": 0}, {"min_pattern_count": 0}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(SettingError):
        Svm(**settings)


def test_scikit_learn_is_not_imported():
    modules = "authorship.methods.svm, authorship.profiles.index, authorship.profiles.habits"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; assert 'sklearn' not in sys.modules"], check=True
    )
