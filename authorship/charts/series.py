"""What the experiments' charts share: telling lines apart, and naming pattern lengths."""

from typing import Any

import pandas as pd

from authorship.charts.style import DASHES, MARKERS, PALETTE
from authorship.plural import counted

PERCENT = {"tickformat": ".0%"}


def line_style(number: int) -> dict[str, Any]:
    """A line's own colour, dash and marker, so that nothing rests on colour."""
    return {
        "mode": "lines+markers",
        "showlegend": True,
        "line": {"color": PALETTE[number % len(PALETTE)], "dash": DASHES[number % len(DASHES)]},
        "marker": {"symbol": MARKERS[number % len(MARKERS)], "size": 8},
    }


def length_labels(table: pd.DataFrame) -> "pd.Series[str]":
    """The paper's n and x in words.

    >>> length_labels(pd.DataFrame({"n": [1, 1, 2], "x": [1, 3, 2]})).tolist()
    ['1 tag', '1–3 tags', '2 tags']
    """
    pairs = zip(table["n"], table["x"], strict=True)
    return pd.Series([f"{n}–{x} tags" if n < x else counted(n, "tag") for n, x in pairs], table.index)
