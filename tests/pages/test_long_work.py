import threading

import pytest
from streamlit.testing.v1 import AppTest

from authorship.errors import CorpusError, InputError, OutOfMemoryError
from tests.pages.test_model_pages import said


def page():
    import logging

    from pages.shared import caching, mistakes

    @caching.cached("Logging")
    def slow():
        logging.getLogger("authorship").warning("Compiling")

    with mistakes.handled(), mistakes.handled():
        slow()


def test_what_remembered_work_logs_is_shown_once():
    app = AppTest.from_function(page, default_timeout=120).run()
    assert [toast.value for toast in app.toast] == ["Compiling"]
    assert not app.run().exception
    assert not app.toast


def page_with_a_slow_index():
    import streamlit as st

    from pages.shared import caching

    @caching.cached_with_progress("Indexing")
    def index(progress, go_on):
        go_on.starts = getattr(go_on, "starts", 0) + 1
        go_on.wait()
        return "ready"

    st.text(index(st.session_state["go on"]))


def test_tabs_that_work_at_once_do_not_restart_each_other(monkeypatch):
    monkeypatch.setattr("pages.shared.caching._PATIENCE", 0)
    tabs = {threading.Event(): AppTest.from_function(page_with_a_slow_index) for _ in range(4)}
    for go_on, tab in [*tabs.items()] * 2:
        tab.session_state["go on"] = go_on
        assert [button.label for button in tab.run(timeout=120).button] == ["Cancel"]
    monkeypatch.setattr("pages.shared.caching._PATIENCE", None)
    for go_on, tab in [*tabs.items()] * 2:
        go_on.set()
        assert tab.run(timeout=120).text[0].value == "ready"
    assert [go_on.starts for go_on in tabs] == [1] * 4


def test_an_index_can_be_cancelled_and_started_again(monkeypatch):
    monkeypatch.setattr("pages.shared.caching._PATIENCE", 0)
    app = AppTest.from_function(page_with_a_slow_index, default_timeout=120)
    app.session_state["go on"] = go_on = threading.Event()
    app.run().button[0].click().run()
    assert [button.label for button in app.button] == ["Start again"]
    monkeypatch.setattr("pages.shared.caching._PATIENCE", None)
    go_on.set()
    assert app.button[0].click().run().text[0].value == "ready"


def page_whose_work_fails():
    import streamlit as st

    from pages.shared import caching, mistakes

    @caching.cached_with_progress("Searching")
    def search(progress, error):
        error.tries = getattr(error, "tries", 0) + 1
        raise error

    with mistakes.handled():
        search(st.session_state["error"])


@pytest.mark.parametrize(
    ("kind", "buttons", "tries"),
    [(CorpusError, [], 1), (InputError, [], 2), (OutOfMemoryError, ["Start again"], 1)],
)
def test_starting_again_is_offered_only_where_it_can_help(kind, buttons, tries):
    """A file may have been mended by the next run, so it is read again unasked."""
    app = AppTest.from_function(page_whose_work_fails, default_timeout=120)
    app.session_state["error"] = error = kind("It cannot be done.")
    for _ in range(2):
        assert "It cannot be done." in said(app.run())
        assert [button.label for button in app.button] == buttons
    assert error.tries == tries
