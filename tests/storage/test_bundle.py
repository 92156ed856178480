import zipfile

import numpy as np
import pytest

from authorship.features.encoded import Encoded
from authorship.storage import bundle
from authorship.storage.objects import OBJECTS
from authorship.text.ngrams import number_ngrams


@pytest.fixture
def again(tmp_path):
    def value_and_size(value):
        bundle.save(tmp_path / "file", OBJECTS, value)
        with zipfile.ZipFile(tmp_path / "file") as archive:
            size = sum(info.file_size for info in archive.infolist() if info.filename.endswith(".npy"))
        return bundle.load(tmp_path / "file", OBJECTS), size

    return value_and_size


def test_every_array_comes_back_bit_for_bit(again):
    random, arrays = np.random.default_rng(0), [np.zeros((0, 3)), np.array(5), np.array(["a", "bc"])]
    for kind in ("i1", "i2", "i4", "i8", "u2", "u4", "u8", "f2", "f4", "f8", "M8[D]"):
        bits = np.iinfo(f"i{np.dtype(kind).itemsize}")
        for span in (0, 255, 256, 65_535, 65_536, 2**32, 2**64):
            for low in (bits.min, -3, 0, max(bits.max - span, 0)):
                numbers = random.integers(low, min(low + span, bits.max), 12, bits.dtype, endpoint=True)
                arrays += [one.view(kind) for one in (numbers, np.sort(numbers), numbers.reshape(3, 4).T)]
    arrays += [random.random(shape) < 0.5 for shape in (0, 1, 8, (3, 3))]
    for before, after in zip(arrays, again(arrays)[0], strict=True):
        assert (before.dtype, before.shape, before.tobytes()) == (after.dtype, after.shape, after.tobytes())


@pytest.mark.parametrize(
    ("array", "bytes_each"),
    [
        (np.arange(8000) % 200 - 1, 1),
        (np.arange(8000) * 200, 1),
        (np.zeros(8000), 1),
        (np.ones(8000, bool), 1 / 8),
    ],
)
def test_an_array_is_stored_once_and_narrowly(again, array, bytes_each):
    (first, second), size = again([array, array])
    assert first is second
    assert size < 8000 * bytes_each + 200


def test_a_cache_holds_an_object_once_and_no_table_that_is_quickly_rebuilt(again):
    symbols = Encoded.of(["a swan"]).characters
    lexicon, numbers = number_ngrams(symbols, 2)
    size = again(lexicon)[1]
    lexicon.find(symbols)
    (first, second), size_after_use = again([lexicon, lexicon])
    assert first is second
    assert size_after_use == size
    assert (first.find(symbols) == numbers).all()
