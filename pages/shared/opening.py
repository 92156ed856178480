"""The top of a page: its title, what it works on, and the way to get that if it is missing."""

import html

import streamlit as st

from authorship.workspace import bin
from authorship.workspace.questions import ChosenRoles
from authorship.workspace.sample import add_sample
from authorship.workspace.store import Saved
from pages.shared import address, asking, browser_tab, current, quick_start, sidebar, training
from pages.shared.navigation import go_to
from pages.shared.notices import notice
from pages.shared.text import verbatim


def heading(title: str, **items: Saved | None) -> None:
    """`items` are what the page works on, by kind. Downloads are named after the last."""
    named = {kind: saved.name for kind, saved in items.items() if saved}
    browser_tab.this().subject = next(reversed(named.values()), "")
    with st.container(horizontal=True, vertical_alignment="bottom", key="heading"):
        st.title(title, anchor=False, width="content")
        lines = (
            f"<div>{kind.title()}: <b><bdi>{html.escape(name)}</bdi></b></div>"
            for kind, name in named.items()
        )
        if named:
            st.html(f'<div class="aw-subject">{"".join(lines)}</div>', width="content")
    for kind, saved in items.items():
        if saved is None:
            missing(kind)


def missing(kind: str) -> None:
    """If the address names something that has been deleted, say so."""
    id, workspace = address.get(kind), current.workspace()
    if binned := workspace.stores[kind].bin.get(id):
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(f"The {kind} “{binned.name}” is in the bin.")
            if st.button("Restore", key=f"restore-{id}"):
                bin.restore(workspace, id)
                st.rerun()
    elif id:
        notice(f"The {kind} that this address names is no longer in the workspace.")


def on_corpus(title: str) -> Saved:
    """Open a page, and give its corpus. Without one, the page ends here."""
    saved = current.chosen("corpus")
    heading(title, corpus=saved)
    if saved is None:
        st.info("This page needs a corpus: messages whose authors are known.")
        offer_corpus()
        st.stop()
    return saved


def offer_corpus() -> None:
    sidebar.offer_saved("corpus")
    with st.container(horizontal=True):
        if st.button("Use the sample", type="primary", help="Model-written fiction, for trying things."):
            address.change(corpus=add_sample(current.workspace()))
            st.rerun()
        if st.button("Load my own messages"):
            go_to("corpus")


def on_model(title: str, *, for_demo: bool = False) -> Saved:
    """Open a page, and give its model. Without one, the page ends here.

    A model that is trained `for_demo` takes the place of the tab's as soon as it is there.
    """
    saved, corpus = current.chosen("model"), current.chosen("corpus")
    heading(title, model=saved)
    with st.container():  # Always there, so that what follows keeps its place as a job comes and goes.
        busy = training.watch(corpus, adopt=saved is None or (for_demo and training.keeps_out()))
    if saved is None:
        if not busy:
            _offer_model(corpus)
        st.stop()
    if remark := current.model(saved.id).card.remark:
        verbatim(remark, "opacity:.6;font-size:.875rem")
    return saved


def _offer_model(corpus: Saved | None) -> None:
    st.info("This page needs a model, which learns from known messages how each author writes.")
    sidebar.offer_saved("model")
    if corpus is None:
        quick_start.offer()
        if st.button("Load my own messages"):
            go_to("corpus")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Train a model", type="primary", key=f"train-{corpus.id}"):
            if asking.recall(ChosenRoles).root == corpus.root:  # Train shows the suspects that were chosen.
                go_to("train")
            training.start(corpus)
            st.rerun()
        verbatim(f"on {corpus.name}")
