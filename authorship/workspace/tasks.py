"""What a job can do. Each task saves its result in the workspace and gives its id."""

from typing import Any

from authorship.methods.registry import method_class
from authorship.progress import Progress, part
from authorship.stored import from_tree
from authorship.workspace.workspace import Workspace


def train(
    workspace: Workspace, progress: Progress, *, corpus: str, name: str, method: str, settings: dict[str, Any]
) -> str:
    """`settings` holds those fields of the method that differ from its defaults."""
    from authorship.attribution import training

    chosen = from_tree(method_class(method), settings)
    model = training.train(workspace.corpus(corpus), chosen, progress=part(progress, 0.0, 0.97))
    progress(0.97, "Saving")
    return workspace.add_model(model, name, corpus=corpus)
