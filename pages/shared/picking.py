"""A table in which a click chooses a row."""

from typing import Any

import pandas as pd
import streamlit as st

from pages.shared import results

HEIGHT = 423
"""The header and eleven rows."""
_MOST_ROWS = 1000


def pick_row(table: pd.DataFrame, name: str, columns: dict[str, Any], *, version: object) -> "pd.Series[Any]":
    """The row last clicked, at first the top one. A new `version` forgets the click.

    Only `columns` are shown, with their labels or configurations; the download has all.
    """
    clicked = st.dataframe(
        table[list(columns)].head(_MOST_ROWS),
        hide_index=True,
        column_config=columns,
        height=HEIGHT if len(table) > 11 else "content",
        placeholder="–",
        on_select="rerun",
        selection_mode="single-cell",
        key=f"pick-{name}-{version}",
    ).selection.cells
    if len(table) > _MOST_ROWS:
        st.caption(f"The first {_MOST_ROWS:,} of {len(table):,}. The download has them all.")
    results.download(table, name)
    return table.iloc[clicked[0][0] if clicked else 0]
