"""A background job's progress, with a way to cancel it."""

import streamlit as st

from authorship.workspace.jobs import Job
from pages.shared import current
from pages.shared.notices import notice


def watch(task: str) -> bool:
    """Show the latest job of this kind if it is running or went wrong. True while it runs."""
    job = Job.latest(current.workspace(), task)
    if job is None:
        return False
    status = job.status()
    if status.state == "running":
        _progress(job)
    elif status.state != "done":
        notice(status.step, "error" if status.state == "failed" else "note")
    return status.state == "running"


@st.fragment(run_every=0.4)
def _progress(job: Job) -> None:
    status = job.status()
    if status.state != "running":
        st.rerun()
    st.progress(min(status.share, 1.0))
    st.text(f"{status.step}… {status.note}")
    st.caption("This goes on if you leave or refresh the page.")
    if st.button("Cancel"):
        job.cancel()
        st.rerun()
