import joblib
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

import authorship
from authorship.attribution.estimator import AuthorClassifier


def test_it_is_a_scikit_learn_classifier(sample_corpus, sample_questions):
    messages = sample_corpus.messages
    numbers = {name: number for number, name in enumerate(sample_corpus.authors)}  # "10" sorts before "2".
    pipeline = make_pipeline(clone(AuthorClassifier("naive-bayes")))
    pipeline.fit(messages["text"], messages["author"].map(numbers))
    asked = sample_questions.head(10)
    assert pipeline.score(asked["text"], asked["author"].map(numbers)) >= 0.8
    np.testing.assert_allclose(pipeline.predict_proba(["", "the bus is late"]).sum(axis=1), 1)


@pytest.fixture(scope="module")
def fitted(sample_corpus):
    messages = sample_corpus.messages.sample(frac=1, random_state=0)
    return authorship.AuthorClassifier("naive-bayes").fit(messages[["text"]], messages[["author"]])


def test_a_table_of_texts_gives_a_prediction_for_each_row(fitted, sample_questions):
    texts = sample_questions["text"].head(10)
    expected = fitted.predict(texts.tolist()).tolist()
    assert len(set(expected)) > 1
    for table in (
        texts.to_frame(),
        texts.to_frame("tweet"),
        texts.to_frame().to_numpy(),
        sample_questions.head(10),
    ):
        assert fitted.predict(table).tolist() == expected
    for wrong in ("one text", sample_questions[["author", "source"]]):
        with pytest.raises(authorship.AuthorshipError):
            fitted.predict(wrong)


def test_it_filters_no_retweet(fitted):
    assert fitted.predict_proba(["RT @bo: Oh dear... the bus again. Love Nanna x"]).max() > 0.5


def test_joblib_saves_it(fitted, sample_questions, tmp_path):
    joblib.dump(fitted, tmp_path / "fitted.joblib")
    again = joblib.load(tmp_path / "fitted.joblib")
    assert np.array_equal(again.predict_proba(sample_questions), fitted.predict_proba(sample_questions))
