"""A table in which a click chooses a row."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.shared import results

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
    """The row last clicked, at first the top one. A new `version` forgets the click.

    Only `columns` are shown, with their labels or configurations. The download has `more` too.
    """
    clicked = grid(table, name, columns, version=version)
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
    on_click: Callable[[int], None] | None = None,
    height: int = HEIGHT,
) -> int | None:
    """The position of the row last clicked."""
    key = f"pick-{name}-{hash(version)}"

    def selected() -> None:
        if on_click and (cells := st.session_state[key].selection.cells):
            on_click(cells[0][0])

    cells = st.dataframe(
        results.rounded(table[list(columns)], columns),
        hide_index=True,
        column_config=columns,
        height=height if 35 * (len(table) + 1) > height else "content",
        placeholder="–",
        on_select=selected,
        selection_mode="single-cell",
        key=key,
    ).selection.cells
    return cells[0][0] if cells else None


def opened() -> DeltaGenerator:
    """The place for the chosen row's details. After a click, `browser.js` scrolls it into view."""
    return st.container(key="opened-row")
