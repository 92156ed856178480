"""The app's navigation. Start it with `authorship app` or `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

HERE = str(Path(__file__).parent)
if HERE not in sys.path:
    sys.path.insert(0, HERE)


def main() -> None:
    from pages.shared import address, fragments, navigation, notices, sidebar

    st.set_page_config(page_icon=navigation.ICON, layout="wide")
    st.logo(navigation.LOGO, size="large")
    navigation.equip_browser()
    with notices.handled():
        address.arrive()
        fragments.note_names()
        sidebar.show()
    page = st.navigation(navigation.all_pages(), expanded=True)
    with notices.handled():
        page.run()


# With a plain script, a deep link to a fresh server would run a page without this file.
app = st.App(main)
