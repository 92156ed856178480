"""A table in which a click chooses a row."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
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
    by: Sequence[str] = (),
    more: Mapping[str, str] | None = None,
) -> "pd.Series[Any]":
    """The row last clicked, at first the top one. The click is in the address, for this `version` only.

    A row is known by its values in the columns `by`, or else in the first that is shown.
    """
    rows = table[list(by) or list(columns)[:1]].itertuples(index=False, name=None)
    ids = [row_id(version, row) for row in rows]
    return choose_row(table, name, columns, ids, picked(name), partial(pick, name), more=more)


def choose_row(
    table: pd.DataFrame,
    name: str,
    columns: dict[str, Any],
    ids: list[str],
    chosen: str | None,
    keep: Callable[[str], object],
    *,
    more: Mapping[str, str] | None = None,
) -> "pd.Series[Any]":
    """The row whose id is `chosen`, or else the top one. `keep` gets the id of a clicked row.

    Only `columns` are shown, with their labels or configurations. The download has `more` too.
    """
    marked = ids.index(chosen) if chosen in ids else None
    grid(table, name, columns, version=tuple(ids), marked=marked, on_click=lambda at: keep(ids[at]))
    results.download(
        lambda: results.labelled(table[[*columns, *(more or {})]], columns | dict(more or {})), name
    )
    return table.iloc[marked or 0]


def row_id(*identity: object) -> str:
    """A digest, so that an address quotes no name or message."""
    return hashlib.blake2b(ascii(identity).encode(), digest_size=5).hexdigest()


def picked(name: str) -> str | None:
    """The id of the row that is open in the table `name`."""
    return _places().get(name)


def pick(name: str, id: str) -> None:
    address.change(row="_".join(f"{table}.{row}" for table, row in (_places() | {name: id}).items()))


def _places() -> dict[str, str]:
    """Each table has a place of its own in the address, as in `row=handovers.1f0c_likely-pairs.9be2`."""
    places = (place.partition(".") for place in address.get("row").split("_"))
    return {table: row for table, _, row in places if row}


def grid(
    table: pd.DataFrame,
    name: str,
    columns: dict[str, Any],
    *,
    version: object,
    marked: int | None,
    on_click: Callable[[int], object],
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
