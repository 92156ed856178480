"""Getting messages that the model has never seen."""

from dataclasses import asdict

import streamlit as st

from authorship.corpus.keeping_out import MOST_EACH
from authorship.workspace.store import Saved
from pages.shared import current, rule, training
from pages.shared.navigation import go_to

_AS_BEFORE = ("settings", "suspects", "reference", "same_circle", "keep_apart")


def offer_training(saved: Saved) -> None:
    """Of a second model like this one, which the tab uses once it is there."""
    if training.keeps_out():
        return
    corpus = current.workspace().corpora.get(saved.details.get("corpus"))
    st.info("The demo needs messages that the model has never seen, and this one has learned them all.")
    if corpus is None or saved.details.get("keep_out"):
        st.caption("Its corpus is not in the workspace, or has too few messages to keep any out.")
        if st.button("Load messages"):
            go_to("corpus")
        return
    if st.button("Keep some out, and train again", type="primary", key=f"keep-out-{saved.id}"):
        same = {key: saved.details[key] for key in _AS_BEFORE if key in saved.details}
        method, tuned = current.model(saved.id).card.method, rule.recall(saved.id)
        training.start(corpus, method, "for a demo", rule=asdict(tuned), keep_out=True, **same)
        st.rerun()
    st.caption(
        f"It keeps out up to {MOST_EACH} of each author's newest messages. In a corpus of nine or more, "
        "it also keeps out a few whole writers, to play strangers. The new model gets the threshold "
        "settings of this one, which stays as it is."
    )
