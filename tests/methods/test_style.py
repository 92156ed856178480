import random
import re
import string

import numpy as np
import pytest

import authorship
from authorship.attribution import evidence, wording
from authorship.attribution.key_words import strongest_words
from authorship.features.function_words import function_words, stop_list
from authorship.text.distortion import Distortion
from authorship.text.streams import Streams

WORD = re.compile(r"(?:https?://|www\.|@)\S+|\w+(?:['’]\w+)*")


@pytest.fixture(scope="module")
def model(sample_corpus):
    return authorship.train(sample_corpus, "style")


@pytest.fixture(scope="module")
def texts(sample_questions):
    short = sample_questions["text"].tolist()
    return [*short, " ".join(short), "\n".join(short[::2])]


def swapped(text, seed):
    """Every content word replaced by an invented one with its case, and of any length."""
    draw = random.Random(seed)

    def invent(run):
        if run[0].isdigit():
            return "".join(draw.choices(string.digits, k=len(run[0])))
        if run[0].isupper():
            return "".join(draw.choices("QZJK", k=1 if len(run[0]) == 1 else draw.randint(2, 9)))
        return "".join(draw.choices("qzjkéñ", k=draw.randint(1, 12)))

    def swap(word):
        kept = word[0].lower() in stop_list("en") or re.match(r"@|http|www\.", word[0])
        return word[0] if kept else re.sub(r"[a-z]+|[A-Z]+|[0-9]+", invent, word[0])

    return WORD.sub(swap, text)


@pytest.mark.parametrize("seed", range(8))
def test_swapping_content_words_changes_no_score(model, texts, seed):
    others = [swapped(text, seed) for text in texts]
    assert sum(map(str.__ne__, texts, others)) > 0.9 * len(texts)
    np.testing.assert_array_equal(model.scorer.score(others), model.scorer.score(texts))


@pytest.mark.parametrize("seed", range(3))
def test_swapping_content_words_changes_no_chance(model, texts, seed):
    before, after = model.attribute(texts), model.attribute([swapped(text, seed) for text in texts])
    # Invented words can look like another language, which is refused.
    judged = before["probability"].notna() & after["probability"].notna()
    assert judged.mean() > 0.5
    assert judged.iloc[-2:].all()
    columns = ["candidate", "probability"]
    assert after[judged][columns].equals(before[judged][columns])


def test_the_default_method_does_follow_the_content_words(sample_model, texts):
    others = [swapped(text, 0) for text in texts]
    assert np.abs(sample_model.scorer.score(others) - sample_model.scorer.score(texts)).max() > 1


def test_function_words_case_spacing_and_signs_are_seen(model):
    texts = ["we saw the dog", "we saw a dog", "we saw the Dog", "we saw  the dog", "we saw the dog 🙂"]
    scores = model.scorer.score(texts)
    assert len(np.unique(scores.reshape(len(texts), -1), axis=0)) == len(texts)


def test_it_still_finds_most_writers(model):
    assert model.card.accuracy.value > 0.5


@pytest.mark.parametrize(
    ("text", "distorted"),
    [
        (
            "El perro de mi hermana no quiere comer, pero ladra mucho",
            "El x de mi x no quiere x, pero x mucho",
        ),
        ("我们的熊猫在竹林里，但是它不吃饭", "我x的x在x，但是它不x"),
    ],
)
def test_function_words_follow_the_language(text, distorted):
    found = Distortion(function_words([text] * 5)).apply([text])[0]
    assert re.sub("[们里]", "x", found).replace("xx", "x") == distorted


def test_the_commonest_word_of_a_corpus_is_masked_all_the_same():
    texts = ["Football is what we talk about, and football is all that we love"] * 50
    assert "ootball" not in Distortion(function_words(texts)).apply(texts)[0]


def test_it_masks_the_words_that_the_style_opinion_masks(texts):
    kept = function_words(texts)
    plain = [text for text in texts if not re.search(r"[@\d]|http", text)]
    skeletons = [Streams(one, kept).skeleton.values for one in (plain, Distortion(kept).apply(plain))]
    np.testing.assert_array_equal(*skeletons)


@pytest.mark.parametrize(
    "text", ["", " ", "🙂", "@ada", "a\r\nb \ufdd0 \ud83d", "İstanbul e\u0301 http://a.org"]
)
def test_offsets_cover_any_text(model, text):
    distorted, offsets = model.scorer.distortion.with_offsets(text)
    assert (len(offsets), offsets[0], offsets[-1]) == (len(distorted) + 1, 0, len(text))
    assert model.scorer.explain(text, 0, 1).shape == (len(text), len(model.card.members))


def test_evidence_adds_up_and_names_no_content_word(model, texts):
    case = model.case(texts[:1])
    found = evidence.contrast(case)
    assert abs(found.remainder) < 0.5 * found.margin
    assert "by style alone" in wording.style_opinion(evidence.style_opinion(case), found.candidate)
    assert "comes first too" not in wording.style_opinion(evidence.style_opinion(case), found.candidate)
    shown = [texts[0][a:b] for spans in evidence.habits(case)["spans"] for a, b in spans]
    assert shown
    assert {word.lower() for word in re.findall(r"[\w'’]{2,}", " ".join(shown))} <= stop_list("en")


def test_a_lead_never_rests_on_a_word_that_is_masked(model):
    words = strongest_words(model, list(model.texts[::20]), model.writers[::20])
    assert any(words)
    # A digit is masked as 0, so zeros are seen as they are.
    assert {word.lower().lstrip("#") for word in words if word.strip("0")} <= stop_list("en")


def test_a_saved_model_answers_alike(model, texts, tmp_path):
    model.save(tmp_path / "model.zip")
    assert authorship.load(tmp_path / "model.zip").attribute(texts).equals(model.attribute(texts))
