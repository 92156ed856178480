"""Text that is still being typed. It is answered at each pause, but stored only once the typing is over."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from authorship.workspace.questions import Question
from pages.shared import asking, behaviour
from pages.shared.binding import bind

_SCRIPT = Path(__file__).with_name("typing.js")


@dataclass
class _Draft:
    field: str
    text: str
    replaces: str
    """The stored text. If that changes, as when a case is opened, the draft is void."""
    just_typed: bool = True

    @property
    def changes(self) -> dict[str, Any]:
        return {self.field: self.text, "rival": ""}


def question() -> Question:
    """The tab's question with the draft in it. A run that no keystroke caused stores the draft."""
    rested = behaviour.attach(_SCRIPT, on_rested_change=lambda: None).rested
    if (draft := _draft()) and draft.just_typed and not rested:
        draft.just_typed = False
        return replace(asking.recall(Question), **draft.changes)
    store()
    return asking.recall(Question)


def store() -> None:
    """Also at the start of every full run, so that a change of page loses nothing."""
    if draft := _draft():
        asking.change(Question, **draft.changes)
    st.session_state["draft"] = None


def _draft() -> _Draft | None:
    draft: _Draft | None = st.session_state.get("draft")
    return draft if draft and getattr(asking.recall(Question), draft.field) == draft.replaces else None


def bound(asked: Question, field: str) -> dict[str, Any]:
    """The arguments that make a text area show and edit a field."""

    def keep(text: str) -> None:
        st.session_state["draft"] = _Draft(field, text, getattr(asking.recall(Question), field))

    return bind(f"{asked.kind}-{field}", getattr(asked, field), keep)
