"""Following a job, which saves something and runs in a process of its own."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from authorship.progress import Progress
from authorship.workspace.jobs import Job
from pages.shared import current, memory, progress_bar


def watch(task: str, title: str, **arguments: Any) -> bool:
    """Show the latest job with these arguments, if it is running or went wrong. True while it runs."""
    job = Job.latest(current.workspace(), task, **arguments)
    return job is not None and show(job, title)


def show(job: Job, title: str) -> bool:
    state, id = job.status().state, job.saved.id
    if state == "running":
        progress_bar.show(job, title, id)
    elif state != "done" and not job.dismissed and progress_bar.ending(job, title, "Dismiss", id):
        job.dismiss()
        st.rerun()
    return state == "running"


_Result = TypeVar("_Result")
cached = memory.cached


def result(title: str, key: Hashable, work: Callable[[Progress], _Result]) -> _Result:
    found: _Result = memory._watch(title, memory._memory(title, 2), key, work)
    return found
