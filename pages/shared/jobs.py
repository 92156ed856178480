"""Long work: its progress, a way to cancel it, and how it ended."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from authorship.progress import Progress
from authorship.workspace.jobs import Job
from authorship.workspace.memory_job import MemoryJob
from pages.shared import current
from pages.shared.notices import notice
from pages.shared.text import verbatim

_Result = TypeVar("_Result")

_PATIENCE = 1.5
"""Seconds for which a page simply waits. It takes no click meanwhile."""


def watch(task: str, title: str, **arguments: Any) -> bool:
    """Show the latest job with these arguments, if it is running or went wrong. True while it runs."""
    job = Job.latest(current.workspace(), task, **arguments)
    return job is not None and show(job, title)


def show(job: Job, title: str) -> bool:
    status = job.status()
    if status.state == "running":
        _progress(job, title, job.saved.id)
    elif status.state != "done" and not job.dismissed and _ending(job, title, "Dismiss", job.saved.id):
        job.dismiss()
        st.rerun()
    return status.state == "running"


def result(title: str, key: Hashable, work: Callable[[Progress], _Result]) -> _Result:
    """What `work` gives, kept in memory for the last two keys of each title, for all tabs.

    Until it is there, the page ends here with the progress. `work` must not call Streamlit.
    """
    held = _in_memory(title)
    job: MemoryJob[_Result] = held.pop(key) if key in held else MemoryJob(work)
    held[key] = job
    for old in list(held)[:-2]:
        held.pop(old, None)
    if job.status().state == "running":
        with st.spinner(f"{title}…"):
            job.wait(_PATIENCE)
    state = job.status().state
    if state == "running":
        _progress(job, title, str(id(job)))
    elif state != "done" and _ending(job, title, "Start again", str(id(job))):
        held.pop(key, None)
        st.rerun()
    if state != "done":
        st.stop()
    return job.result


@st.cache_resource(show_spinner=False)
def _in_memory(title: str) -> dict[Hashable, MemoryJob[Any]]:
    return {}


@st.fragment(run_every=0.25)
def _progress(job: Job | MemoryJob[Any], title: str, id: str) -> None:
    status = job.wait(0.2) if isinstance(job, MemoryJob) else job.status()
    if status.state != "running":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap="xxsmall"):
            verbatim(f"{title}: {status.step}… {status.note}")
            st.progress(min(status.share, 1.0))
            st.caption("This goes on if you leave or refresh the page.")
        if st.button("Cancel", key=f"cancel-{id}"):
            job.cancel()
            st.rerun()


def _ending(job: Job | MemoryJob[Any], title: str, button: str, id: str) -> bool:
    status = job.status()
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(f"{title}: {status.step}", "error" if status.state == "failed" else "note")
        return st.button(button, key=f"ended-{id}")
