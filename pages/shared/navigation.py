"""The list of pages, and moving between them."""

from pathlib import Path
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import StreamlitPage

ICON = str(Path(__file__).with_name("icon.png"))
"""A local file: Streamlit would fetch a named icon from Google."""

LOGO = str(Path(__file__).with_name("logo.png"))
LESS_PADDING = '<style>[data-testid="stMainBlockContainer"] {padding: 3rem 3rem 4rem}</style>'
"""Streamlit's own margins push a result under the fold of a laptop's screen."""

PAGES = ("corpus", "authors", "train", "attribute", "threshold", "compare", "experiments")


def path_of(name: str) -> str:
    return str(Path(__file__).parents[1] / f"{name}.py")


def all_pages() -> list[StreamlitPage]:
    return [st.Page(path_of(name), title=name.title(), url_path=name) for name in PAGES]


def go_to(name: str) -> NoReturn:
    st.switch_page(path_of(name))
