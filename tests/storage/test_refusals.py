"""Finished work survives a rename that Windows refuses, and a power cut."""

import itertools
import os
from pathlib import Path

import pytest

import authorship
from authorship.errors import StorageError
from authorship.storage.files import atomic
from authorship.workspace import bin
from authorship.workspace.workspace import Workspace


@pytest.fixture
def refuse(monkeypatch):
    """Refuse each rename some number of times."""
    monkeypatch.setattr("authorship.storage.files._PAUSES", (0,) * 5)

    def begin(times):
        tries, replace = {}, Path.replace

        def refusing(source, target):
            if next(tries.setdefault(source, itertools.count())) < times:
                raise PermissionError(13, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refusing)

    return begin


@pytest.mark.parametrize("times", [2, 100])
def test_a_finished_model_is_kept(sample_model, refuse, times):
    workspace = Workspace()
    refuse(times)
    id = workspace.add_model(sample_model, "Model")
    assert workspace.model(id).fingerprint == sample_model.fingerprint
    assert not list(workspace.folder.rglob("*.partial"))


def test_the_bin_tries_again(sample_corpus, refuse):
    workspace = Workspace()
    id = workspace.add_corpus(sample_corpus, "Sample")
    refuse(2)
    bin.delete(workspace, "corpus", [id])
    bin.empty(workspace, [one.id for one in bin.contents(workspace)])
    assert not list(workspace.folder.rglob("*.parquet"))


def test_a_file_that_cannot_be_replaced_gets_a_neighbour(tmp_path, sample_model, refuse):
    (tmp_path / "town.model").write_text("the old one")
    refuse(100)
    with pytest.raises(StorageError, match=r"The new one is town \(2\)\.model"):
        sample_model.save(tmp_path / "town.model", overwrite=True)
    assert (tmp_path / "town.model").read_text() == "the old one"
    assert authorship.load(tmp_path / "town (2).model").fingerprint == sample_model.fingerprint


@pytest.fixture
def flushed(monkeypatch):
    files = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: files.append(os.fstat(descriptor).st_ino))
    return files


def test_a_file_is_on_the_disk_before_it_has_its_name(tmp_path, flushed, monkeypatch):
    replace = Path.replace
    monkeypatch.setattr(Path, "replace", lambda *paths: flushed.append("renamed") or replace(*paths))
    with atomic(tmp_path / "file") as scratch:
        scratch.write_text("whole")
    folder = [] if os.name == "nt" else [tmp_path.stat().st_ino]
    assert flushed == [(tmp_path / "file").stat().st_ino, "renamed", *folder]


def test_every_file_of_a_saved_corpus_is_on_the_disk(sample_corpus, flushed):
    workspace = Workspace()
    saved = workspace.corpora.get(workspace.add_corpus(sample_corpus, "Sample"))
    assert {path.stat().st_ino for path in saved.folder.iterdir()} <= set(flushed)
