import math
from collections import Counter

import numpy as np
import pytest

from authorship.features.views import Counts, Relations, View
from authorship.methods.ensemble import Ensemble
from authorship.methods.language_model import LanguageModel
from authorship.text.symbols import characters


@pytest.fixture(scope="module")
def known(sample_corpus):
    messages = sample_corpus.messages.head(300)
    return messages["text"].tolist(), messages["author"].factorize()[0]


def test_held_out_rows_score_as_new_texts_do(known):
    texts, authors = known
    prepared = Ensemble().prepare(texts)
    scorer = Ensemble().fit(prepared, np.arange(250), authors[:250])
    np.testing.assert_allclose(
        scorer.score_rows(prepared, np.arange(250, 300)), scorer.score(texts[250:]), atol=1e-5
    )


def test_a_fold_learns_nothing_from_its_test_rows(known, monkeypatch):
    monkeypatch.setattr("authorship.text.streams.COMMON_WORDS", 0)  # The one list that all folds share.
    texts, authors = known
    with_tests, without = (
        Ensemble().fit(Ensemble().prepare(texts[:end]), np.arange(250), authors[:250]) for end in (300, 250)
    )
    np.testing.assert_allclose(with_tests.score(texts[250:]), without.score(texts[250:]), atol=1e-4)


def test_any_text_gets_finite_scores(sample_model):
    assert np.isfinite(sample_model.scorer.score(["", " ", "好", "\ud83d", "!" * 5000, "zq" * 5000])).all()


def test_characters_carry_all_of_a_lead_but_bias_length_and_marks(sample_model):
    text = "@someone Look: 3 buses at ONCE, and not one stopped!! http://example.org/x"
    scores, parts = sample_model.scorer.score([text])[0], sample_model.scorer.explain(text, 2, 5)
    assert parts.shape == (len(text), len(Ensemble().members))
    for member in ("word pairs", "sentence frames"):
        at = Ensemble().members.index(member)
        assert parts[:, at].sum() == pytest.approx(scores[2, at] - scores[5, at], abs=1e-4)
    bias = sample_model.scorer.svm.weights.bias
    assert parts[:, 0].sum() + bias[2] - bias[5] == pytest.approx(scores[2, 0] - scores[5, 0], abs=0.02)


def test_language_model_equals_the_formula():
    texts, authors, question = ["abab", "abc", "bcb", "cc"], np.array([0, 0, 1, 1]), "abxcb"
    view = View.learn(characters(texts), 3)
    fitted = LanguageModel("", "", 3, 1.0).fit(Counts.of(view, Relations.of(view), np.arange(4), authors))

    def chance(own, context, symbol):
        marked = [f"<{text}>" for text in own]
        counts = Counter(
            g for t in marked for g in {t[i : i + n] for n in (1, 2, 3) for i in range(len(t) - n + 1)}
        )
        found = 1 / 6
        for start in range(len(context), -1, -1):
            followers = [count for ngram, count in counts.items() if ngram[:-1] == context[start:]]
            if followers:
                found = (max(counts[context[start:] + symbol] - 0.9, 0) + 0.9 * len(followers) * found) / sum(
                    followers
                )
        return found

    marked = f"<{question}>"
    steps = [(marked[max(at - 2, 0) : at], marked[at]) for at in range(1, len(marked))]
    expected = [
        sum(math.log(0.1 + 0.9 * chance(own, *step) / chance(texts, *step)) for step in steps) / math.sqrt(17)
        for own in (texts[:2], texts[2:])
    ]
    scores = fitted.score(View.under(view.lexicon, characters([question])), np.arange(1))
    np.testing.assert_allclose(scores[0], expected, atol=0.01)
