"""What one browser tab holds, apart from every other."""

import threading
import uuid
import weakref
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import streamlit as st

if TYPE_CHECKING:
    from authorship.workspace.case_files import CaseFile


@dataclass(eq=False)
class Tab:
    address: dict[str, str] | None = None
    """None until its first run."""
    gathering: bool = False
    """Whether changes of the address are being gathered into one."""
    settings: dict[str, Any] = field(default_factory=dict)
    seen: dict[str, Any] = field(default_factory=dict)
    """What it last showed of things that another tab can change."""
    controls: dict[str, tuple[int, bool]] = field(default_factory=dict)
    """For each bound control, how often it has been replaced, and whether the user has changed it since."""
    drawn: set[str] = field(default_factory=set)
    """The bound controls that it has drawn since its last full run began."""
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    heard: dict[str, int] = field(default_factory=dict)
    """For each component, the number of its last message. Its messages bear the `token`."""
    draft: Any = None
    """Text that has been typed, and not yet stored."""
    disclosed: dict[str, bool] = field(default_factory=dict)
    case: "CaseFile | None" = None
    """Its case as it opened or saved it, which another tab may have changed or deleted since."""
    news: list[str] = field(default_factory=list)
    subject: str = ""
    """The name of the corpus or model on the page, which goes into the names of downloads."""

    def begin_run(self) -> None:
        """A browser forgets a control that has left the page, so on its return it must be told its value."""
        for key in self.controls.keys() - self.drawn:
            self.controls[key] = (self.controls[key][0], False)
        self.drawn.clear()


_OPEN: "weakref.WeakSet[Tab]" = weakref.WeakSet()
_THREAD = threading.local()


def this() -> Tab:
    """Kept by the script's thread: reading the session state lets a click end a run between two changes."""
    if not hasattr(_THREAD, "tab"):
        _THREAD.tab = st.session_state.setdefault("tab", Tab())
        _OPEN.add(_THREAD.tab)
    tab: Tab = _THREAD.tab
    return tab


def addresses() -> list[dict[str, str]]:
    """Those of all open tabs."""
    return [tab.address or {} for tab in list(_OPEN)]
