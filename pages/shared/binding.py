"""Controls whose value lives in the workspace, where a refresh or another tab cannot lose it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from pages.shared import current


def bind(key: str, shown: Any, keep: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make a control show `shown`, and give `keep` each new value."""
    st.session_state[key] = shown
    return {"key": key, "on_change": lambda: keep(st.session_state[key])}


def remembered(key: str, options: Sequence[Any], default: Any) -> dict[str, Any]:
    """The arguments that keep a control's choice among `options` in the workspace, under `key`."""
    last = current.workspace().recall(key)
    return bind(
        key, last if last in options else default, lambda value: current.workspace().remember(key, value)
    )
