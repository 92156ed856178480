"""Work in a process of its own, which outlives a refresh of the page and a restart of the app."""

import contextlib
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from authorship.storage.codecs import SchemaError, from_fields
from authorship.storage.files import clear_abandoned
from authorship.workspace.status import CANCELLED, Status, done, failed
from authorship.workspace.store import CHANGING, Saved, read_json, write_json
from authorship.workspace.workspace import Workspace

FILL_CACHE = "fill_cache"
"""The task that nobody waits for, and that may be cancelled at any time."""

_LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
_WINDOWS = os.name == "nt"
_NEW_PROCESS_GROUP, _BREAKAWAY_FROM_JOB, _NO_WINDOW = 0x200, 0x1000000, 0x8000000


@dataclass(frozen=True)
class Job:
    workspace: Workspace
    saved: Saved

    @classmethod
    def start(cls, workspace: Workspace, task: str, *, corpus: str, **arguments: Any) -> "Job":
        """Run the function `task` of `tasks.py`. Its arguments must be JSON.

        While a job of that task runs on that corpus, this gives that job, so a second click starts nothing.
        """
        with CHANGING:
            workspace.corpora.needed(corpus, "corpus")
            job = cls.latest(workspace, task, corpus=corpus)
            return job if job and job.running else cls.launch(workspace, task, corpus=corpus, **arguments)

    @classmethod
    def launch(cls, workspace: Workspace, task: str, **arguments: Any) -> "Job":
        """Run it whatever else is running. Hold `CHANGING` meanwhile."""
        saved = workspace.jobs.needed(workspace.jobs.add(task, **arguments), "job")
        command = [sys.executable, "-P", "-m", "authorship.workspace.worker", str(workspace.folder), saved.id]
        # The worker must find the package even in a checkout that is not installed.
        places = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(places)}
        with (saved.folder / "log.txt").open("wb") as log:
            process = _detached(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        # A process can have no command line in its first moment, and would then look as if it had ended.
        with contextlib.suppress(psutil.Error):
            while process.poll() is None and not process.cmdline():
                time.sleep(0.001)
        write_json(saved.folder / "process.json", {"pid": process.pid}, durable=False)
        return cls(workspace, saved)

    @classmethod
    def get(cls, workspace: Workspace, id: str | None) -> "Job | None":
        saved = workspace.jobs.get(id)
        return cls(workspace, saved) if saved else None

    @classmethod
    def latest(cls, workspace: Workspace, task: str, **arguments: Any) -> "Job | None":
        """The newest job of a task that was given these arguments, among others."""
        with CHANGING:  # A job that is listed but has no process yet would look as if it had died.
            for saved in workspace.jobs.all():
                if saved.name == task and saved.details | arguments == saved.details:
                    return cls(workspace, saved)
        return None

    @property
    def running(self) -> bool:
        return self.status().state == "running"

    @property
    def alive(self) -> bool:
        """Whether its process is there. This is quicker to learn than its status."""
        return self._process() is not None

    @property
    def dismissed(self) -> bool:
        return (self.saved.folder / "dismissed").exists()

    @property
    def cancelled(self) -> bool:
        return (self.saved.folder / "cancelled").exists()

    def status(self) -> Status:
        alive = self.alive  # Asked first: a job that ends in between has written its result.
        status = self._reported()
        if status.state == "done" or (status.state == "running" and alive):
            return status
        # What is in the stores counts for more than what the job lived to report.
        for store in self.workspace.stores.values():
            for saved in store.all() + store.bin.all():
                if saved.details.get("job") == self.saved.id:
                    return done(saved.id)
        if status.state == "failed":
            return status
        clear_abandoned(self.workspace.folder, depth=2)
        if self.cancelled:
            return CANCELLED
        return failed(status.step, f"its process ended without a word. See {self.saved.folder / 'log.txt'}.")

    def cancel(self) -> None:
        if process := self._process():
            self._mark("cancelled")
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                for member in family:
                    member.kill()
                psutil.wait_procs(family, timeout=5)  # On Windows their files stay open until then.

    def give_way(self) -> None:
        """Let it have only the time that no other program wants."""
        with contextlib.suppress(psutil.Error):
            if process := self._process():
                process.nice(_LOWEST_PRIORITY)

    def dismiss(self) -> None:
        """The user has read how it ended."""
        self._mark("dismissed")

    def _mark(self, name: str) -> None:
        with contextlib.suppress(FileNotFoundError):  # The job may have been erased meanwhile.
            (self.saved.folder / name).touch()

    def _reported(self) -> Status:
        try:
            return from_fields(Status, read_json(self.saved.folder / "status.json"))
        except SchemaError:
            return Status()

    def _process(self) -> Any:
        """The job's process, unless it has ended. Its number may since have gone to another program."""
        with contextlib.suppress(psutil.Error, KeyError, TypeError, ValueError):
            process = psutil.Process(read_json(self.saved.folder / "process.json")["pid"])
            if self.saved.id in process.cmdline():
                return process
        return None


def _detached(command: list[str], **options: Any) -> Any:
    """A process that neither Ctrl+C nor the closing of the app's terminal ends."""
    if not _WINDOWS:
        return psutil.Popen(command, start_new_session=True, **options)
    own_console = _NEW_PROCESS_GROUP | _NO_WINDOW
    try:
        return psutil.Popen(command, creationflags=own_console | _BREAKAWAY_FROM_JOB, **options)
    except PermissionError:  # Whatever started the app lets no process leave its job object.
        return psutil.Popen(command, creationflags=own_console, **options)
