import numpy as np
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from authorship.attribution.estimator import AuthorClassifier


def test_it_is_a_scikit_learn_classifier(sample_corpus, sample_questions):
    messages = sample_corpus.messages
    numbers = {name: number for number, name in enumerate(sample_corpus.authors)}  # "10" sorts before "2".
    pipeline = make_pipeline(clone(AuthorClassifier("naive-bayes")))
    pipeline.fit(messages["text"], messages["author"].map(numbers))
    asked = sample_questions.head(10)
    assert pipeline.score(asked["text"], asked["author"].map(numbers)) >= 0.8
    np.testing.assert_allclose(pipeline.predict_proba(["", "the bus is late"]).sum(axis=1), 1)
