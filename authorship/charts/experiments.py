"""The charts of the experiments: figures 3 to 7 of Schwartz et al., and tables 4 to 8 of Pokou et al."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.series import PERCENT, length_labels, line_style
from authorship.charts.style import BLUE, GREY, blank_figure, plain

_TITLES = {"messages": "Messages an author", "authors": "Candidate authors"}
_SHOWN_RANKS = 20
_ROW_HEIGHT, _MOST_HEIGHT = 26, 1600


def accuracy_curves(table: pd.DataFrame, by: str) -> go.Figure:
    """A line a method with its 95% interval, above the line of chance. `by` is `messages` or `authors`."""
    figure = blank_figure(_TITLES[by], "Accuracy", height=440)
    for number, (method, own) in enumerate(table.groupby("method", sort=False)):
        figure.add_scatter(
            x=own[by],
            y=own["accuracy"],
            name=plain(method),
            error_y={
                "array": own["high"] - own["accuracy"],
                "arrayminus": own["accuracy"] - own["low"],
                "thickness": 1,
            },
            hovertemplate="%{y:.1%}",
            **line_style(number),
        )
    steps = table.drop_duplicates(by)
    figure.add_scatter(
        x=steps[by],
        y=steps["chance"],
        name="guessing",
        mode="lines+markers",
        line={"color": GREY, "width": 1},
        marker={"size": 3},
        hovertemplate="%{y:.1%}",
    )
    figure.update_layout(
        xaxis={"type": "log", "tickvals": steps[by]}, yaxis=PERCENT | {"rangemode": "tozero"}, hovermode="x"
    )
    return figure


def precision_recall_curves(table: pd.DataFrame, by: str) -> go.Figure:
    """A curve for each method and each number of `messages` or of `authors`."""
    figure = blank_figure(
        "Recall: messages rightly attributed", "Precision: answers that are right", height=440
    )
    several = table["method"].nunique() > 1
    for number, ((method, step), own) in enumerate(table.groupby(["method", by], sort=False)):
        figure.add_scatter(
            x=own["recall"],
            y=own["precision"],
            customdata=own[["threshold", "answers"]],
            name=f"{plain(method)}, {step:,} {by}" if several else f"{step:,} {by}",
            hovertemplate="Threshold %{customdata[0]:.2f}: %{y:.1%} of %{customdata[1]:,} answers right, "
            "recall %{x:.1%}",
            **line_style(number),
        )
    figure.update_layout(xaxis=PERCENT | {"rangemode": "tozero"}, yaxis=PERCENT)
    return figure


def success_by_rank(table: pd.DataFrame) -> go.Figure:
    """A line for each length of pattern."""
    figure = blank_figure("Among the first … candidates", "Tests whose author is there", height=400)
    table = table[table["rank"] <= _SHOWN_RANKS]
    for number, (label, own) in enumerate(table.groupby(length_labels(table), sort=False)):
        figure.add_scatter(x=own["rank"], y=own["success"], name=label, **line_style(number))
    figure.update_layout(xaxis={"dtick": 1}, yaxis=PERCENT | {"range": [0, 1.04]}, hovermode="x")
    return figure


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


EXPERIMENT_CHARTS: dict[str, Callable[[pd.DataFrame], go.Figure]] = {
    "accuracy-by-size": partial(accuracy_curves, by="messages"),
    "accuracy-by-authors": partial(accuracy_curves, by="authors"),
    "precision-by-size": partial(precision_recall_curves, by="messages"),
    "precision-by-authors": partial(precision_recall_curves, by="authors"),
    "feature-sets": partial(accuracy_curves, by="messages"),
    "success-by-rank": success_by_rank,
    "success-by-parameters": success_by_parameters,
    "success-by-author": success_by_author,
}
