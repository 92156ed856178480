"""Precision against recall as the threshold rises: figures 5 and 6 of Schwartz et al."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.series import PERCENT, line_style
from authorship.charts.style import blank_figure, plain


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
