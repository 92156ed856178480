"""A table in which a click chooses a row."""

import zlib
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.shared import address, results

HEIGHT = 423
"""The header and eleven rows."""


def pick_row(
    table: pd.DataFrame,
    name: str,
    columns: dict[str, Any],
    *,
    version: object,
    more: Mapping[str, str] | None = None,
) -> "pd.Series[Any]":
    """The row last clicked, at first the top one. The click is in the address, for this `version` only.

    Only `columns` are shown, with their labels or configurations. The download has `more` too.
    """
    own = f"{zlib.crc32(ascii((name, version)).encode()):x}-"
    place = address.get("row").removeprefix(own)
    clicked = int(place) if place.isdecimal() and int(place) < len(table) else None
    grid(
        table,
        name,
        columns,
        version=own,
        marked=clicked,
        on_click=lambda at: address.change(row=f"{own}{at}"),
    )
    results.download(
        lambda: results.labelled(table[[*columns, *(more or {})]], columns | dict(more or {})), name
    )
    return table.iloc[clicked or 0]


def grid(
    table: pd.DataFrame,
    name: str,
    columns: dict[str, Any],
    *,
    version: object,
    marked: int | None,
    on_click: Callable[[int], None],
    height: int = HEIGHT,
) -> None:
    """`marked` and what `on_click` gets are positions of rows. Another `version` is another table."""
    key = f"pick-{name}-{hash(version)}"
    held = st.session_state[key]["selection"]["cells"] if key in st.session_state else []
    if (held[0][0] if held else None) != marked:
        cells = [] if marked is None else [[marked, next(iter(columns))]]
        st.session_state[key] = {"selection": {"cells": cells}}

    def selected() -> None:
        nonlocal marked
        # A browser can send the mark back along with another control's change, and that is no click.
        if (cells := st.session_state[key]["selection"]["cells"]) and cells[0][0] != marked:
            on_click(marked := cells[0][0])

    st.dataframe(
        results.rounded(table[list(columns)], columns),
        hide_index=True,
        column_config=columns,
        height=height if 35 * (len(table) + 1) > height else "content",
        placeholder="–",
        on_select=selected,
        selection_mode="single-cell",
        key=key,
    )


def opened() -> DeltaGenerator:
    """The place for the chosen row's details. After a click, `browser.js` scrolls it into view."""
    return st.container(key="opened-row")
