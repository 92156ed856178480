"""When two accounts post, against when the others do."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import BLUE, GREY, ORANGE, blank_figure


def hours_of_day(hours: pd.DataFrame) -> go.Figure:
    """`hours` is a `Comparison`'s."""
    figure = blank_figure("Hour of the day (UTC)", "Share of messages", height=240)
    hint = "%{y:.0%} from %{x}:00"
    for column, colour, hatching in (("known", BLUE, ""), ("questioned", ORANGE, "/")):
        marker = {"color": colour, "pattern": {"shape": hatching}}
        figure.add_bar(
            x=hours["hour"], y=hours[column], name=column.title(), marker=marker, hovertemplate=hint
        )
    if hours["background"].any():
        figure.add_scatter(
            x=hours["hour"],
            y=hours["background"],
            name="Others",
            mode="lines",
            line={"color": GREY},
            hovertemplate=hint,
        )
    figure.update_layout(xaxis={"dtick": 3, "zeroline": False}, yaxis={"tickformat": ".0%"})
    return figure
