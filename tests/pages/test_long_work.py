import threading

from streamlit.testing.v1 import AppTest


def page():
    import logging

    import streamlit as st

    from pages.shared import notices

    @st.cache_resource
    def slow():
        logging.getLogger("authorship").warning("Compiling")

    with notices.handled(), notices.handled():
        slow()


def test_what_a_cached_function_logs_is_shown_once():
    app = AppTest.from_function(page, default_timeout=120).run()
    assert [toast.value for toast in app.toast] == ["Compiling"]
    assert not app.run().exception
    assert not app.toast


def page_that_waits():
    import logging

    from pages.shared import jobs, notices

    with notices.handled():
        jobs.result("Logging", "key", lambda _: logging.getLogger("authorship").warning("Compiling"))


def test_what_another_thread_logs_is_shown():
    app = AppTest.from_function(page_that_waits, default_timeout=120).run()
    assert [toast.value for toast in app.toast] == ["Compiling"]


def page_with_a_slow_index():
    import streamlit as st

    from pages.shared import jobs

    go_on = st.session_state["go on"]
    st.text(jobs.result("Indexing", go_on, lambda progress: go_on.wait() and "ready"))


def test_an_index_can_be_cancelled_and_started_again(monkeypatch):
    monkeypatch.setattr("pages.shared.jobs._PATIENCE", 0)
    app = AppTest.from_function(page_with_a_slow_index, default_timeout=120)
    app.session_state["go on"] = go_on = threading.Event()
    app.run().button[0].click().run()
    assert [button.label for button in app.button] == ["Start again"]
    monkeypatch.setattr("pages.shared.jobs._PATIENCE", None)
    go_on.set()
    assert app.button[0].click().run().text[0].value == "ready"
