"""Choosing who can be named, and who stands for someone else."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import streamlit as st

from authorship.corpus.edits import Rename
from authorship.workspace.questions import ChosenRoles
from authorship.workspace.recipes import Recipe
from authorship.workspace.store import Saved
from pages.sections.corpus.edits import listed
from pages.shared import asking, current, notices
from pages.shared.binding import bind


class Choice(NamedTuple):
    in_words: str
    arguments: dict[str, Any]
    """For the training task."""
    complete: bool
    """False while a chosen suspect or the reference population has gone."""


def choose(corpus: Saved, model: Saved | None) -> Choice:
    """The choice is in the address. Until one is made, it is that of the tab's model."""
    roles, authors = _roles(corpus, model), current.authors(corpus.id)
    roles = replace(roles, suspects=_renamed(roles.suspects, authors, corpus))
    others = {one.id: one for one in current.workspace().corpora.all() if one.id != corpus.id}
    suspects = [name for name in roles.suspects if name in authors]
    reference = others.get(roles.reference or "")
    left, right = st.columns(2, gap="large")
    left.multiselect(
        "Suspects",
        authors,
        placeholder=f"All {len(authors):,} authors" if len(authors) > 1 else "The one author",
        help="Only suspects can be named. The corpus's other authors then stand for “someone else”.",
        wrap=True,
        **bind(f"suspects-{corpus.id}", suspects, lambda names: _change(roles, suspects=tuple(names))),
    )
    right.selectbox(
        "Reference population",
        list(others),
        index=None,
        format_func=lambda id: others[id].name,
        placeholder="None" if others else "Load a second corpus to choose it here",
        disabled=not others,
        help="Optional. Another corpus, by people of the suspects' own circle, platform and period who are "
        "not suspected. They show what “someone else” looks like, and are never named. They count as "
        "far as they seem to fit.",
        **bind(
            f"reference-{corpus.id}",
            reference.id if reference else None,
            lambda id: _change(roles, reference=id, same_circle=False),
        ),
    )
    if reference:
        right.checkbox(
            "They are of the suspects’ circle, platform and period",
            help="Tick this only if you know it. The reference then counts in full, unless the texts speak "
            "against that.",
            **bind(
                f"same-circle-{reference.id}",
                roles.same_circle,
                lambda said: _change(roles, same_circle=said),
            ),
        )
    gone = [name for name in roles.suspects if name not in authors]
    if gone:
        words = f"This version of the corpus lacks suspects whom you chose: {listed(gone)}. Choose again."
        _hold(words, "Do without them", roles, suspects=tuple(suspects))
    if deleted := bool(roles.reference and not reference):
        _hold(_deleted(roles.reference), "Do without one", roles, reference=None)
    trained_here = model and model.details.get("corpus") == corpus.id
    if roles.keep_apart or (model and trained_here and current.model(model.id).card.second_accounts):
        st.checkbox(
            "Keep the accounts apart, even if they seem to be one person's",
            **bind("keep-apart", roles.keep_apart, lambda apart: _change(roles, keep_apart=apart)),
        )
    arguments = {
        "suspects": suspects,
        "reference": reference.id if reference else None,
        "same_circle": roles.same_circle and reference is not None,
        "keep_apart": roles.keep_apart,
    }
    return Choice(_in_words(roles, reference), arguments, complete=not gone and not deleted)


def _roles(corpus: Saved, model: Saved | None) -> ChosenRoles:
    if (chosen := asking.recall(ChosenRoles)).root == corpus.root:
        return chosen
    before = model.details if model else {}
    corpora = current.workspace().corpora
    trained_on = corpora.get(before.get("corpus")) or corpora.bin.get(before.get("corpus"))
    if trained_on is None or trained_on.root != corpus.root:
        return ChosenRoles(corpus.root)
    suspects = tuple(before.get("suspects") or ())
    flags = (bool(before.get(name)) for name in ("keep_apart", "same_circle"))
    return ChosenRoles(corpus.root, suspects, before.get("reference"), *flags)


def _renamed(suspects: tuple[str, ...], authors: Sequence[str], corpus: Saved) -> tuple[str, ...]:
    """A suspect who has been renamed or merged since they were chosen stays a suspect."""
    if set(suspects) <= set(authors):
        return suspects
    for edit in Recipe.of(corpus).edits:
        if isinstance(edit, Rename):
            suspects = tuple(name if name in authors else edit.names.get(name, name) for name in suspects)
    return tuple(dict.fromkeys(suspects))


def _change(shown: ChosenRoles, **changes: Any) -> None:
    """Two controls may report in one run, so a stored choice counts before the one that was shown."""
    stored = asking.recall(ChosenRoles)
    asking.change(ChosenRoles, **asdict(replace(stored if stored.root == shown.root else shown, **changes)))


def _hold(message: str, way_out: str, roles: ChosenRoles, **changes: Any) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        notices.notice(message, "warning")
        st.button(way_out, key=f"{way_out}-{hash(roles)}", on_click=lambda: _change(roles, **changes))


def _deleted(id: str | None) -> str:
    corpora = current.workspace().corpora
    if binned := corpora.bin.get(id):
        return f"The reference population “{binned.name}” is in the bin. Restore it there, or choose another."
    if corpora.get(id):
        return "A corpus cannot be its own reference population. Choose another."
    return "The reference population that you chose has been deleted. Choose another."


def _in_words(roles: ChosenRoles, reference: Saved | None) -> str:
    words, count = [], len(roles.suspects)
    if roles.suspects:
        words.append(f"suspects: {', '.join(roles.suspects)}" if count < 4 else f"{count} suspects")
    if reference:
        words.append(f"reference: {reference.name}{', of their circle' if roles.same_circle else ''}")
    if roles.keep_apart:
        words.append("accounts kept apart")
    return "; ".join(words)
