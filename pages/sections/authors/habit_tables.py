"""What the tables of habits on the Authors page share."""

from typing import Any

import pandas as pd
import streamlit as st

HALVES = (11, 10)
KEY = (
    "␣ is a space, ↵ a new line, … a slot for other words, ⟨start⟩ and ⟨end⟩ the ends of a message. "
    "REF, URL, NUM, TIME and DATE stand for any mention, link, number, time and date."
)


def share_columns(table: pd.DataFrame, unit: str) -> dict[str, Any]:
    """The author's share and the others', as bars on one scale."""
    return {
        "share": share_column(table, "This author", f"The share of their {unit} that hold it."),
        "others_share": share_column(table, "Others", f"The share of everyone else’s {unit} that hold it."),
    }


def share_column(table: pd.DataFrame, label: str, help: str) -> Any:
    """A full bar is the table's highest `share`."""
    most = float(table["share"].max())
    return st.column_config.ProgressColumn(
        label, help=help, format="percent", step=0.001, max_value=most, width=115
    )
