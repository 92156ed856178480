"""Choosing who can be named, and who stands for someone else."""

from typing import Any, NamedTuple

import streamlit as st

from authorship.workspace.store import Saved
from pages.shared import current, notices
from pages.shared.binding import bind


class Choice(NamedTuple):
    in_words: str
    arguments: dict[str, Any]
    """For the training task."""
    complete: bool
    """False while the chosen reference population is a corpus that has been deleted."""


def choose(corpus: Saved, model: Saved | None) -> Choice:
    """It starts from the choice that the tab's model was trained with, so that a refresh keeps that."""
    before = model.details if model and model.details.get("corpus") == corpus.id else {}
    st.session_state.setdefault(f"chosen-suspects-{corpus.id}", before.get("suspects") or [])
    authors = current.authors(corpus.id)
    others = {one.id: one for one in current.workspace().corpora.all() if one.id != corpus.id}
    left, right = st.columns(2, gap="large")
    suspects = left.multiselect(
        "Suspects",
        authors,
        placeholder=f"All {len(authors):,} authors" if len(authors) > 1 else "The one author",
        help="Only suspects can be named. The corpus's other authors then stand for “someone else”.",
        wrap=True,
        **bind(
            f"suspects-{corpus.id}",
            st.session_state[f"chosen-suspects-{corpus.id}"],
            lambda names: st.session_state.update({f"chosen-suspects-{corpus.id}": names}),
        ),
    )
    # Kept apart from the control, which forgets a choice that has left its list.
    key = f"chosen-reference-{corpus.id}"
    chosen = st.session_state.setdefault(key, before.get("reference") or "")
    right.selectbox(
        "Reference population",
        list(others),
        index=None,
        format_func=lambda id: others[id].name,
        placeholder="None" if others else "Load a second corpus to choose it here",
        disabled=not others,
        help="Optional. Another corpus, by people of the suspects' own circle, platform and period who are "
        "not suspected. They show what “someone else” looks like, and are never named. Training tests "
        "whether they fit, and does not rely on them if not.",
        **bind(
            f"reference-{corpus.id}",
            chosen if chosen in others else None,
            lambda id: st.session_state.update({key: id or ""}),
        ),
    )
    reference = others.get(chosen)
    deleted = bool(chosen) and reference is None
    if deleted:
        _say_deleted(chosen, key)
    apart = False
    if model and before and (before.get("keep_apart") or current.model(model.id).card.second_accounts):
        apart = st.checkbox(
            "Keep the accounts apart, even if they seem to be one person's",
            value=bool(before.get("keep_apart")),
            key=f"keep-apart-{model.id}",
        )
    words = []
    if suspects:
        words.append(f"suspects: {', '.join(suspects)}" if len(suspects) < 4 else f"{len(suspects)} suspects")
    if reference:
        words.append(f"reference: {reference.name}")
    if apart:
        words.append("accounts kept apart")
    arguments = {"suspects": suspects, "reference": reference.id if reference else None, "keep_apart": apart}
    return Choice("; ".join(words), arguments, complete=not deleted)


def _say_deleted(id: str, key: str) -> None:
    binned = current.workspace().corpora.bin.get(id)
    with st.container(horizontal=True, vertical_alignment="center"):
        notices.notice(
            f"The reference population “{binned.name}” is in the bin. Restore it there, or choose another."
            if binned
            else "The reference population that you chose has been deleted. Choose another.",
            "warning",
        )
        st.button("Do without one", key=f"without-{id}", on_click=lambda: st.session_state.update({key: ""}))
