"""Following a job, which saves something and runs in a process of its own."""

from typing import Any

import streamlit as st

from authorship.workspace.jobs import Job
from pages.shared import current, progress_bar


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
