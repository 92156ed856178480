"""Errors, warnings and notes. Their words may quote a user's text, so they are never read as Markdown."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx

from authorship.errors import AuthorshipError
from pages.widgets.text import verbatim

_LOOKS = {
    "error": ("Problem: ", "213,94,0"),
    "warning": ("Caution: ", "230,159,0"),
    "note": ("", "86,180,233"),
}


def notice(message: str, kind: Literal["error", "warning", "note"] = "note") -> None:
    opening, colour = _LOOKS[kind]
    box = f"background:rgba({colour},.14);border-left:4px solid rgb({colour})"
    verbatim(opening + message, f"{box};border-radius:6px;padding:.6rem .9rem")


@contextmanager
def handled() -> Iterator[None]:
    """The one handler for a user's mistakes. A fragment runs outside the page's, so it needs its own."""
    try:
        yield
    except AuthorshipError as error:
        notice(str(error), "error")


class _Toasts(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            # On another thread: a cached function would record the toast, and then fail on every later call.
            toast = threading.Thread(target=lambda: st.toast(record.getMessage(), duration="long"))
            add_script_run_ctx(toast).start()
            toast.join()


@contextmanager
def log_shown() -> Iterator[None]:
    """Show what the package logs while a page runs, such as that it is compiling."""
    log, toasts = logging.getLogger("authorship"), _Toasts()
    log.addHandler(toasts)
    try:
        yield
    finally:
        log.removeHandler(toasts)
