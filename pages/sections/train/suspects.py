"""Choosing who can be named, and who stands for someone else."""

from typing import Any

import streamlit as st

from authorship.decision.population import FEWEST_AUTHORS
from authorship.workspace.shelf import Saved
from pages.shared import current, notices


def choose(corpus: Saved) -> tuple[str, dict[str, Any]]:
    """The choice in a few words, and as arguments for the task."""
    authors = current.authors(corpus.id)
    others = {one.id: one for one in current.workspace().corpora.all() if one.id != corpus.id}
    left, right = st.columns(2, gap="large")
    suspects = left.multiselect(
        "Suspects",
        authors,
        placeholder=f"All {len(authors):,} authors" if len(authors) > 1 else "The one author",
        help="Only suspects can be named. The corpus's other authors then stand for “someone else”.",
        key=f"suspects-{corpus.id}",
        persist_state="session",
    )
    chosen = right.selectbox(
        "Reference population",
        list(others),
        index=None,
        format_func=lambda id: others[id].name,
        placeholder="None" if others else "Load a second corpus to choose it here",
        disabled=not others,
        help="Another corpus, with the same kind of messages by people who are not suspected. They show what "
        "“someone else” looks like, and are never named. 30 people or more is best.",
        key=f"reference-{corpus.id}",
        persist_state="session",
    )
    reference = others.get(chosen or "")
    if reference is None and 0 < len(authors) < FEWEST_AUTHORS:
        notices.notice(
            f"Under {FEWEST_AUTHORS} authors cannot show what a stranger's text looks like. Without a "
            "reference population, a name is given only if you state that the writer is among them."
        )
    words = [f"suspects: {', '.join(suspects)}" if len(suspects) < 4 else f"{len(suspects)} suspects"] * bool(
        suspects
    )
    words += [f"reference: {reference.name}"] if reference else []
    return "; ".join(words), {"suspects": suspects, "reference": reference.id if reference else None}
