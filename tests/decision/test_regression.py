import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from authorship.arrays import sigmoid
from authorship.decision.regression import fit_balanced_logistic, fit_softmax, softmax


def drawn(weights):
    random = np.random.default_rng(0)
    scores = random.normal(size=(6000, 8, 2))
    truth = (softmax(scores @ np.array(weights)).cumsum(axis=1) > random.random((6000, 1))).argmax(axis=1)
    return [(scores, truth)]


def test_softmax_recovers_the_weights_that_made_the_data():
    assert fit_softmax(drawn([2, 0.5]), prior=np.zeros(2), penalty=np.ones(2)) == pytest.approx(
        [2, 0.5], abs=0.06
    )


def test_softmax_keeps_to_its_bound():
    weights = fit_softmax(drawn([1, -1]), prior=np.ones(2), penalty=np.ones(2), least=0.0)
    assert weights[0] > 0.5
    assert weights[1] == 0


def test_weights_stay_finite_when_every_case_is_right():
    weights = fit_softmax([(np.eye(4)[:, :, None], np.arange(4))], prior=np.zeros(1), penalty=np.ones(1))
    assert 0 < weights[0] < 4


def test_logistic_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    features = random.normal(3, 2, size=(3000, 3))
    labels = random.random(3000) < sigmoid(features @ np.array([1, -0.5, 0]))
    theirs = LogisticRegression(C=1e6, class_weight="balanced").fit(features, labels)
    ours = fit_balanced_logistic(features, labels, penalty=1e-6)
    assert ours == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=0.02)
