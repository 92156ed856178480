"""The best candidate's chance in held-out cases of each kind, with the threshold through them."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import BLUE, GREY, ORANGE, PINK, VERMILION, blank_figure

_COLOURS = {"Right answers": BLUE, "Mix-ups": ORANGE, "Strangers": PINK}
_TALLEST = 0.68
"""Of a row's height. Its label takes the rest."""


def chance_distributions(histogram: pd.DataFrame, threshold: float) -> go.Figure:
    """`histogram` is `replay.chance_histogram`. Each kind has a row, and a scale of its own."""
    figure = blank_figure("The best candidate's chance")
    kinds = list(histogram.groupby("kind", sort=False))
    for row, (kind, bins) in enumerate(reversed(kinds)):
        cases = bins["cases"]
        figure.add_bar(
            x=(bins["from"] + bins["to"]) / 2,
            y=_TALLEST * cases / cases.max(),
            base=row,
            width=0.92 * (bins["to"] - bins["from"]),
            customdata=cases / cases.sum(),
            marker_color=_COLOURS[str(kind)],
            name=kind,
            hovertemplate="%{customdata:.1%} of them",
        )
        label = f"<b>{kind}</b>: {bins['named'].sum() / cases.sum():.0%} get a name"
        figure.add_annotation(x=0, y=row + 0.83, text=label, xanchor="left", showarrow=False)
    full_height = {"yref": "paper", "y0": 0, "y1": 1}
    figure.add_shape(
        type="rect",
        x0=threshold,
        x1=1,
        fillcolor=GREY,
        opacity=0.15,
        line_width=0,
        layer="below",
        **full_height,
    )
    figure.add_shape(
        type="line", x0=threshold, x1=threshold, line={"color": VERMILION, "width": 3}, **full_height
    )
    figure.add_annotation(
        x=0, y=1, xref="paper", yref="paper", xanchor="left", yanchor="bottom", showarrow=False,
        text="Click or drag on either chart to move the line",
    )  # fmt: skip
    return figure.update_layout(
        barmode="overlay",
        showlegend=False,
        margin={"r": 20},
        xaxis={"tickformat": ".0%", "range": [0, 1]},
        yaxis={"range": [0, max(len(kinds), 1)], "showticklabels": False, "dtick": 1},
    )
