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
