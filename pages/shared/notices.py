"""Errors, warnings and notes. Their words may quote a user's text, so they are never read as Markdown."""

from typing import Literal

import streamlit as st

from pages.shared import browser_tab
from pages.shared.text import verbatim, without_flags

_LOOKS = {
    "error": ("Problem: ", "213,94,0"),
    "warning": ("Caution: ", "230,159,0"),
    "note": ("", "86,180,233"),
}


def notice(message: str, kind: Literal["error", "warning", "note"] = "note") -> None:
    opening, colour = _LOOKS[kind]
    box = f"background:rgba({colour},.14);border-left:4px solid rgb({colour})"
    verbatim(opening + without_flags(message), f"{box};border-radius:6px;padding:.6rem .9rem")


def say(markdown: str) -> None:
    """Tell the user what has happened, even if the page is drawn anew first. Put names through `literal`."""
    browser_tab.this().news.append(markdown)


def tell_news() -> None:
    news = browser_tab.this().news
    while news:
        st.toast(news[0], duration="long")
        del news[0]
