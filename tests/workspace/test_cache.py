import shutil
import subprocess
import sys
import threading
import time
from dataclasses import replace

import numpy as np
import pandas as pd
import psutil
import pytest

from authorship.attribution import evidence
from authorship.charts.portrait import portrait_page
from authorship.errors import StorageError
from authorship.storage import bundle
from authorship.storage.objects import OBJECTS
from authorship.workspace import bin, cache, cache_builder, computations
from authorship.workspace.jobs import FILL_CACHE, Job
from authorship.workspace.workspace import read_corpus


@pytest.fixture
def saved(workspace, sample_corpus):
    return workspace.corpora.get(workspace.add_corpus(sample_corpus, "Sample"))


@pytest.fixture
def builds():
    return []


@pytest.fixture
def computation(builds):
    def work(saved, progress):
        builds.append(saved.id)
        return read_corpus(saved).messages["text"].tolist()

    return cache.Computation("texts", "Reading", work)


def files_of(saved):
    return list((saved.folder / cache.FOLDER).iterdir())


def assert_same(found, wanted):
    assert type(found) is type(wanted)
    if isinstance(wanted, pd.DataFrame):
        pd.testing.assert_frame_equal(found, wanted, check_exact=True)
    elif isinstance(wanted, np.ndarray):
        np.testing.assert_array_equal(found, wanted, strict=True)
        assert found.flags.writeable  # Or each kernel would be compiled once more.
    elif isinstance(wanted, list | tuple):
        for pair in zip(found, wanted, strict=True):
            assert_same(*pair)
    elif isinstance(wanted, dict):
        assert_same(list(found.items()), list(wanted.items()))
    elif isinstance(wanted, pd.Index):
        pd.testing.assert_index_equal(found, wanted)
    elif type(wanted).__module__.startswith("authorship."):
        left_out = vars(wanted).keys() - vars(found).keys()
        assert all(vars(wanted)[name].quickly_rebuilt for name in left_out)
        assert_same(vars(found), {name: vars(wanted)[name] for name in vars(found)})
    else:
        assert found == wanted or (found != found and wanted != wanted)


def test_a_cache_keeps_types_and_values(tmp_path):
    times = pd.to_datetime(["2020-01-02", None], utc=True).as_unit("s")
    table = pd.DataFrame({"time": times, "any": [("a", 1), None], "text": ["é\0", None]}, index=[7, 3])
    arrays = np.arange(6).reshape(2, 3).T, np.zeros((0, 2), np.float32), np.float32(0.1)
    value = [
        table,
        table.head(0),
        pd.concat([table, table]),
        arrays,
        ["list", True, []],
        {1: (None, float("nan") > 0)},
        2**70,
    ]
    bundle.save(tmp_path / "value", OBJECTS, value)
    assert_same(bundle.load(tmp_path / "value", OBJECTS), value)


@pytest.mark.parametrize("value", [len, lambda: 0, threading.Event(), np.array([None])])
def test_a_cache_holds_no_code_and_no_foreign_object(tmp_path, value):
    with pytest.raises(TypeError):
        bundle.save(tmp_path / "value", OBJECTS, [value])


OF_A_CORPUS = [
    one
    for one in vars(computations).values()
    if isinstance(one, cache.Computation) and one not in computations.AHEAD["model"]
]


@pytest.mark.parametrize("kept", OF_A_CORPUS, ids=lambda one: one.name)
def test_each_computation_comes_back_as_it_was_built(saved, kept):
    built = kept.of(saved)
    assert_same(replace(kept, work=None).of(saved), built)


def test_what_comes_from_the_cache_can_be_used(saved):
    portraits, background = computations.PORTRAITS.of(saved), computations.BACKGROUND.of(saved)
    again = computations.PORTRAITS.of(saved)
    for beside in (None, "hal_brackwater"):
        assert portrait_page(again, again.opening, beside) == portrait_page(portraits, again.opening, beside)
    again = computations.BACKGROUND.of(saved)
    assert again.description == background.description
    assert again.testable.tolist() == background.testable.tolist() != []


def test_a_model_gives_the_same_evidence_from_its_cache(workspace, sample_model, sample_questions):
    saved = workspace.models.get(workspace.add_model(sample_model, "Model"))
    cache_builder.fill("model", saved)
    written = {path: path.stat().st_mtime_ns for path in files_of(saved)}
    model = computations.with_cache(workspace.model(saved.id), saved)
    texts = [*sample_questions["text"].head(5), sample_model.texts[0]]
    assert_same(model.attribute(texts), sample_model.attribute(texts))
    habits = evidence.habits(model.case(texts))
    assert len(habits)
    assert_same(habits, evidence.habits(sample_model.case(texts)))
    assert {path: path.stat().st_mtime_ns for path in files_of(saved)} == written
    assert model.fingerprint == sample_model.fingerprint

    shutil.rmtree(saved.folder / cache.FOLDER)
    model = computations.with_cache(workspace.model(saved.id), saved)
    model.attribute(texts)
    assert not model.rates.can_test(0)
    assert set(files_of(saved)) == set(written)


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-100]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"the", b"thy", 1)),
        lambda path: path.write_bytes(bytes(path.stat().st_size)),
        lambda path: path.write_bytes(path.read_bytes()[:-16] + b"\1" * 8 + path.read_bytes()[-8:]),
    ],
    ids=["deleted", "empty", "cut", "changed", "zeroed", "tail"],
)
def test_a_harmed_cache_is_built_again(saved, computation, builds, harm):
    texts = computation.of(saved)
    harm(*files_of(saved))
    assert computation.of(saved) == computation.of(saved) == texts
    assert len(builds) == 2


