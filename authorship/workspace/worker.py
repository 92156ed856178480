"""The process that runs one job: `python -m authorship.workspace.worker WORKSPACE JOB`."""

import contextlib
import faulthandler
import logging
import sys
import threading
import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from authorship.errors import StorageError
from authorship.workspace import tasks
from authorship.workspace.status import Status, done, failure
from authorship.workspace.store import write_json
from authorship.workspace.workspace import Workspace


class _Reporter(logging.Handler):
    """Writes progress, and what the package logs, where the page reads it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path, self.status, self._written = path, Status(), 0.0
        self._writing = threading.Lock()

    def update(self, **changes: Any) -> None:
        with self._writing, contextlib.suppress(StorageError):  # The work matters more than the news of it.
            self.status, self._written = replace(self.status, **changes), time.monotonic()
            write_json(self._path, asdict(self.status), durable=False)

    def progress(self, share: float, step: str) -> None:
        if step != self.status.step or time.monotonic() > self._written + 0.2:
            self.update(share=float(share), step=step)

    def emit(self, record: logging.LogRecord) -> None:
        self.update(note=record.getMessage())


def run(folder: str, id: str) -> None:
    workspace = Workspace(folder, job=id)
    job = workspace.jobs.needed(id, "job")
    reporter = _Reporter(job.folder / "status.json")
    logging.getLogger("authorship").addHandler(reporter)
    try:
        last = done(getattr(tasks, job.name)(workspace, reporter.progress, **job.details))
    except Exception as error:
        last = failure(error, reporter.status.step)
    reporter.update(**asdict(last))


if __name__ == "__main__":
    faulthandler.enable()  # So that the log says where compiled code crashed.
    run(sys.argv[1], sys.argv[2])
