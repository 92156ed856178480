"""Controls that own their elements in the browser, for what Streamlit's own cannot do.

Each is three files of one name: `.html`, `.css` and `.js`. Its script sends numbered messages, and goes on
sending each until the page has heard it (see `components.js`). So a run that is cut short loses none, and a
late answer takes back no later key or move.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from pages.shared import browser_tab


def receive(key: str, apply: Callable[[dict[str, Any]], None]) -> None:
    """Give `apply` each new message of a component, in order. Call it before drawing what they change."""
    tab, sent = browser_tab.this(), st.session_state.get(key, {}).get("sent")
    # After a restart of the app, a browser repeats what it last sent to the earlier one.
    if sent and sent["tab"] == tab.token:
        for number, message in sent["messages"]:
            if number > tab.heard.get(key, 0):
                apply(message)
                tab.heard[key] = number


def draw(script: Path, key: str, **data: Any) -> None:
    """`data` is JSON for the script's `update`."""
    tab = browser_tab.this()
    markup, style, code = _sources(script)
    component = st.components.v2.component(script.stem, html=markup, css=style, js=code, isolate_styles=False)
    data |= {"key": key, "tab": tab.token, "heard": tab.heard.get(key, 0)}
    component(key=key, data=data, on_sent_change=lambda: None)


@cache
def _sources(script: Path) -> tuple[str, str, str]:
    files = (
        script.with_suffix(".html"),
        script.with_suffix(".css"),
        Path(__file__).with_suffix(".js"),
        script,
    )
    markup, style, shared, own = (file.read_text(encoding="utf-8") for file in files)
    return markup, style, shared + own
