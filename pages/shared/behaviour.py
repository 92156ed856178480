"""A script that gives Streamlit's own elements a behaviour that they lack, and reports back to the page."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


def attach(script: Path, data: Any = None, **callbacks: Callable[[], None]) -> Any:
    """Draws nothing. The result, also in the session state under the script's stem, has what it triggered."""
    component = st.components.v2.component(script.stem, js=_source(script))
    with st.container(key=f"script-{script.stem}"):
        return component(key=script.stem, data=data, **callbacks)  # type: ignore[arg-type]


@cache
def _source(script: Path) -> str:
    return script.read_text(encoding="utf-8")
