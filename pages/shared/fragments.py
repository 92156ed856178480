"""Parts of a page that run again by themselves, and tabs of which only the open one runs."""

import functools
from collections.abc import Callable, Mapping
from typing import ParamSpec

import streamlit as st
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from pages.shared import browser_tab, current
from pages.shared.binding import bind, in_address
from pages.shared.mistakes import handled

_Arguments = ParamSpec("_Arguments")


def fragment(draw: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """`st.fragment` with the handler of mistakes, which it would otherwise run outside of.

    If the tab's corpus or model has been deleted or renamed elsewhere, the whole page is drawn instead.
    """

    @functools.wraps(draw)
    def guarded(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> None:
        if browser_tab.this().seen.get("names") != _names():
            st.rerun()
        with handled():
            draw(*arguments, **named)

    return st.fragment(guarded)


def note_names() -> None:
    """At the start of a full run."""
    browser_tab.this().seen["names"] = _names()


def sections(
    parts: Mapping[str, Callable[_Arguments, None]],
    key: str,
    /,
    *arguments: _Arguments.args,
    **named: _Arguments.kwargs,
) -> None:
    """Tabs by title, of which the open one is in the address and is given the arguments."""
    titles = list(parts)
    tabs = st.tabs(titles, **in_address("section", titles, key))
    for tab, draw in zip(tabs, parts.values(), strict=True):
        if tab.open:
            with tab, handled():
                draw(*arguments, **named)


def disclosure(label: str, name: str, *, at_first: bool = False) -> ExpanderContainer:
    """An expander that stays as the user left it, for as long as the tab is open. `.open` says how."""
    disclosed = browser_tab.this().disclosed
    shown = disclosed.get(name, at_first)
    return st.expander(label, shown, **bind(f"open-{name}", shown, lambda now: disclosed.update({name: now})))


def _names() -> list[str | None]:
    return [saved.name if saved else None for saved in map(current.chosen, ("corpus", "model"))]
