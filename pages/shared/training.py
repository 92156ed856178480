"""Starting to train, following the job, and taking up its model."""

from typing import Any

import streamlit as st

from authorship.methods.registry import DEFAULT_METHOD
from authorship.workspace.jobs import Job
from authorship.workspace.store import Saved
from pages.shared import address, current, jobs, notices
from pages.shared.text import literal


def start(
    corpus: Saved,
    method: str = DEFAULT_METHOD,
    changed: str = "",
    *,
    rule: dict[str, Any] | None = None,
    **arguments: Any,
) -> None:
    """`arguments` go to the task. `changed` says in words how they differ from the usual, for the name.

    `rule` has the fields of a rule that the new model is to begin with.
    """
    name = f"{method}{f' ({changed})' if changed else ''} on {corpus.name}"
    job = Job.start(current.workspace(), "train", corpus=corpus.id, name=name, method=method, **arguments)
    if rule:
        current.workspace().remember(f"rule-of-{job.saved.id}", rule)
    address.change(training=job.saved.id)


def keeps_out() -> bool:
    """Whether this tab waits for a model for the demo, or has one to take up."""
    job = Job.get(current.workspace(), address.get("training"))
    return bool(job and job.saved.details.get("keep_out") and job.status().state in ("running", "done"))


def running(corpus: Saved) -> bool:
    job = Job.latest(current.workspace(), "train", corpus=corpus.id)
    return job is not None and job.running


def watch(corpus: Saved | None, *, adopt: bool) -> bool:
    """Show the training that this tab waits for. True while it runs.

    With `adopt`, its model becomes the tab's. Without, the tab is showing another model's answers, so the new
    one is only offered. Only a tab without a model waits for one that another tab is training on `corpus`.
    """
    workspace = current.workspace()
    if adopt and corpus and (other := Job.latest(workspace, "train", corpus=corpus.id)) and other.running:
        if current.chosen("model") and other.saved.id != address.get("training"):
            return jobs.show(other, f"Training {other.saved.details['name']}")
        address.change(training=other.saved.id)
    job = Job.get(workspace, address.get("training"))
    if job is None:
        return False
    if job.status().state != "done":
        return jobs.show(job, f"Training {job.saved.details['name']}")
    model = workspace.models.get(job.status().result)
    if model and not model.details.get("rule") and (rule := workspace.recall(f"rule-of-{job.saved.id}")):
        workspace.models.update(model.id, rule=rule)
    if model is None or model.id == address.get("model"):
        address.change(training=None)
    elif adopt:
        if current.chosen("model"):
            notices.say(f"This tab now uses the new model {literal(model.name)}.")
        _take_up(model)
    else:
        _offer(model)
    return False


def _offer(model: Saved) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        notices.notice(f"The new model “{model.name}” is ready. This page still uses the one named above.")
        if st.button("Use the new model", key=f"adopt-{model.id}"):
            _take_up(model)
        if st.button("Dismiss", key=f"decline-{model.id}"):
            address.change(training=None)
            st.rerun()


def _take_up(model: Saved) -> None:
    address.change(model=model.id, training=None)
    st.rerun()
