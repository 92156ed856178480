"""What is being asked on the Attribute page. It is kept in the workspace, so a refresh loses nothing."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pages.widgets import current

ONE, SEVERAL, FILE, HELD_OUT = WAYS = (
    "One message",
    "Several by one writer",
    "A file",
    "Try a held-out message",
)


@dataclass(frozen=True)
class Question:
    way: str = ONE
    one: str = ""
    several: str = ""
    upload: str = ""
    """The id of the files in the workspace's uploads."""
    paths: list[str] = field(default_factory=list)
    together: bool = False
    text_column: str = ""
    one_per_line: bool | None = None
    draws: int = 0
    """How many held-out messages were tried before this one."""


def recall() -> Question:
    return Question(**current.workspace().recall("question") or {})


def change(**changes: Any) -> None:
    current.workspace().remember("question", asdict(replace(recall(), **changes)))
