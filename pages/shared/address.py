"""What this tab looks at. It is kept in the tab's address, so a link, Back and a refresh all work."""

import contextlib
from collections.abc import Iterator

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from authorship.errors import StorageError
from authorship.workspace.questions import KINDS
from authorship.workspace.workspace import Workspace
from pages.shared import browser_tab

KEYS = (
    "corpus", "model", "case", *KINDS, "reading", "training",
    "author", "beside", "experiment", "size", "section", "row",
)  # fmt: skip


def arrive() -> None:
    """Begin a full run. It comes before the navigation, so that a change of page is one step of history.

    The browser's address counts only in a new tab and after Back or Forward. Otherwise it may be behind:
    a second click is often sent before the answer to the first has come.
    """
    tab, run = browser_tab.this(), get_script_run_ctx()
    tab.begin_run()
    if tab.address is None or (run and run.is_history_navigation):
        given = {key: st.query_params[key] for key in KEYS if key in st.query_params}
        tab.address = given or tab.address or _last()
    _publish()


def get(key: str) -> str:
    return whole().get(key, "")


def whole() -> dict[str, str]:
    held = browser_tab.this().address or {}
    return {key: held[key] for key in KEYS if held.get(key)}


def change(**changes: str | None) -> None:
    """None or "" takes a key out."""
    with together():
        browser_tab.this().address = {key: value for key, value in (whole() | changes).items() if value}


@contextlib.contextmanager
def together() -> Iterator[None]:
    """The changes made within are one step of history."""
    tab, before = browser_tab.this(), whole()
    outer, tab.gathering = tab.gathering, True
    try:
        yield
    finally:
        tab.gathering = outer
    if not outer and whole() != before:
        with contextlib.suppress(StorageError):  # The tab itself does not need it.
            Workspace().remember("address", whole() | {"section": "", "row": ""})
        _publish()


def _last() -> dict[str, str]:
    """The last address of any tab, without what has been deleted since."""
    workspace = Workspace()
    stores = workspace.stores | dict.fromkeys(KINDS, workspace.questions)
    last = workspace.last_address
    return {key: last[key] for key in last if key not in stores or stores[key].get(last[key])}


def _publish() -> None:
    if st.query_params.to_dict() != whole():
        st.query_params.from_dict(whole())
