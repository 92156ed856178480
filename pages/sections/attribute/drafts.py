"""Text that is still being typed. It is answered at each pause, but stored only once the typing is over."""

from dataclasses import dataclass, replace
from typing import Any

from authorship.text import pasting
from authorship.workspace.questions import SEVERAL, Question
from pages.shared import asking, browser_tab, components

BOX = "question-box"


@dataclass
class _Draft:
    field: str
    text: str
    replaces: str
    """The stored text. If that changes, as when a case is opened, the draft is void."""
    just_typed: bool

    @property
    def changes(self) -> dict[str, Any]:
        return {self.field: self.text, "rival": ""}


def question() -> Question:
    """The tab's question with the draft in it. A run that no keystroke caused stores the draft."""
    if (draft := _draft()) and draft.just_typed:
        draft.just_typed = False
        return replace(asking.recall(Question), **draft.changes)
    store()
    return asking.recall(Question)


def store() -> None:
    """Also at the start of every full run, so that a change of page loses nothing."""
    if draft := _draft():
        asking.change(Question, **draft.changes)
    browser_tab.this().draft = None


def _draft() -> _Draft | None:
    components.receive(BOX, _typed)
    draft: _Draft | None = browser_tab.this().draft
    return draft if draft and getattr(asking.recall(Question), draft.field) == draft.replaces else None


def _typed(message: dict[str, Any]) -> None:
    field, text = message["field"], message["text"]
    text, stored = (
        pasting.delimited(text) if field == SEVERAL else text,
        getattr(asking.recall(Question), field),
    )
    browser_tab.this().draft = None if text == stored else _Draft(field, text, stored, not message["over"])
