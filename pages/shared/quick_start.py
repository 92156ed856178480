"""One click from an empty workspace to a ranked answer, on either sample."""

import streamlit as st

from authorship.corpus.chit_chat import CREDIT
from authorship.corpus.samples import CHAT, TOWN
from authorship.workspace.questions import HELD_OUT, ONE, Question
from authorship.workspace.sample import OPENING, add_sample
from authorship.workspace.workspace import FICTION
from pages.shared import address, asking, current, training
from pages.shared.navigation import go_to


def offer() -> None:
    """Buttons that load a sample, train on it, and ask about a message on the Attribute page."""
    with st.container(horizontal=True):
        if st.button("Try the sample", type="primary"):
            _start(TOWN, way=ONE, one=asking.recall(Question).one or OPENING)
        offer_real_messages()
    st.caption(f"One click loads it, trains a model and attributes a message. {FICTION}")


def offer_real_messages() -> None:
    if st.button("Try real messages", help=CREDIT):
        # Which case is typical is known only once there is a model.
        with st.spinner("Reading the messages…"):
            _start(CHAT, way=HELD_OUT, draws=0, rival="")


def _start(name: str, **question: object) -> None:
    workspace = current.workspace()
    corpus = workspace.corpora.needed(add_sample(workspace, name), "corpus")
    trained = [one.id for one in workspace.models.all() if one.details.get("corpus") == corpus.id]
    with address.together():
        address.change(corpus=corpus.id, model=trained[-1] if trained else None)
        asking.change(Question, **question)
        if not trained:
            training.start(corpus)
    go_to("attribute")
