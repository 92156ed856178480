"""The pages' one handler of a user's mistakes, and of what the package logs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

from authorship.errors import AuthorshipError, MissingTaggerError, limits_explained
from authorship.text import tagger_store
from authorship.workspace.workspace import Workspace
from pages.shared.notices import notice, say, tell_news
from pages.shared.text import literal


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
        _offer_tagger(error.tagger)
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


@st.fragment
def _offer_tagger(name: str) -> None:
    size = " (about 12 MB)" if name == tagger_store.ENGLISH else ""
    notice(
        f"This needs the tagger {name}, a program that labels each word’s part of speech. It is downloaded "
        f"once{size} from its makers’ page on GitHub. None of your messages is sent."
    )
    if name != tagger_store.ENGLISH:
        st.caption("Some taggers are for non-commercial use only, and some need further packages.")
    if st.button("Download the tagger", type="primary", key=f"fetch-{name}"):
        try:
            with limits_explained(), st.spinner("Downloading the tagger…"):
                folder = tagger_store.fetch(name)
        except AuthorshipError as error:
            notice(str(error), "error")
        else:
            say(f"The tagger is ready. {literal(tagger_store.terms_of(folder))}")
            st.rerun()
