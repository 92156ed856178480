"""The list of pages, moving between them, and what each carries for the browser."""

import json
from functools import cache
from pathlib import Path
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from pages.shared import address

_HERE = Path(__file__).parent
ICON = str(_HERE / "icon.png")
"""A local file: Streamlit would fetch a named icon from Google."""

LOGO = str(_HERE / "logo.png")

GROUPS = {
    "Learn how they write": ("corpus", "authors", "train"),
    "Ask who wrote it": ("attribute", "threshold", "compare", "demo"),
    "More": ("experiments", "cases", "bin"),
}
PAGES = tuple(name for names in GROUPS.values() for name in names)
IN_VIEW = len(PAGES) - len(GROUPS["More"])
"""How many pages the sidebar lists until it is asked for more."""


def path_of(name: str) -> str:
    return str(_HERE.parent / f"{name}.py")


def all_pages() -> dict[str, list[StreamlitPage]]:
    return {
        group: [st.Page(path_of(name), title=name.title(), url_path=name) for name in names]
        for group, names in GROUPS.items()
    }


def go_to(name: str) -> NoReturn:
    st.switch_page(path_of(name), query_params=address.whole())


def equip_browser() -> None:
    st.html(_HERE / "page.css")
    with st.container(key="script"):
        st.html(_script(), unsafe_allow_javascript=True)


@cache
def _script() -> str:
    paths = json.dumps(["/", *(f"/{name}" for name in PAGES)])
    return f"<script>({(_HERE / 'browser.js').read_text(encoding='utf-8')})({paths})</script>"
