import math
from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pytest

import authorship
from authorship.attribution import evidence
from authorship.features.views import Counts, Relations, View
from authorship.methods.ensemble import MEMBERS, Ensemble
from authorship.methods.ensemble.language_model import LanguageModel
from authorship.methods.ensemble.member import FittedMember, Member, Training
from authorship.storage.codecs import ARRAY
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


def test_a_fold_learns_nothing_from_its_test_rows(known):
    texts, authors = known
    with_tests, without = (
        Ensemble().fit(Ensemble().prepare(texts[:end]), np.arange(250), authors[:250]) for end in (300, 250)
    )
    np.testing.assert_allclose(with_tests.score(texts[250:]), without.score(texts[250:]), atol=1e-4)


def test_any_text_gets_finite_scores(sample_model):
    assert np.isfinite(sample_model.scorer.score(["", " ", "好", "\ud83d", "!" * 5000, "zq" * 5000])).all()


def test_characters_carry_all_of_a_lead_but_bias_and_marks(sample_model):
    text = "@someone Look: 3 buses at ONCE, and not one stopped!! http://example.org/x"
    scores, parts = sample_model.scorer.score([text])[0], sample_model.scorer.explain(text, 2, 5)
    assert parts.shape == (len(text), len(Ensemble().members))
    for member in ("word pairs", "sentence frames"):
        at = Ensemble().members.index(member)
        assert parts[:, at].sum() == pytest.approx(scores[2, at] - scores[5, at], abs=1e-4)
    bias = sample_model.scorer.members[0].weights.bias
    assert parts[:, 0].sum() + bias[2] - bias[5] == pytest.approx(scores[2, 0] - scores[5, 0], abs=0.02)


def test_passages_are_explained_together_as_they_are_alone(sample_model):
    texts = ["@bo Oh dear... the bus, the bus!", "", "defo gonna http://example.org :P", "the bus"]
    for text, parts in zip(texts, sample_model.scorer.explain_each(texts, 2, 5), strict=True):
        np.testing.assert_allclose(parts, sample_model.scorer.explain(text, 2, 5), atol=1e-6)


def test_the_opinion_on_style_sees_no_content_word(sample_model):
    texts = [
        "The council shut the hospital, and my dog is off",
        "The teacher sold the umbrella, and my cat is off",
    ]
    style = np.isin(sample_model.card.members, Ensemble().style_members)
    scores = sample_model.scorer.score(texts)
    np.testing.assert_array_equal(*scores[:, :, style])
    assert (style.sum(), sample_model.calibration.style_weights[~style].any()) == (3, False)
    assert not np.allclose(*scores[:, :, ~style])


@dataclass(frozen=True)
class FittedSignCount(FittedMember):
    kind = "sign count"
    parts_stored: ClassVar = {"means": ARRAY}
    means: np.ndarray

    def score(self, views, rows):
        return -np.abs(np.diff(views["punctuation"].starts)[rows, None] - self.means).astype(np.float32)


class SignCount(Member):
    reads: ClassVar = {"punctuation": 1}

    def fit(self, training, progress=None):
        counts = np.diff(training.views["punctuation"].starts)[training.rows]
        return FittedSignCount(np.bincount(training.authors, counts) / np.bincount(training.authors))


def test_a_new_member_is_weighed_explained_and_stored(sample_corpus, tmp_path):
    model = authorship.train(sample_corpus, Ensemble((MEMBERS[0], SignCount("signs", 0.2))))
    model.save(tmp_path / "own.model")
    case = authorship.load(tmp_path / "own.model").case("Oh dear... the bus again!!")
    assert case.answer() == model.case("Oh dear... the bus again!!").answer()
    assert evidence.contrast(case).members["signs"] != 0


def test_language_model_equals_the_formula():
    texts, authors, question = ["abab", "abc", "bcb", "cc"], np.array([0, 0, 1, 1]), "abxcb"
    view = View.learn(characters(texts), 3)
    counts = {"text": Counts.of(view, Relations.of(view), np.arange(4), authors)}
    fitted = LanguageModel("", 1.0, "text", 3).fit(Training({"text": view}, counts, np.arange(4), authors, 3))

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
    scores = fitted.score({"text": View.under(view.lexicon, characters([question]))}, np.arange(1))
    np.testing.assert_allclose(scores[0], expected, atol=0.01)
