"""Starting to train, and following the job."""

from typing import Any

from authorship.methods.registry import DEFAULT_METHOD
from authorship.workspace.jobs import Job
from authorship.workspace.shelf import Saved
from pages.shared import current, jobs


def model_name(corpus: Saved, method: str = DEFAULT_METHOD, settings: dict[str, Any] | None = None) -> str:
    """It names the settings that were changed, so that models can be told apart side by side."""
    changed = ", ".join(
        f"{field.replace('_', ' ')}: {' + '.join(value) if isinstance(value, tuple) else value}"
        for field, value in (settings or {}).items()
    )
    return f"{method}{f' ({changed})' if changed else ''} on {corpus.name}"


def start(corpus: Saved, method: str = DEFAULT_METHOD, settings: dict[str, Any] | None = None) -> None:
    """Does nothing while a model is being trained, so a double click trains once."""
    name = model_name(corpus, method, settings)
    Job.start(
        current.workspace(), "train", corpus=corpus.id, name=name, method=method, settings=settings or {}
    )


def running() -> bool:
    return Job.running(current.workspace(), "train") is not None


def watch() -> bool:
    """Show the progress, or why training on the current corpus failed. True while it runs."""
    workspace = current.workspace()
    job = Job.latest(workspace, "train")
    ours = job is not None and job.saved.details.get("corpus") == workspace.recall("corpus")
    return (ours or running()) and jobs.watch("train")
