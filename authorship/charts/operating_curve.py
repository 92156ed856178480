"""Precision against recall for one model, with the chosen threshold on it."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import BLUE, GREY, VERMILION, blank_figure
from authorship.decision.threshold import OperatingPoint

_MOST_POINTS = 250


def operating_curve(curve: pd.DataFrame, point: OperatingPoint) -> go.Figure:
    """`curve` is `threshold.curve` at the point's share of strangers."""
    rows = curve.iloc[np.unique(np.linspace(0, len(curve) - 1, min(len(curve), _MOST_POINTS)).astype(int))]
    figure = blank_figure("Recall: known authors named rightly", "Precision: names right", height=400)
    figure.add_scatter(
        x=rows["recall"],
        y=rows["precision"],
        customdata=rows["threshold"],
        mode="lines",
        name="All thresholds",
        line={"color": BLUE, "width": 3},
        hovertemplate="Threshold %{customdata:.1%}: precision %{y:.1%}, recall %{x:.1%}<extra></extra>",
    )
    if point.rule.threshold is None:
        target = [point.rule.precision] * 2
        line = {"color": GREY, "dash": "dash", "width": 1.5}
        figure.add_scatter(x=[0, 1], y=target, mode="lines", name="Target", line=line, hoverinfo="skip")
    if (precision := point.precision).count:
        above, below = precision.high - precision.value, precision.value - precision.low
        figure.add_scatter(
            x=[point.recall.value],
            y=[precision.value],
            mode="markers",
            name="Yours",
            marker={"color": VERMILION, "size": 15, "symbol": "diamond"},
            error_y={"array": [above], "arrayminus": [below], "color": VERMILION},
            hovertemplate="Precision %{y:.1%}, recall %{x:.1%}<extra></extra>",
            cliponaxis=False,
        )
    lowest = max(min([*rows["precision"], point.rule.precision]) - 0.05, 0)
    figure.update_layout(
        showlegend=True,
        margin={"r": 20},
        xaxis={"tickformat": ".0%", "range": [0, 1]},
        yaxis={"tickformat": ".0%", "range": [lowest, 1.01]},
    )
    return figure
