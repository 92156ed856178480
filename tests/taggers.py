"""Fixtures for the tests that tag."""

import os
import random

import pandas as pd
import pytest

from authorship.errors import MissingToolError
from authorship.text.tag_cache import CACHE_VARIABLE
from authorship.text.tagging import DEFAULT_TAGGER, tagger_version

TOY_WORDS = {
    "DT": ["the", "a"],
    "NN": ["cat", "dog", "tree", "house"],
    "JJ": ["big", "red", "old"],
    "VBD": ["saw", "liked", "found"],
    "PRP": ["we", "they"],
    "RB": ["really", "never"],
    "IN": ["near", "under"],
}
TOY_STYLES = {
    "ann": ["DT JJ NN VBD DT NN", "DT JJ JJ NN VBD", "DT JJ NN VBD PRP"],
    "bob": ["PRP RB VBD DT NN", "RB PRP VBD", "PRP RB VBD PRP"],
    "<b>cy": ["IN DT NN PRP VBD", "PRP VBD IN DT NN IN DT NN", "NN IN NN VBD"],
}


@pytest.fixture(scope="session", autouse=True)
def temporary_tag_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(CACHE_VARIABLE, str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def english_tagger():
    try:
        tagger_version()
    except MissingToolError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return DEFAULT_TAGGER


@pytest.fixture(scope="session")
def toy_tagger(tmp_path_factory):
    """The folder of a spaCy pipeline that knows `TOY_WORDS`."""
    import spacy

    pipeline = spacy.blank("en")
    ruler = pipeline.add_pipe("attribute_ruler")
    for name, words in TOY_WORDS.items():
        ruler.add([[{"LOWER": {"IN": words}}]], {"TAG": name})
    folder = tmp_path_factory.mktemp("tagger")
    pipeline.to_disk(folder)
    return str(folder)


@pytest.fixture(scope="session")
def toy_messages():
    """Three authors who share their words and differ in how they build sentences."""
    rng = random.Random(0)

    def sentence(shapes):
        return " ".join(rng.choice(TOY_WORDS[name]) for name in rng.choice(shapes).split()) + "."

    rows = [
        (author, f"{sentence(shapes)} {sentence(shapes)}")
        for _ in range(40)
        for author, shapes in TOY_STYLES.items()
    ]
    return pd.DataFrame(rows, columns=["author", "text"]).assign(time=pd.NaT)
