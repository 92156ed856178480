"""The app's navigation. Start it with `authorship app` or `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

HERE = str(Path(__file__).parent)
if HERE not in sys.path:
    sys.path.insert(0, HERE)


def main() -> None:
    from pages.shared import navigation, notices, sidebar

    st.set_page_config(page_icon=navigation.ICON, layout="wide")
    st.logo(navigation.LOGO, size="large")
    st.html(navigation.LESS_PADDING)
    page = st.navigation(navigation.all_pages())
    with notices.handled():
        sidebar.show()
    with notices.handled():
        page.run()


# With a plain script, a deep link to a fresh server would run a page without this file.
app = st.App(main)
