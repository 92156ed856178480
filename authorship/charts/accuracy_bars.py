"""Held-out accuracy of several groups, each with its interval, or of very many as a histogram."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import BLUE, GREY, author_colour, blank_figure, plain, shortened


def accuracy_bars(table: pd.DataFrame, by: str, title: str = "") -> go.Figure:
    """A bar for each row of `by, accuracy, low, high`, from the top down."""
    names, accuracy = [str(name) for name in table[by]], table["accuracy"]
    figure = blank_figure("Held-out messages attributed rightly", title, height=110 + 26 * len(table))
    figure.add_bar(
        x=accuracy,
        y=list(range(len(names))),
        orientation="h",
        marker_color=[author_colour(name) for name in names] if by == "author" else BLUE,
        marker_opacity=0.6,
        error_x={"array": table["high"] - accuracy, "arrayminus": accuracy - table["low"], "color": GREY},
        customdata=[plain(name) for name in names],
        hovertemplate="%{customdata}: %{x:.0%}<extra></extra>",
    )
    labels = [plain(shortened(name, 28)) for name in names]
    figure.update_layout(
        xaxis={"tickformat": ".0%", "range": [0, 1.01], "showgrid": True},
        yaxis={
            "tickvals": list(range(len(names))),
            "ticktext": labels,
            "range": [len(names) - 0.4, -0.6],
            "showgrid": False,
            "zeroline": False,
        },
    )
    return figure


def accuracy_spread(table: pd.DataFrame) -> go.Figure:
    """`table` is `metrics.by_author`."""
    counts, edges = np.histogram(table["accuracy"], np.arange(11) / 10)
    figure = blank_figure("The author's held-out messages attributed rightly", "Authors", height=400)
    figure.add_bar(
        x=edges[:-1] + 0.05, y=counts, marker_color=BLUE, hovertemplate="%{y:,} authors<extra></extra>"
    )
    figure.update_layout(xaxis={"tickformat": ".0%", "range": [0, 1.01]}, bargap=0.05)
    return figure
