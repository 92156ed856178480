"""Work in a process of its own, which outlives a refresh of the page and a restart of the app."""

import contextlib
import os
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import psutil

from authorship.workspace.shelf import Saved, read_json, write_json
from authorship.workspace.workspace import Workspace

_STARTING = threading.RLock()
"""Each browser tab has a thread. A job that is listed but has no process yet would look as if it had died."""


@dataclass(frozen=True)
class Status:
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    share: float = 0.0
    step: str = "Starting"
    """What the job is doing, or why it failed."""
    note: str = ""
    result: str = ""
    """The id of what it saved."""


@dataclass(frozen=True)
class Job:
    saved: Saved

    @classmethod
    def start(cls, workspace: Workspace, task: str, **arguments: Any) -> "Job":
        """Run the function `task` of `tasks.py`. Its arguments must be JSON.

        While a job of that task runs, this gives that job: a second would hide it from the pages.
        """
        with _STARTING:
            return cls.running(workspace, task) or cls._launch(workspace, task, arguments)

    @classmethod
    def _launch(cls, workspace: Workspace, task: str, arguments: dict[str, Any]) -> "Job":
        with workspace.jobs.adding(task, **arguments) as added:
            pass
        folder = workspace.jobs.folder / added.id
        # The app may run from a checkout that was never installed.
        places = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        with (folder / "log.txt").open("wb") as log:
            process = psutil.Popen(
                [sys.executable, "-P", "-m", "authorship.workspace.worker", str(workspace.folder), added.id],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(places)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        write_json(folder / "process.json", {"pid": process.pid})
        return cls(Saved(added.id, task, arguments, folder))

    @classmethod
    def latest(cls, workspace: Workspace, task: str) -> "Job | None":
        with _STARTING:
            return next((cls(saved) for saved in workspace.jobs.all() if saved.name == task), None)

    @classmethod
    def running(cls, workspace: Workspace, task: str) -> "Job | None":
        job = cls.latest(workspace, task)
        return job if job and job.status().state == "running" else None

    def status(self) -> Status:
        alive = self._process() is not None  # Asked first: a job that ends in between has written its result.
        status = Status(**read_json(self.saved.folder / "status.json") or {})
        if status.state != "running" or alive:
            return status
        if (self.saved.folder / "cancelled").exists():
            return Status("cancelled", step="Cancelled. Nothing saved was changed.")
        return Status(
            "failed",
            step="The work stopped before it was done, perhaps for lack of memory or because the computer "
            "was shut down. Nothing saved was changed. "
            f"Try again; details are in {self.saved.folder / 'log.txt'}.",
        )

    def cancel(self) -> None:
        (self.saved.folder / "cancelled").touch()
        if process := self._process():
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                for member in family:
                    member.kill()
                process.wait(timeout=5)

    def _process(self) -> Any:
        """The job's process, unless it has ended. Its number may since have gone to another program."""
        with contextlib.suppress(psutil.Error, TypeError):
            process = psutil.Process(read_json(self.saved.folder / "process.json")["pid"])
            if self.saved.id in process.cmdline():
                return process
        return None
