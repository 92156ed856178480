from streamlit.testing.v1 import AppTest


def page():
    import logging

    import streamlit as st

    from pages.widgets import notices

    @st.cache_resource
    def slow():
        logging.getLogger("authorship").warning("Compiling")

    with notices.log_shown():
        slow()


def test_what_a_cached_function_logs_is_shown_once():
    app = AppTest.from_function(page, default_timeout=120).run()
    assert [toast.value for toast in app.toast] == ["Compiling"]
    assert not app.run().exception
    assert not app.toast
