"""Tabs of which the less used are gathered under the last."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import streamlit as st

from pages.shared import address
from pages.shared.binding import bind, in_address
from pages.shared.mistakes import handled

_Subject = TypeVar("_Subject")

_MORE = "More"


def sections_and_more(
    main: Mapping[str, Callable[[_Subject], None]],
    more: Mapping[str, Callable[[_Subject], None]],
    key: str,
    subject: _Subject,
) -> None:
    """Only the open section runs. Its own title is in the address, whether or not it is under More."""
    parts, titles = {**main, **more}, [*main, _MORE]
    section = address.get("section") if address.get("section") in parts else titles[0]
    shown = section if section in main else _MORE

    def open_tab(title: str) -> None:
        address.change(section=next(iter(more)) if title == _MORE else title)

    tabs = st.tabs(titles, **bind(key, shown, open_tab))
    with tabs[titles.index(shown)], handled():
        if shown == _MORE:
            st.segmented_control(
                _MORE,
                list(more),
                required=True,
                wrap=True,
                label_visibility="collapsed",
                **in_address("section", list(more), f"{key}-more"),
            )
        parts[section](subject)
