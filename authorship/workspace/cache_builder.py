"""Filling the caches of the corpus and the model in use, by a job that gives way to all other work.

A thread would slow the pages, since it shares the interpreter's lock with them.
"""

import os
from contextlib import suppress

from authorship.errors import AuthorshipError
from authorship.storage.files import clear_abandoned
from authorship.workspace import cache
from authorship.workspace.computations import AHEAD
from authorship.workspace.jobs import FILL_CACHE, Job
from authorship.workspace.store import CHANGING, Saved
from authorship.workspace.workspace import Workspace

SECONDS_A_STEP = 0.5
_QUIET_STEPS = 4
"""A corpus that has just been saved is often trained on, or edited again, at once."""


class Builder:
    """Each `step` starts, leaves or stops the job. Stopping it loses only the computation in hand."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._quiet = workspace, 0
        self._job: Job | None = None
        self._tried: set[str] = set()
        """What is still missing after one whole try cannot be built or written, and is left to the pages."""

    @property
    def running(self) -> bool:
        return self._job is not None

    def step(self) -> None:
        if self._job and not self._job.alive:
            self.stop()
        wanted = {
            saved.id: kind for kind, saved in in_use(self._workspace).items() if not is_filled(kind, saved)
        }
        if self._job and (self._job.saved.details["item"] not in wanted or self._others_work()):
            self.stop()
        waiting = [id for id in wanted if id not in self._tried]
        self._quiet = self._quiet + 1 if waiting and not self._job and not self._others_work() else 0
        if self._quiet >= _QUIET_STEPS:
            self._start(wanted[waiting[0]], waiting[0])

    def stop(self) -> None:
        if job := self._job:
            self._job = None
            job.cancel()
            if job.cancelled:
                self._tried.discard(job.saved.details["item"])
            self._workspace.jobs.erase(job.saved.id)
            clear_abandoned(self._workspace.folder, depth=2)

    def _others_work(self) -> bool:
        jobs = (Job(self._workspace, saved) for saved in self._workspace.jobs.all())
        return cache.is_building() or any(job != self._job and job.alive for job in jobs)

    def _start(self, kind: str, id: str) -> None:
        self._tried.add(id)
        with CHANGING:
            self._workspace.stores[kind].needed(id, kind)
            self._job = Job.launch(self._workspace, FILL_CACHE, kind=kind, item=id, app=os.getpid())
        self._job.give_way()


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
