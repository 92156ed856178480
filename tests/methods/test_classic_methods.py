"""SCAP, naive Bayes, Delta and the part-of-speech method: what they all promise, then each one's formula."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from authorship.attribution.model import load
from authorship.attribution.training import train
from authorship.errors import SettingError
from authorship.features.pos_patterns import PosSignatures, join_texts
from authorship.methods.delta import Delta
from authorship.methods.naive_bayes import NaiveBayes
from authorship.methods.pos import Pos
from authorship.methods.scap import Scap
from authorship.text.masking import END, START

METHODS = {
    "scap": Scap(),
    "naive-bayes": NaiveBayes(),
    "cosine": Delta(),
    "burrows": Delta(distance="burrows"),
    "pos": Pos(),
    "pos-gaps": Pos(shortest=1, longest=3, gap=2),
    "pos-paper": Pos(reading="paper"),
}
ODD_TEXTS = ["", " ", "a", "?!", "你好世界", "@bob http://example.org 12", "\ud800\ufdd0", "the cat. " * 500]
TRAIN, TEST = np.arange(90), np.arange(90, 120)


@pytest.fixture(params=METHODS)
def method(request, toy_tagger):
    chosen = METHODS[request.param]
    return replace(chosen, tagger=toy_tagger) if isinstance(chosen, Pos) else chosen


@pytest.fixture
def texts(toy_messages):
    return toy_messages.text.tolist()


@pytest.fixture
def authors(toy_messages):
    return pd.factorize(toy_messages.author)[0]


def fitted(method, texts, authors):
    return method.fit(method.prepare(texts), np.arange(len(texts)), np.array(authors))


def centred(scores):
    return scores - scores.mean(axis=1, keepdims=True)


def test_held_out_texts_go_to_their_authors(method, texts, authors):
    scores = fitted(method, texts[:90], authors[:90]).score(texts[90:])
    assert scores.shape == (30, 3, 1)
    assert (scores[:, :, 0].argmax(axis=1) == authors[TEST]).mean() > 0.6


def test_a_saved_model_scores_as_before(method, toy_messages, texts, tmp_path):
    model = train(toy_messages, method)
    model.save(tmp_path / "model")
    np.testing.assert_array_equal(load(tmp_path / "model").scorer.score(texts), model.scorer.score(texts))


def test_a_fold_learns_nothing_from_the_other_rows(method, texts, authors):
    texts = ["zebras yawn quietly", *texts[:90], *(f"{text} zebras" for text in texts[90:])]
    prepared = method.prepare(texts)
    in_fold = method.fit(prepared, TRAIN + 1, authors[TRAIN])
    alone = fitted(method, texts[1:91], authors[TRAIN]).score(texts[91:])
    np.testing.assert_allclose(in_fold.score_rows(prepared, TEST + 1), alone, atol=1e-4)
    np.testing.assert_allclose(in_fold.score(texts[91:]), alone, atol=1e-4)


@pytest.mark.parametrize("corpus", [["the cat", "we saw"], ["", ""], ["a", "a"], ["", "the big dog"]])
def test_any_text_is_scored_and_explained_after_any_corpus(method, corpus):
    scorer = fitted(method, corpus, [0, 1])
    assert np.isfinite(scorer.score(ODD_TEXTS)).all()
    assert scorer.score([]).shape == (0, 2, 1)
    for text in ODD_TEXTS:
        parts = scorer.explain(text, 0, 1)
        assert parts.shape == (len(text), 1)
        assert np.isfinite(parts).all()


def test_a_text_without_features_favours_nobody(texts, authors, toy_tagger):
    for method in (Scap(), Delta(), Delta(distance="burrows"), Pos(tagger=toy_tagger)):
        assert not fitted(method, texts, authors).score(["", "你好"]).any()


def margin_and_parts(scorer, text):
    scores = scorer.score([text])[0, :, 0]
    return scores[0] - scores[1], scorer.explain(text, 0, 1)[:, 0]


@pytest.mark.parametrize("plain_sum", [Scap(), NaiveBayes(shortest=2)])
def test_the_parts_of_an_ngram_sum_add_up_to_the_margin(plain_sum, texts, authors):
    margin, parts = margin_and_parts(
        fitted(plain_sum, texts, authors), "the big cat @bob saw the big cat 12."
    )
    assert margin > 0
    assert parts.sum() == pytest.approx(margin, abs=1e-4)


def test_what_burrows_delta_leaves_unexplained_is_the_same_for_every_text(texts, authors):
    scorer = fitted(Delta(distance="burrows"), texts, authors)
    remainders = [margin - parts.sum() for margin, parts in (margin_and_parts(scorer, t) for t in texts[:5])]
    assert np.ptp(remainders) < 1e-4


def test_the_parts_of_an_unstandardised_correlation_add_up_to_the_margin(texts, authors, toy_tagger):
    scorer = fitted(Pos(tagger=toy_tagger, reading="paper"), texts, authors)
    margin, parts = margin_and_parts(scorer, " ".join(texts[:5]))
    assert parts.sum() == pytest.approx(margin, abs=1e-4)


def test_evidence_lies_on_each_authors_own_habit(method, texts, authors):
    first, second = "the big red cat found a tree.", "they never liked we."
    parts = fitted(method, texts, authors).explain(f"@a_very_long_mention_indeed {first} {second}", 0, 1)[
        :, 0
    ]
    assert parts[28 : 28 + len(first)].sum() > parts[-len(second) :].sum()


@pytest.mark.parametrize("profiled", [Scap(), NaiveBayes()])
def test_writing_more_wins_no_texts(profiled):
    rng = np.random.default_rng(0)
    words = rng.zipf(1.2, (2600, 15)) % 17576
    texts = [" ".join(np.base_repr(word + 46656, 36)[::-1].lower() + "x" for word in row) for row in words]
    scores = fitted(profiled, texts[:2200], [0] * 2000 + [1] * 200).score(texts[2200:])
    assert 0.25 < scores[:, :, 0].argmax(axis=1).mean() < 0.75


def test_scap_counts_the_ngrams_shared_with_each_profile():
    scores = fitted(Scap(length=1, profile_size=2), ["aaabbc", "cccddb"], [0, 1]).score(["aabbc"])[0, :, 0]
    assert (scores[0] - scores[1]) * np.sqrt(7 + 10) == pytest.approx(2 - 1)


def test_naive_bayes_equals_scikit_learns(texts, authors):
    marked = [START + text + END for text in texts]
    counter = CountVectorizer(analyzer="char", ngram_range=(1, 4), lowercase=False)
    model = MultinomialNB(alpha=0.1, fit_prior=False).fit(counter.fit_transform(marked[:90]), authors[TRAIN])
    expected = centred(model.predict_joint_log_proba(counter.transform(marked[90:])))
    expected /= np.sqrt([[len(text) + 10] for text in marked[90:]])
    scores = fitted(NaiveBayes(), texts[:90], authors[TRAIN]).score(texts[90:])
    np.testing.assert_allclose(scores[:, :, 0], expected, atol=0.3)  # The table keeps two to three digits.


@pytest.mark.parametrize("distance", ["cosine", "burrows"])
def test_delta_equals_its_textbook_formula(distance, texts, authors):
    counts = pd.DataFrame([Counter(text.replace(".", " .").split()) for text in texts]).fillna(0)
    shares, pooled = (
        table.div(table.sum(axis=1), axis=0) for table in (counts, counts.groupby(authors).sum())
    )
    own, profiles = ((table - pooled.mean()) / shares.std(ddof=0) for table in (shares, pooled))
    root = np.sqrt(counts.shape[1])
    expected = {
        "cosine": (1 - cdist(own, profiles, "cosine")) * root,
        "burrows": -centred(cdist(own, profiles, "cityblock")) / root,
    }
    scores = fitted(Delta(distance=distance), texts, authors).score(texts)
    np.testing.assert_allclose(scores[:, :, 0], expected[distance], atol=1e-4)


def test_the_papers_variant_is_pearsons_correlation_over_the_authors_signature(texts, authors, toy_tagger):
    method = Pos(tagger=toy_tagger, reading="paper")
    tagged = method.prepare(texts)
    found = PosSignatures.of(tagged, join_texts(tagged, np.arange(120), authors), method)
    axes = found.signatures & ~found.signatures.all(axis=0)
    expected = [np.corrcoef(found.shares[0, own], found.shares[at, own])[0, 1] for at, own in enumerate(axes)]
    scores = fitted(method, texts, authors).score([" ".join(texts[::3])])[0, :, 0]
    np.testing.assert_allclose(scores / scores[0], expected, atol=1e-4)


@pytest.mark.parametrize(
    ("kind", "wrong"),
    [
        (Scap, {"length": 0}),
        (Scap, {"profile_size": 0}),
        (NaiveBayes, {"shortest": 5}),
        (NaiveBayes, {"smoothing": 0}),
        (Delta, {"distance": "euclid"}),
        (Delta, {"word_count": 0}),
        (Pos, {"reading": "other"}),
        (Pos, {"gap": 9}),
    ],
)
def test_settings_out_of_range_are_refused(kind, wrong):
    with pytest.raises(SettingError, match="Choose"):
        kind(**wrong)
