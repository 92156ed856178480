"""A model file with sound checksums and a wrong index is refused. Compiled loops would crash on it."""

import re
import zipfile

import numpy as np
import pytest

import authorship
from authorship.errors import StorageError
from authorship.methods.delta import Delta
from authorship.methods.svm import Svm
from authorship.storage import bundle

INDEXES = re.compile(
    r"writers|scorer.*(?<!spellings)(?<!pairwise)\.(starts|entries|places|steps|partial)|.*vectors\.columns"
)
HARMS = (
    lambda array: np.full_like(array, np.iinfo(array.dtype).max),
    lambda array: np.full_like(array, np.array(-2).astype(array.dtype)),
    lambda array: array.astype(float),
)


@pytest.fixture(scope="module")
def known(sample_corpus):
    messages = sample_corpus.messages
    return messages[messages["author"].isin(sample_corpus.authors[:3])].groupby("author").head(20)


@pytest.fixture
def saved(known, tmp_path):
    def arrays_and_check(method):
        authorship.train(known, method).save(tmp_path / "sound.zip")
        authorship.load(tmp_path / "sound.zip")
        with zipfile.ZipFile(tmp_path / "sound.zip") as archive:
            contents = bundle.read(archive)

        def refused_with(name, array):
            members = {key: [content] for key, content in contents.items()} | bundle.members_of({name: array})
            bundle.write(tmp_path / "wrong.zip", members)
            with pytest.raises(StorageError, match="damaged"):
                authorship.load(tmp_path / "wrong.zip")

        return bundle.arrays_in(contents), refused_with

    return arrays_and_check


@pytest.mark.parametrize("method", ["ensemble", "scap", Svm(cost=0.1), Svm(cost=0.1, solver="libsvm")])
def test_an_index_out_of_range(saved, method):
    arrays, refused_with = saved(method)
    indexes = [name for name in arrays if INDEXES.fullmatch(name) and arrays[name].size]
    assert len(indexes) >= 3
    for name in indexes:
        for harm in HARMS:
            refused_with(name, harm(arrays[name]))


@pytest.mark.parametrize(
    ("method", "name"),
    [
        ("ensemble", "scorer.members.0.columns.0.weights"),
        ("ensemble", "scorer.members.0.weights.bias"),
        ("scap", "scorer.offsets"),
        (Svm(cost=0.1), "scorer.features.patterns.vocabulary.common"),
        (Delta(distance="burrows"), "scorer.burrows.profiles"),
    ],
)
def test_an_array_that_is_shorter_than_its_indexes_reach(saved, method, name):
    arrays, refused_with = saved(method)
    refused_with(name, arrays[name][..., :1])
