"""Long work: its progress, a way to cancel it, and how it ended."""

import threading
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from authorship.progress import Progress
from authorship.workspace.cache import Entry
from authorship.workspace.jobs import Job
from authorship.workspace.memory_job import MemoryJob
from pages.shared import current
from pages.shared.notices import notice
from pages.shared.text import verbatim

_Result = TypeVar("_Result")

_PATIENCE = 1.5
"""Seconds for which a page simply waits. It takes no click meanwhile."""

_STARTING = threading.Lock()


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


def cached(entry: Entry[_Result], corpus: str) -> _Result:
    """A `result` that is also kept on disk, in the corpus's cache."""
    return result(entry.title, corpus, _reading(entry, corpus))


def preload(entry: Entry[Any], corpus: str) -> Any:
    """Bring into memory what `cached` will be asked for, without drawing anything."""
    job = _started(entry.title, corpus, _reading(entry, corpus))
    return job.result if job.wait().state == "done" else None


def result(title: str, key: Hashable, work: Callable[[Progress], _Result]) -> _Result:
    """What `work` gives, kept in memory for the last two keys of each title, for all tabs.

    Until it is there, the page ends here with the progress. `work` must not call Streamlit.
    """
    job = _started(title, key, work)
    if job.status().state == "running":
        with st.spinner(f"{title}…"):
            job.wait(_PATIENCE)
    state = job.status().state
    if state == "running":
        _progress(job, title, str(id(job)))
    elif state != "done" and _ending(job, title, "Start again", str(id(job))):
        with _STARTING:
            _in_memory(title).pop(key, None)
        st.rerun()
    if state != "done":
        st.stop()
    return job.result


def _reading(entry: Entry[_Result], corpus: str) -> Callable[[Progress], _Result]:
    return partial(entry.of, current.workspace().corpora.needed(corpus, "corpus"))


def _started(title: str, key: Hashable, work: Callable[[Progress], _Result]) -> MemoryJob[_Result]:
    held = _in_memory(title)
    with _STARTING:
        job = held[key] = held.pop(key) if key in held else MemoryJob(work)
        for old in list(held)[:-2]:
            del held[old]
    return job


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
