"""What a job can do. Each task saves its result in the workspace and gives its id."""

import os
import threading
from contextlib import suppress
from typing import Any

import psutil

from authorship.corpus.cleaning import clean
from authorship.methods.registry import method_class
from authorship.progress import Progress, part
from authorship.storage.codecs import from_fields
from authorship.workspace.workspace import Workspace


def train(
    workspace: Workspace,
    progress: Progress,
    *,
    corpus: str,
    name: str,
    method: str,
    settings: dict[str, Any] | None = None,
    suspects: list[str] | None = None,
    reference: str | None = None,
    same_circle: bool = False,
    keep_apart: bool = False,
    keep_out: bool = False,
) -> str:
    """`settings` holds those fields of the method that differ from its defaults; `reference` is a corpus.

    With `keep_out`, some messages and writers are not learned, so that they can be tried in a demo.
    """
    from authorship.attribution import training
    from authorship.corpus import keeping_out, reasons

    saved = workspace.corpora.needed(corpus, "corpus")
    chosen = from_fields(method_class(method), settings or {})
    known, others = workspace.corpus(corpus), workspace.corpus(reference) if reference else None
    if keep_out:
        known = clean(known)
        known = known.without(keeping_out.kept_out(known.messages, suspects), reasons.QUESTIONED)
    roles: dict[str, Any] = {"suspects": suspects, "same_circle": same_circle, "keep_apart": keep_apart}
    model = training.train(known, chosen, reference=others, progress=part(progress, 0.0, 0.97), **roles)
    progress(0.97, "Saving")
    origin = {mark: saved.details.get(mark, False) for mark in ("sample", "chat_sample")}
    origin |= {"corpus_version": saved.details.get("version", 1), "keep_out": keep_out, "settings": settings}
    return workspace.add_model(model, name, corpus=corpus, reference=reference, **roles, **origin)


def experiment(
    workspace: Workspace, progress: Progress, *, corpus: str, name: str, settings: dict[str, Any]
) -> str:
    """`settings` holds those fields of `ExperimentSettings` that differ from the papers'."""
    from authorship.experiments.experiment import ExperimentSettings
    from authorship.experiments.registry import experiment_named
    from authorship.workspace.experiment_results import keep

    saved, messages = workspace.corpora.needed(corpus, "corpus"), clean(workspace.corpus(corpus)).messages
    result = experiment_named(name)(messages, from_fields(ExperimentSettings, settings), progress)
    return keep(workspace, name, result, saved, settings)


def tag(workspace: Workspace, progress: Progress, *, corpus: str, tagger: str) -> str:
    """The tags go into the tagger's cache, where any later work finds them."""
    from authorship.text import tagging

    tagging.tag(clean(workspace.corpus(corpus)).messages["text"].tolist(), tagger, progress)
    return corpus


def fill_cache(workspace: Workspace, progress: Progress, *, kind: str, item: str, app: int) -> str:
    """Unlike the other tasks, it ends with `app`, the process that started it."""
    from authorship.workspace.cache_builder import fill

    # Watching a pipe would do too, but on Windows a thread that reads one blocks the import of SciPy.
    def end_with_the_app() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(app).wait()
        os._exit(0)

    threading.Thread(target=end_with_the_app, daemon=True).start()
    fill(kind, workspace.stores[kind].needed(item, kind))
    return item
