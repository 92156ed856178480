import hashlib
import json
import zipfile
from dataclasses import replace

import pandas as pd
import pytest

import authorship
from authorship.errors import StorageError


@pytest.fixture
def path(sample_model, tmp_path):
    sample_model.save(tmp_path / "sample.model")
    return tmp_path / "sample.model"


def test_a_saved_model_answers_alike(sample_model, sample_questions, path):
    loaded = authorship.load(path)
    pd.testing.assert_frame_equal(
        loaded.attribute(sample_questions), sample_model.attribute(sample_questions)
    )
    assert loaded.fingerprint == sample_model.fingerprint


def test_the_same_corpus_gives_the_same_file(sample_corpus, path):
    authorship.train(sample_corpus).save(path.with_name("again"))
    assert path.with_name("again").read_bytes() == path.read_bytes()


def test_the_rule_is_saved_and_nothing_is_replaced_unasked(sample_model, path):
    strict = sample_model.with_rule(authorship.Rule(threshold=0.97))
    with pytest.raises(StorageError, match="already exists"):
        strict.save(path)
    assert authorship.load(path).rule.threshold is None
    strict.save(path, overwrite=True)
    assert authorship.load(path).operating_point().threshold == 0.97


def test_a_failed_save_leaves_the_old_file(sample_model, path, monkeypatch):
    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(zipfile.ZipFile, "open", full_disk)
    with pytest.raises(StorageError, match="No space left"):
        sample_model.save(path, overwrite=True)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_damage_gets_one_message(path):
    whole = path.read_bytes()
    flipped = bytearray(whole)
    flipped[len(whole) // 2] ^= 1
    for content in (b"", b"author,text\n", whole[: len(whole) // 2], bytes(flipped)):
        path.write_bytes(content)
        with pytest.raises(StorageError, match="damaged"):
            authorship.load(path)


def test_a_fault_of_the_product_is_not_called_damage(path, monkeypatch):
    monkeypatch.setattr("authorship.decision.predictions.Predictions.__init__", lambda *_, **__: {}["a bug"])
    with pytest.raises(KeyError, match="a bug"):
        authorship.load(path)


def test_the_fingerprint_is_of_the_stored_bytes_without_the_choices(sample_model, path):
    with zipfile.ZipFile(path) as archive:
        names = sorted(set(archive.namelist()) - {"choices.json"})
        listing = "".join(f"{hashlib.sha256(archive.read(name)).hexdigest()}  {name}\n" for name in names)
    sample_model.with_rule(authorship.Rule(0.5)).with_remark("Fiction").save(path, overwrite=True)
    loaded = authorship.load(path)
    assert (loaded.fingerprint, loaded.card.remark) == (
        hashlib.sha256(listing.encode()).hexdigest(),
        "Fiction",
    )


def test_a_newer_format_is_named_as_such(tmp_path):
    with zipfile.ZipFile(tmp_path / "new.model", "w") as archive:
        archive.writestr("card.json", json.dumps({"format": 99}))
    with pytest.raises(StorageError, match="newer release"):
        authorship.load(tmp_path / "new.model")


def test_an_unknown_method_is_named_and_not_called_damage(sample_model, tmp_path):
    card = replace(sample_model.card, method="length")
    replace(sample_model, card=card, scorer=sample_model.whitening).save(tmp_path / "own.model")
    with pytest.raises(StorageError, match="the method 'length'"):
        authorship.load(tmp_path / "own.model")
