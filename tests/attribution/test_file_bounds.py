"""A model file with sound checksums and a wrong array is refused. Compiled loops would crash on it."""

import re
import zipfile
from pathlib import Path

import numpy as np
import pytest

import authorship
from authorship.errors import StorageError
from authorship.methods.delta import Delta
from authorship.methods.pos import Pos
from authorship.methods.registry import METHODS
from authorship.methods.svm import Svm
from authorship.storage import bundle

STORED = Path(__file__).parents[1] / "stored"
INDEXES = re.compile(
    r"writers|scorer.*\.(starts|authors|steps|partial|vectors\.columns)|population\.cohorts"
    r"|out_of_fold\.(messages|posteriors\.candidates)"
)
OF_ANY_LENGTH = re.compile(r".*(\.scores|_words|\.partial|\.embeddings|encoder\.weights\.\d+)")
"""Nothing else depends on their lengths, so only the shape in `arrays.json` shows that they were cut."""
HARMS = (
    lambda array: np.full_like(array, np.iinfo(array.dtype).max),
    lambda array: np.full_like(array, np.array(-2).astype(array.dtype)),
    lambda array: array.astype(float),
)
VARIANTS = {
    "svm": Svm(cost=0.1),
    "libsvm": Svm(cost=0.1, solver="libsvm"),
    "burrows": Delta(distance="burrows"),
}


class Harmed:
    """A sound file, from which wrong ones are made."""

    def __init__(self, sound, wrong):
        with zipfile.ZipFile(sound) as archive:
            contents = bundle.read(archive)
        self.wrong, self.arrays = wrong, bundle.arrays_in(contents)
        self.members = {name: [content] for name, content in contents.items()}

    def opens(self, members):
        bundle.write(self.wrong, self.members | members)
        try:
            authorship.load(self.wrong)
        except StorageError as error:
            assert "is damaged" in str(error)
            return False
        return True

    def opens_with(self, name, array):
        """As if the array had been wrong when the file was written."""
        return self.opens(bundle.members_of(self.arrays | {name: array}))

    def opens_cut(self, name):
        """As if the member had been replaced afterwards."""
        with zipfile.ZipFile(self.wrong, "w") as archive:
            archive.writestr(name, self.members[name][0].tobytes())
        with np.load(self.wrong) as held, self.wrong.with_suffix(".npy").open("wb") as file:
            np.save(file, held[name][:-1])
        return self.opens({name: [self.wrong.with_suffix(".npy").read_bytes()]})


@pytest.fixture(scope="module")
def known(sample_corpus):
    messages = sample_corpus.messages
    return messages[messages["author"].isin(sample_corpus.authors[:3])].groupby("author").head(20)


@pytest.fixture
def harmed(request, known, tmp_path):
    name = request.param
    if name == "deep":  # Its upgrade needs no torch.
        model = authorship.load(STORED / "format-2" / "deep.model")
    elif name == "pos":
        method = Pos(tagger=request.getfixturevalue("toy_tagger"))
        model = authorship.train(request.getfixturevalue("toy_messages"), method)
    else:
        model = authorship.train(known, VARIANTS.get(name, name))
    model.save(tmp_path / "sound.zip")
    found = Harmed(tmp_path / "sound.zip", tmp_path / "wrong.zip")
    assert found.opens(bundle.members_of(found.arrays))
    return found


@pytest.mark.parametrize("harmed", METHODS | VARIANTS, indirect=True)
def test_each_shortened_array_gets_the_one_message(harmed):
    arrays = {name: array for name, array in harmed.arrays.items() if array.size}
    opened = [name for name, array in arrays.items() if harmed.opens_with(name, array[:-1])]
    assert len(arrays) > 40
    assert [name for name in opened if not OF_ANY_LENGTH.fullmatch(name)] == []
    assert [
        name for name in opened if f"{name}.npy" in harmed.members and harmed.opens_cut(f"{name}.npy")
    ] == []


@pytest.mark.parametrize("harmed", ["ensemble", "scap", "svm", "libsvm"], indirect=True)
def test_an_index_out_of_range(harmed):
    indexes = {name: array for name, array in harmed.arrays.items() if INDEXES.fullmatch(name) and array.size}
    assert len(indexes) >= 5
    assert not [name for name in indexes for harm in HARMS if harmed.opens_with(name, harm(indexes[name]))]


@pytest.mark.parametrize("name", ["writers.npy", "days.npy"])
def test_what_an_upgrade_reads_is_checked_too(name, tmp_path):
    assert not Harmed(STORED / "format-3" / "no-reference.model", tmp_path / "wrong.zip").opens_cut(name)
