"""How jobs end."""

import pytest

from authorship.errors import StorageError
from authorship.workspace import tasks, worker
from authorship.workspace.jobs import Job
from authorship.workspace.work_cache import Work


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
    def refuse(path, value, durable):
        raise StorageError("The file is in use.")

    monkeypatch.setattr(worker, "write_json", refuse)
    status = run_here(workspace, monkeypatch, lambda own, progress: own.add_model(sample_model, "model"))
    assert (status.state, status.result) == ("done", workspace.models.all()[0].id)


@pytest.mark.parametrize("name", ["status.json", "process.json"])
@pytest.mark.parametrize("content", ["[1]", '{"other": 1}', '{"share": "half", "pid": -1}'])
def test_a_job_with_a_wrong_shaped_file_has_failed(workspace, name, content):
    job = Job.get(workspace, workspace.jobs.add("train"))
    (job.saved.folder / name).write_text(content)
    assert job.status().state == "failed"
