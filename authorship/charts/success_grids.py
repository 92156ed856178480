"""Success at the first rank as a shaded table: tables 4 to 8 of Pokou et al."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.series import PERCENT, length_labels
from authorship.charts.style import BLUE, blank_figure, plain

_ROW_HEIGHT, _MOST_HEIGHT = 26, 1600


def success_by_parameters(table: pd.DataFrame) -> go.Figure:
    """A row for each k and gap."""
    rows = "top " + table["k"].astype(str) + ", gap " + table["maxgap"].astype(str)
    return _grid(table["r1"], rows, length_labels(table))


def success_by_author(table: pd.DataFrame) -> go.Figure:
    """A row for each author, the easiest first."""
    ease = table.groupby("author")["success"].transform("mean")
    table = table.loc[ease.sort_values(ascending=False, kind="stable").index]
    return _grid(table["success"], table["author"].map(plain), length_labels(table))


def _grid(values: "pd.Series[float]", rows: "pd.Series[str]", columns: "pd.Series[str]") -> go.Figure:
    grid = pd.crosstab(rows, columns, values, aggfunc="mean").loc[rows.unique(), columns.unique()]
    height = 110 + _ROW_HEIGHT * len(grid)
    figure = blank_figure("Length of patterns", height=min(max(height, 240), _MOST_HEIGHT))
    figure.add_heatmap(
        z=grid.to_numpy(),
        x=list(grid.columns),
        y=list(grid.index),
        zmin=0,
        zmax=1,
        xgap=2,
        ygap=2 * (height <= _MOST_HEIGHT),
        colorscale=[[0, "#EAF3F9"], [1, BLUE]],
        colorbar=PERCENT | {"title": {"text": "Ranked first"}, "thickness": 12},
        texttemplate="%{z:.0%}" if height <= _MOST_HEIGHT else "",
        hovertemplate="%{y}, %{x}: %{z:.1%}<extra></extra>",
    )
    figure.update_layout(
        xaxis={"type": "category", "showgrid": False},
        yaxis={"type": "category", "autorange": "reversed", "showgrid": False},
    )
    return figure
