"""Accuracy against the number of messages or of authors: figures 3, 4 and 7 of Schwartz et al."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.series import PERCENT, line_style
from authorship.charts.style import GREY, blank_figure, plain

_TITLES = {"messages": "Messages an author", "authors": "Candidate authors"}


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
