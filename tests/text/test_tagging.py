import shutil

import pytest

from authorship.errors import MissingToolError, SettingError
from authorship.text import tagging
from authorship.text.tag_cache import CACHE_VARIABLE, cache_path
from authorship.text.tag_names import plain_words
from authorship.text.tagging import tag


def read(text, tagger):
    found = tag([text], tagger)
    spans = zip(found.begins, found.ends, found.tags, strict=True)
    return [(text[begin:end], found.names[number]) for begin, end, number in spans]


def test_the_english_tagger_gives_the_papers_tags(english_tagger):
    found = tag(["I think it was a success. Maybe not."], english_tagger)
    assert " ".join(found.names[number] for number in found.tags) == "PRP VBP PRP VBD DT NN RB RB"
    assert found.sentences.tolist() == [0, 6, 8]


def test_every_english_tag_has_plain_words(english_tagger):
    labels = tagging._pipeline(english_tagger, "").get_pipe("tagger").labels
    assert [name for name in labels if plain_words([name]) == name] == []


def test_spans_point_into_the_original_text_and_skip_links_mentions_and_punctuation(toy_tagger):
    text = "@somebody 😀 the\r\ncat, http://example.org/the \ud800 saw " + "!" * 50_000 + " a dog"
    assert read(text, toy_tagger) == [
        ("the", "DT"),
        ("cat", "NN"),
        ("saw", "VBD"),
        ("a", "DT"),
        ("dog", "NN"),
    ]


def test_texts_without_words_keep_their_place(toy_tagger):
    assert tag(["", "the cat. a dog.", "?!", "we saw"], toy_tagger).starts.tolist() == [0, 0, 2, 2, 3]
    assert len(tag([], toy_tagger)) == 0


def test_a_text_that_is_tagged_in_pieces_loses_no_word(toy_tagger):
    assert read("the house. " * 7000, toy_tagger) == [("the", "DT"), ("house", "NN")] * 7000


def test_cached_texts_need_no_pipeline_and_are_not_stored(toy_tagger, monkeypatch):
    first = read("the quagga saw a cat", toy_tagger)
    monkeypatch.delattr(tagging, "_pipeline")
    assert read("the quagga saw a cat", toy_tagger) == first
    assert b"quagga" not in cache_path().read_bytes()


def test_a_changed_pipeline_does_not_get_the_old_tags(toy_tagger, tmp_path):
    import spacy

    folder = shutil.copytree(toy_tagger, tmp_path / "tagger")
    assert read("cat", str(folder)) == [("cat", "NN")]
    pipeline = spacy.load(folder)
    pipeline.get_pipe("attribute_ruler").add([[{"LOWER": "cat"}]], {"TAG": "NNP"})
    pipeline.to_disk(folder)
    assert read("cat", str(folder)) == [("cat", "NNP")]


def test_tagging_works_with_a_damaged_cache(toy_tagger, tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path))
    cache_path().write_text("not a database " * 100)
    assert read("a tree", toy_tagger) == [("a", "DT"), ("tree", "NN")]


def test_progress_rises_to_one(toy_tagger):
    shares = []
    tag(
        [f"the cat {number} " * 100 for number in range(40)],
        toy_tagger,
        lambda share, _: shares.append(share),
    )
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize("name", ["xx_core_none_sm", "numpy", "no/such/folder", "x" * 5000])
def test_a_missing_tagger_says_how_to_get_one(name):
    with pytest.raises(MissingToolError, match="authorship tagger"):
        tag(["hello"], name)


def test_a_pipeline_without_tags_or_a_broken_one_is_refused(tmp_path):
    import spacy

    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(SettingError, match="gives no part-of-speech tags"):
        tag(["hello"], str(tmp_path))
    (tmp_path / "config.cfg").write_text("nonsense")
    with pytest.raises(MissingToolError, match="cannot load"):
        tag(["hello"], str(tmp_path))
