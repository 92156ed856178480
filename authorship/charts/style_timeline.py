"""An account's messages in order: how like the shaded stretch each is, and how like the rest."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import BLUE, GREY, ORANGE, blank_figure

_SMOOTHING = 7
_LINES = (
    ("like_rest", "Like the rest", BLUE, "solid"),
    ("like_stretch", "Like the shaded part", ORANGE, "dash"),
)


def style_timeline(timeline: pd.DataFrame, changed: bool) -> go.Figure:
    """`timeline` is `Changes.timeline`. With one writer the two lines run together; with two they cross."""
    figure = blank_figure("Message", "Likeness (0 is a stranger's)", height=320)
    days = timeline["time"].dt.strftime("%d %b %Y").fillna("")
    for column, name, colour, dash in _LINES:
        window = max(_SMOOTHING, len(timeline) // 30)
        figure.add_scatter(
            x=timeline["message"],
            y=timeline[column].rolling(window, center=True, min_periods=1).mean(),
            name=name,
            mode="lines",
            line={"color": colour, "dash": dash, "width": 2.5},
            customdata=days,
            hovertemplate="Message %{x} %{customdata}: %{y:.2f}",
        )
    stretch = timeline.loc[timeline["in_stretch"], "message"]
    figure.add_vrect(
        x0=stretch.iloc[0] - 0.5,
        x1=stretch.iloc[-1] + 0.5,
        fillcolor=ORANGE if changed else GREY,
        opacity=0.18 if changed else 0.1,
        line_width=0,
        layer="below",
    )
    figure.update_layout(yaxis={"rangemode": "tozero"})
    return figure