def test_other_code_replaces_the_cache(saved, computation, builds, monkeypatch):
    computation.of(saved)
    monkeypatch.setattr(cache, "_CODE", "a later release")
    computation.of(saved)
    assert (len(builds), len(files_of(saved))) == (2, 1)


def test_an_unwritable_cache_is_done_without(workspace, saved, computation, sample_corpus):
    (saved.folder / cache.FOLDER).touch()
    assert computation.of(saved) == sample_corpus.messages["text"].tolist()
    assert list(workspace.corpora.folder.iterdir()) == [saved.folder]


def test_a_cache_does_not_hide_damage_to_its_corpus(saved, computation):
    computation.of(saved)
    (saved.folder / "messages.parquet").write_bytes(b"damaged")
    with pytest.raises(StorageError, match="damaged"):
        computation.of(saved)


def test_a_cache_goes_to_the_bin_comes_back_and_is_erased(workspace, saved, computation, builds):
    computation.of(saved)
    bin.delete(workspace, "corpus", [saved.id])
    bin.restore(workspace, saved.id)
    computation.of(saved)
    assert len(builds) == 1
    bin.delete(workspace, "corpus", [saved.id])
    bin.empty(workspace, [one.id for one in bin.contents(workspace)])
    assert not list(workspace.folder.rglob("texts.*"))


def test_what_is_built_of_a_deleted_item_is_not_kept(workspace, saved):
    cache.Computation("late", "", lambda *_: bin.delete(workspace, "corpus", [saved.id])).of(saved)
    assert not list(workspace.corpora.folder.iterdir())


def test_two_threads_build_once(saved, computation, builds):
    threads = [threading.Thread(target=computation.of, args=[saved]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(builds) == 1


@pytest.fixture
def builder(workspace):
    made = cache_builder.Builder(workspace)
    yield made
    made.stop()


def runs_after_a_while(builder):
    for _ in range(10):
        builder.step()
    return builder.running


def starts(builder):
    """It gives way to other work, and a cancelled job or an earlier test's may not have ended yet."""
    deadline = time.monotonic() + 60
    while not runs_after_a_while(builder) and time.monotonic() < deadline:
        time.sleep(0.05)
    return builder.running


@pytest.mark.slow
def test_the_builder_fills_the_cache_and_ends(workspace, saved, builder, monkeypatch):
    monkeypatch.setattr(
        "authorship.workspace.jobs._LOWEST_PRIORITY", psutil.Process().nice()
    )  # Or other tests starve it.
    assert starts(builder)
    while builder.running:
        time.sleep(0.1)
        builder.step()
    assert cache_builder.is_filled("corpus", saved)
    assert not runs_after_a_while(builder)
    assert not workspace.jobs.all()


def test_a_job_whose_command_line_shows_late_is_not_taken_for_dead(workspace, saved, monkeypatch):
    cmdline, blanks = psutil.Process.cmdline, [[], []]
    monkeypatch.setattr(psutil.Process, "cmdline", lambda one: blanks.pop() if blanks else cmdline(one))
    job = Job.start(workspace, "train", corpus=saved.id, name="Model", method="ensemble")
    alive = job.alive
    blanks.clear()
    job.cancel()
    assert alive


def test_the_builder_gives_way_to_a_job_a_page_and_a_deletion(workspace, saved, builder):
    before = set(psutil.Process().children())
    assert starts(builder)
    job = Job.start(workspace, "train", corpus=saved.id, name="Model", method="ensemble")
    assert not runs_after_a_while(builder)
    job.cancel()
    assert starts(builder)
    assert not cache.Computation("page", "", lambda *_: runs_after_a_while(builder)).of(saved)
    assert starts(builder)
    bin.delete(workspace, "corpus", [saved.id])
    assert not runs_after_a_while(builder)
    assert set(psutil.Process().children()) <= before


def test_the_bin_stops_the_builder_before_it_moves_the_folder(workspace, saved, builder):
    assert starts(builder)
    job = Job.latest(workspace, FILL_CACHE)
    bin.delete(workspace, "corpus", [saved.id])
    assert job.cancelled and not job.alive


def test_the_builder_ends_with_the_app(workspace, saved):
    with subprocess.Popen([sys.executable, "-c", ""]) as app:
        pass
    job = Job.launch(workspace, FILL_CACHE, kind="corpus", item=saved.id, app=app.pid)
    while job.alive:
        time.sleep(0.05)
    assert not cache_builder.is_filled("corpus", saved)
    assert (job.saved.folder / "log.txt").read_bytes() == b""
