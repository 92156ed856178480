"""One click from an empty workspace to a ranked answer, on the sample."""

import streamlit as st

from authorship.workspace.questions import ONE, Question
from authorship.workspace.sample import add_sample, sample_questions
from authorship.workspace.workspace import FICTION
from pages.shared import address, asking, current, training
from pages.shared.navigation import go_to


def offer() -> None:
    """A button that loads the sample, trains on it, and asks about a message on the Attribute page."""
    if st.button("Try the sample", type="primary"):
        _start()
        go_to("attribute")
    st.caption(f"One click loads it, trains a model and attributes a message. {FICTION}")


def _start() -> None:
    workspace = current.workspace()
    corpus = workspace.corpora.needed(add_sample(workspace), "corpus")
    trained = [one.id for one in workspace.models.all() if one.details.get("corpus") == corpus.id]
    with address.together():
        address.change(corpus=corpus.id, model=trained[-1] if trained else None)
        asking.change(Question, way=ONE, one=asking.recall(Question).one or sample_questions()[0]["text"])
        if not trained:
            training.start(corpus)
