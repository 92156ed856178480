"""What is being asked on the Attribute page. It is kept in the workspace, so a refresh loses nothing."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from pages.shared import current
from pages.shared.binding import bind

WAYS = ("One message", "Several by one writer", "A file", "Try a held-out message")
ONE, SEVERAL, FILE, HELD_OUT = WAYS


@dataclass(frozen=True)
class Question:
    way: str = ONE
    one: str = ""
    several: str = ""
    upload: str = ""
    """The id of the file in the workspace's uploads."""
    together: bool = False
    text_column: str | None = None
    one_per_line: bool | None = None
    draws: int = 0
    """How many held-out messages were tried before this one."""


def recall() -> Question:
    return Question(**current.workspace().recall("question") or {})


def change(**changes: Any) -> None:
    current.workspace().remember("question", asdict(replace(recall(), **changes)))


def bound(field: str) -> dict[str, Any]:
    """The arguments that make a widget show and edit one field of the question."""
    return bind(f"question-{field}", getattr(recall(), field), lambda value: change(**{field: value}))
