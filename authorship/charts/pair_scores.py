"""Where a compared pair falls among the background's same-author and different-author pairs."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import BLUE, GREY, ORANGE, blank_figure

_LOOKS = ((BLUE, ""), (ORANGE, "/"))


def pair_scores(pairs: pd.DataFrame, log10_ratio: float) -> go.Figure:
    """`pairs` and `log10_ratio` are a `Comparison`'s."""
    figure = blank_figure(
        "Likelihood ratio (log10): further right is more alike", "Share of pairs", height=320
    )
    for (name, own), (colour, hatching) in zip(pairs.groupby("pairs", sort=False), _LOOKS, strict=True):
        figure.add_bar(
            x=own["log10_ratio"],
            y=own["share"],
            name=name,
            opacity=0.75,
            marker={"color": colour, "pattern": {"shape": hatching}},
            hovertemplate="%{y:.1%} at about %{x:.1f}",
        )
    top = 1.08 * pairs["share"].max()
    figure.add_scatter(
        x=[log10_ratio, log10_ratio],
        y=[0, top],
        text=["", "This pair"],
        mode="lines+text",
        textposition="top center",
        line={"color": GREY, "width": 3},
        cliponaxis=False,
        showlegend=False,
        hovertemplate="This pair: %{x:.1f}<extra></extra>",
    )
    figure.update_layout(
        barmode="overlay",
        bargap=0.05,
        xaxis={"zeroline": False},
        yaxis={"tickformat": ".0%", "range": [0, 1.1 * top]},
    )
    return figure
