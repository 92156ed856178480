"""Losses on a cluster. Each happens between two cells, on the caller's thread, so none is a race."""

import numpy as np
import pytest

from authorship.cluster import run_cells
from authorship.errors import ClusterError, MissingToolError, SettingError

distributed = pytest.importorskip("distributed")
dask = pytest.importorskip("dask")

COUNT = 12


@pytest.fixture
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as running:
        yield running


class Interrupted:
    """Cells of some size, with a mishap after the third."""

    def __init__(self, mishap):
        self.mishap = mishap

    def __len__(self):
        return COUNT

    def __iter__(self):
        for number in range(COUNT):
            if number == 3:
                self.mishap()
            yield np.full(1000, number)


def run(cluster, mishap):
    return run_cells(np.sum, Interrupted(mishap), scheduler=cluster.scheduler_address)


def lose(cluster, *workers):
    """Without the chance to hand on what they hold."""
    for worker in workers:
        cluster.sync(cluster.scheduler.remove_worker, cluster.workers[worker].address, stimulus_id="lost")


@pytest.mark.parametrize("worker", [0, 1])
def test_the_work_goes_on_without_a_lost_worker(cluster, worker):
    assert run(cluster, lambda: lose(cluster, worker)) == [1000 * number for number in range(COUNT)]
    assert len(cluster.scheduler.workers) == 1


def test_losing_every_worker_is_no_endless_wait(cluster, monkeypatch):
    def mishap():
        monkeypatch.setattr("authorship.cluster.WAIT_SECONDS", 0)
        lose(cluster, 0, 1)

    with pytest.raises(ClusterError, match="has no workers"):
        run(cluster, mishap)


@pytest.mark.slow
def test_a_lost_scheduler_gets_one_message(cluster, monkeypatch):
    monkeypatch.setattr("authorship.cluster.WAIT_SECONDS", 3)
    with pytest.raises(ClusterError, match=f"{cluster.scheduler_address} was lost"):
        run(cluster, lambda: cluster.sync(cluster.scheduler.close))
    with dask.config.set(
        {"distributed.comm.timeouts.connect": 0.1}
    ):  # Or it asks for its scheduler for 30 s.
        cluster.close()


def test_another_version_is_refused_before_any_cell_is_sent(cluster, monkeypatch):
    monkeypatch.setattr("authorship.version.__version__", "0.0.1")  # The one that the cluster looks up.
    with pytest.raises(MissingToolError, match=r"has version 0\.0\.1 of authorship-workbench"):
        run(cluster, pytest.fail)
    assert not cluster.scheduler.n_tasks


def test_so_is_a_worker_that_comes_with_one_later(cluster, monkeypatch):
    with pytest.raises(MissingToolError, match=r"A worker has version 0\.0\.1"):
        run(cluster, lambda: monkeypatch.setattr("authorship.cluster.__version__", "0.0.1"))


@pytest.mark.parametrize("error", [SettingError, TimeoutError])
def test_an_error_of_the_work_stays_what_it_is(cluster, error):
    def work(cell):
        raise error("its own")

    with pytest.raises(error, match="its own"):
        run_cells(work, [1], scheduler=cluster.scheduler_address)
