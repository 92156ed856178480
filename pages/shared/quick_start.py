"""One click from an empty workspace to a ranked answer, on the sample."""

import csv

import streamlit as st

from authorship.workspace.sample import SAMPLE_FOLDER, SAMPLE_NAME, add_sample
from authorship.workspace.shelf import Saved
from pages.shared import current, question, training
from pages.shared.navigation import go_to

FICTION = "The sample is model-written fiction, for trying things out. No accuracy claim rests on it."


def offer() -> None:
    """A button that loads the sample, trains on it, and asks about a message on the Attribute page."""
    if st.button("Try the sample", type="primary", disabled=training.running()):
        _start()
        go_to("attribute")
    st.caption(f"One click loads it, trains a model and attributes a message. {FICTION}")


def is_sample(model: Saved) -> bool:
    """Whether a model was trained on any version of the sample."""
    return SAMPLE_NAME in model.name


def is_unedited_sample(model: Saved) -> bool:
    """Whether a model knows the sample's authors by their own names, which an edit may have changed."""
    return is_sample(model) and f" of {SAMPLE_NAME}" not in model.name  # An edit is "v2 of …".


def sample_questions() -> list[dict[str, str]]:
    """`author` and `text` of messages that are not in the sample's corpus."""
    with (SAMPLE_FOLDER / "questioned.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _start() -> None:
    workspace = current.workspace()
    corpus = workspace.corpora.get(add_sample(workspace))
    assert corpus is not None
    wanted = (training.model_name(corpus), corpus.id)
    trained = [one.id for one in workspace.models.all() if (one.name, one.details.get("corpus")) == wanted]
    workspace.remember("model", trained[0] if trained else None)
    if not trained:
        training.start(corpus)
    question.change(way=question.ONE, one=question.recall().one or sample_questions()[0]["text"])
