"""The process that runs one job: `python -m authorship.workspace.worker WORKSPACE JOB`."""

import contextlib
import logging
import sys
import threading
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from authorship.errors import AuthorshipError, StorageError
from authorship.workspace import tasks
from authorship.workspace.jobs import Status
from authorship.workspace.shelf import write_json
from authorship.workspace.workspace import Workspace


class _Reporter(logging.Handler):
    """Writes progress, and what the package logs, where the page reads it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self._status, self._written = path, Status(), 0.0
        self._writing = threading.Lock()

    def update(self, **changes: Any) -> None:
        with self._writing:
            self._status, self._written = replace(self._status, **changes), time.monotonic()
            write_json(self._path, asdict(self._status))

    def progress(self, share: float, step: str) -> None:
        if step != self._status.step or time.monotonic() > self._written + 0.2:
            self._try_update(share=float(share), step=step)

    def emit(self, record: logging.LogRecord) -> None:
        self._try_update(note=record.getMessage())

    def _try_update(self, **changes: Any) -> None:
        """Windows refuses to replace a file while the page reads it; the next report gets through."""
        with contextlib.suppress(StorageError):
            self.update(**changes)


def run(workspace: Workspace, id: str) -> None:
    job = workspace.jobs.get(id)
    assert job is not None
    reporter = _Reporter(job.folder / "status.json")
    logging.getLogger("authorship").addHandler(reporter)
    try:
        result = getattr(tasks, job.name)(workspace, reporter.progress, **job.details)
    except AuthorshipError as error:
        reporter.update(state="failed", step=str(error), note="")
    else:
        reporter.update(state="done", share=1.0, step="Done", note="", result=result)


if __name__ == "__main__":
    run(Workspace(sys.argv[1]), sys.argv[2])
