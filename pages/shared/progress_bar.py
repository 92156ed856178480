"""Long work on a page: its progress, a way to cancel it, and how it ended."""

from typing import Any

import streamlit as st

from authorship.workspace.jobs import Job
from authorship.workspace.work_cache import Work
from pages.shared.notices import notice
from pages.shared.text import verbatim


@st.fragment(run_every=0.25)
def show(work: Job | Work[Any], title: str, id: str) -> None:
    """The whole page is drawn again when the work ends."""
    status = work.wait(0.2) if isinstance(work, Work) else work.status()
    if status.state != "running":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap="xxsmall"):
            verbatim(f"{title}: {status.step}… {status.note}")
            st.progress(min(status.share, 1.0))
            st.caption("This goes on if you leave or refresh the page.")
        if st.button("Cancel", key=f"cancel-{id}"):
            work.cancel()
            st.rerun()


def ending(work: Job | Work[Any], title: str, button: str, id: str) -> bool:
    """Say why it gave no result. True if the button has been pressed."""
    status = work.status()
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(f"{title}: {status.step}", "error" if status.state == "failed" else "note")
        return st.button(button, key=f"ended-{id}")
