"""Filling the caches of the corpus and the model in use, in a process that gives way to all other work.

A thread would slow the pages, since it shares the interpreter's lock with them.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from authorship.errors import AuthorshipError
from authorship.storage.files import clear_abandoned
from authorship.workspace import cache
from authorship.workspace.computations import AHEAD
from authorship.workspace.jobs import Job, module_command
from authorship.workspace.store import Saved, Store
from authorship.workspace.workspace import Workspace

SECONDS_A_STEP = 0.5
_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
_QUIET_STEPS = 4
"""A corpus that has just been saved is often trained on, or edited again, at once."""


class Builder:
    """Each `step` starts, leaves or stops the process. Stopping it loses only the computation in hand."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._quiet = workspace, 0
        self._process: subprocess.Popen[bytes] | None = None
        self._item = ""
        self._tried: set[str] = set()
        """What is still missing after one try cannot be built or written, and is left to the pages."""

    @property
    def running(self) -> bool:
        return self._process is not None

    def step(self) -> None:
        if self._process and self._process.poll() is not None:
            self._tried.add(self._item)
            self.stop()
        wanted = {
            saved.id: (kind, saved)
            for kind, saved in in_use(self._workspace).items()
            if not is_filled(kind, saved)
        }
        waiting = [id for id in wanted if id not in self._tried]
        self._quiet = self._quiet + 1 if waiting and not self._others_work() else 0
        if self._process and (not self._quiet or self._item not in wanted):
            self.stop()
        if not self._process and self._quiet >= _QUIET_STEPS:
            self._start(*wanted[waiting[0]])

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with process:
                process.kill()
            clear_abandoned(self._workspace.folder, depth=2)

    def _others_work(self) -> bool:
        workspace = self._workspace
        return cache.is_building() or any(Job(workspace, saved).alive for saved in workspace.jobs.all())

    def _start(self, kind: str, saved: Saved) -> None:
        command, environment = module_command("authorship.workspace.cache_builder", kind, str(saved.folder))
        quiet = subprocess.DEVNULL  # Whatever goes wrong there goes wrong again on the page, which says so.
        self._item = saved.id
        self._process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
        )
        with suppress(psutil.Error):
            psutil.Process(self._process.pid).nice(_PRIORITY)


def in_use(workspace: Workspace) -> dict[str, Saved]:
    """The model and the corpus that were last saved or chosen."""
    last = workspace.last_address
    return {kind: saved for kind in AHEAD if (saved := workspace.stores[kind].get(last.get(kind)))}


def is_filled(kind: str, saved: Saved) -> bool:
    return all(computation.is_kept(saved) for computation in AHEAD[kind])


def fill(kind: str, saved: Saved) -> None:
    for computation in AHEAD[kind]:
        if not computation.is_kept(saved):
            with suppress(AuthorshipError):  # One author has no portrait, yet has an overview.
                computation.of(saved)


def _end_with_the_app() -> None:
    """The pipe closes however the app ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_app, daemon=True).start()
    place = Path(sys.argv[2])
    fill(sys.argv[1], Store(place.parent).needed(place.name, sys.argv[1]))
