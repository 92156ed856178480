"""The pages' one handler of a user's mistakes, and of what the package logs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

from authorship.errors import AuthorshipError, MissingTaggerError, limits_explained
from authorship.workspace.workspace import Workspace
from pages.shared import tagger_offer
from pages.shared.notices import notice, tell_news


@contextmanager
def handled() -> Iterator[None]:
    """Show a user's mistake, and what the package logs, such as that it is compiling."""
    tell_news()
    log, toasts = logging.getLogger("authorship"), _Toasts()
    if not any(isinstance(one, _Toasts) and one.run is toasts.run for one in log.handlers):
        log.addHandler(toasts)
    try:
        with limits_explained():
            yield
    except MissingTaggerError as error:
        tagger_offer.show(error.tagger)
    except AuthorshipError as error:
        notice(_as_known(str(error)), "error")
    else:
        tell_news()
    finally:
        log.removeHandler(toasts)


def _as_known(message: str) -> str:
    try:
        return Workspace().as_uploaded(message)
    except AuthorshipError:  # The workspace itself is what the message is about.
        return message


class _Toasts(logging.Handler):
    """Takes the records of every thread, since a page often waits for work on another."""

    def __init__(self) -> None:
        super().__init__()
        self.run, self._context = get_script_run_ctx(), copy_context()

    def emit(self, record: logging.LogRecord) -> None:
        # On a new thread: the one that logs must not pass for the page's own.
        toast = threading.Thread(target=lambda: st.toast(record.getMessage(), duration="long"))
        self._context.run(add_script_run_ctx, toast, self.run).start()
        toast.join()
