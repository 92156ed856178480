"""How jobs end."""

import pytest

from authorship.errors import StorageError
from authorship.workspace import tasks, worker
from authorship.workspace.jobs import Job
from authorship.workspace.memory import Work


def run_here(workspace, monkeypatch, task):
    monkeypatch.setattr(tasks, "trial", task, raising=False)
    monkeypatch.setattr(worker.logging.getLogger("authorship"), "handlers", [])
    id = workspace.jobs.add("trial")
    worker.run(str(workspace.folder), id)
    return Job.get(workspace, id).status()


@pytest.mark.parametrize(
    ("error", "words"), [(KeyError("x"), "KeyError: 'x'"), (MemoryError(), "ran out of memory")]
)
def test_a_failure_names_its_step_and_its_cause(workspace, monkeypatch, error, words):
    def task(workspace, progress):
        progress(0.5, "Counting")
        raise error

    for status in (
        run_here(workspace, monkeypatch, task),
        Work(lambda progress: task(None, progress)).wait(),
    ):
        assert status.state == "failed"
        assert "“Counting”" in status.step and words in status.step
        assert ("memory" in status.step) == isinstance(error, MemoryError)


def test_a_saved_model_is_reported_although_no_status_can_be_written(workspace, monkeypatch, sample_model):
    def refuse(path, value):
        raise StorageError("The file is in use.")

    monkeypatch.setattr(worker, "write_json", refuse)
    monkeypatch.setattr(worker, "_LAST_TRIES", 2)
    status = run_here(workspace, monkeypatch, lambda own, progress: own.add_model(sample_model, "model"))
    assert (status.state, status.result) == ("done", workspace.models.all()[0].id)
