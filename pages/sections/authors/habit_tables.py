"""What the tables of habits on the Authors page share."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

_STACKING = (
    '<style>.st-key-halves [data-testid="stColumn"] { min-width: min(100%, 20rem); }'
    '.st-key-halves-wide [data-testid="stColumn"] { min-width: min(100%, 33rem); }'
    '.st-key-halves-wide [data-testid="stColumn"]:last-child { min-width: min(100%, 20rem); }</style>'
)


def halves(*, wide: bool = False) -> Sequence[DeltaGenerator]:
    """A list, or a `wide` table, and its opened row. In a narrow window the row goes below."""
    st.html(_STACKING)
    return st.container(key="halves-wide" if wide else "halves").columns((10, 11), gap="medium")


def share_columns(table: pd.DataFrame, unit: str, counted: str) -> dict[str, Any]:
    """The author's share and the others', as bars on one scale, each beside its count in `counted`."""
    columns = {}
    for prefix, label, whose in (("", "This author", "their"), ("others_", "Others", "everyone else’s")):
        columns[f"{prefix}share"] = share_column(table, label, f"The share of {whose} {unit} that hold it.")
        columns[f"{prefix}{counted}"] = st.column_config.NumberColumn(
            "By others" if prefix else "Count",
            help=f"How many of {whose} {unit} hold it.",
            format="localized",
            width=72 if prefix else 52,
        )
    return columns


def share_column(table: pd.DataFrame, label: str, help: str) -> Any:
    """A full bar is the table's highest `share`."""
    most = float(table["share"].max())
    return st.column_config.ProgressColumn(
        label, help=help, format="percent", step=0.001, max_value=most, width=105
    )
