import errno
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import psutil
import pytest

from authorship.errors import StorageError
from authorship.workspace.jobs import Job
from authorship.workspace.store import read_json
from authorship.workspace.workspace import Workspace


def finished(job):
    deadline = time.monotonic() + 240
    while (status := job.status()).state == "running" and time.monotonic() < deadline:
        time.sleep(0.05)
    return status


def start_training(workspace, corpus):
    return Job.start(workspace, "train", corpus=corpus, name="model", method="naive-bayes", settings={})


def test_a_corpus_and_a_model_survive_a_restart(sample_corpus, sample_model):
    Workspace().add_corpus(sample_corpus, "../<b>name")
    Workspace().add_model(sample_model, "model")
    workspace = Workspace()
    corpus = workspace.corpus(workspace.last_corpus.id)
    pd.testing.assert_frame_equal(corpus.messages, sample_corpus.messages)
    assert (corpus.sources, corpus.rows_in) == (sample_corpus.sources, sample_corpus.rows_in)
    assert workspace.last_corpus.name == "../<b>name"
    assert workspace.model(workspace.last_model.id).fingerprint == sample_model.fingerprint


def test_a_damaged_corpus_harms_no_other(sample_corpus):
    workspace = Workspace()
    good, bad = (workspace.add_corpus(sample_corpus, name) for name in ("good", "bad"))
    for path in workspace.corpora.get(bad).folder.iterdir():
        path.write_bytes(b"\xff")
    with pytest.raises(StorageError, match="damaged"):
        workspace.corpus(bad)
    workspace.corpora.erase(bad)
    assert workspace.last_corpus is None
    assert len(workspace.corpus(good)) == len(sample_corpus)


def test_a_corpus_that_another_program_holds_is_not_called_damaged(sample_corpus, monkeypatch):
    def refuse(path):
        raise PermissionError(errno.EACCES, "Permission denied")

    workspace = Workspace()
    id = workspace.add_corpus(sample_corpus, "Sample")
    monkeypatch.setattr(pd, "read_parquet", refuse)
    with pytest.raises(StorageError, match="close the file in other programs"):
        workspace.corpus(id)


def test_no_flipped_bit_of_a_corpus_loads_silently(sample_corpus):
    workspace, chance = Workspace(), random.Random(0)
    id = workspace.add_corpus(sample_corpus, "")
    files = sorted(workspace.corpora.get(id).folder.iterdir())
    for path in files * 50:
        whole = path.read_bytes()
        flipped = bytearray(whole)
        flipped[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        path.write_bytes(flipped)
        with pytest.raises(StorageError, match="damaged"):
            workspace.corpus(id)
        path.write_bytes(whole)


def test_an_upload_stays_in_its_folder():
    workspace = Workspace()
    places = workspace.add_upload([("../../a.csv", b"1"), ("C:\\x\\a.csv", b"2"), ("..", b"3")])
    paths = [workspace.uploads.folder / place for place in places]
    assert [path.read_bytes() for path in paths] == [b"1", b"2", b"3"]
    assert all(path.resolve().is_relative_to(workspace.uploads.folder.resolve()) for path in paths)


def test_a_newer_workspace_is_left_alone(workspace_folder):
    (Workspace().folder / "workspace.json").write_text('{"format": 99}')
    with pytest.raises(StorageError, match="newer release"):
        Workspace()
    assert read_json(workspace_folder / "workspace.json") == {"format": 99}


def test_failed_cancelled_and_killed_runs_then_a_good_one_lose_nothing(sample_corpus, sample_model):
    workspace = Workspace()
    earlier = workspace.add_model(sample_model, "earlier")
    whole = workspace.add_corpus(sample_corpus, "whole")
    lonely = sample_corpus.without(sample_corpus.messages["author"] != "nanna_quibble", "excluded")

    status = finished(start_training(workspace, workspace.add_corpus(lonely, "one author")))
    assert status.state == "failed"
    assert "only one author" in status.step

    job = start_training(workspace, whole)
    job.cancel()
    assert Job.latest(workspace, "train").status().state == "cancelled"

    job = start_training(workspace, whole)
    psutil.Process(read_json(job.saved.folder / "process.json")["pid"]).kill()
    assert finished(job).state == "failed"
    assert "memory" not in job.status().step
    assert [saved.id for saved in workspace.models.all()] == [earlier]

    status = finished(start_training(workspace, whole))
    assert [saved.id for saved in workspace.models.all()] == [status.result, earlier]
    assert workspace.model(workspace.last_model.id).card.method == "naive-bayes"


def test_tabs_that_start_at_once_share_one_job(sample_corpus):
    workspace = Workspace()
    corpus = workspace.add_corpus(sample_corpus, "whole")
    with ThreadPoolExecutor(4) as tabs:
        jobs = list(tabs.map(lambda _: start_training(workspace, corpus), range(4)))
    for job in jobs:
        job.cancel()
    assert (
        {job.saved.id for job in jobs} == {saved.id for saved in workspace.jobs.all()} == {jobs[0].saved.id}
    )
