"""How a joint answer builds, message by message."""

import pandas as pd
import plotly.graph_objects as go

from authorship.attribution.case import Answer
from authorship.charts.style import GREY, author_colour, blank_figure


def joint_answer(table: pd.DataFrame, answer: Answer) -> go.Figure:
    """`table` is `Case.by_message`."""
    figure = blank_figure(
        "Message", "Chance, if it is one of the suspects" if answer.only_among_suspects else "Chance"
    )
    messages, hover = table["message"], "Message %{x}: %{y:.1%}"
    figure.add_bar(
        x=messages,
        y=table["alone"],
        name="From it alone",
        marker_color=GREY,
        opacity=0.5,
        hovertemplate=hover,
    )
    figure.add_scatter(
        x=messages,
        y=table["so_far"],
        name="From all up to here",
        mode="lines+markers",
        line={"color": author_colour(answer.candidate), "width": 3},
        hovertemplate=hover,
    )
    figure.add_scatter(
        x=[messages.min() - 0.5, messages.max() + 0.5],
        y=[answer.threshold] * 2,
        name="Threshold",
        mode="lines",
        line={"color": GREY, "dash": "dash"},
        hoverinfo="skip",
        visible=not answer.only_among_suspects,
    )
    figure.update_layout(
        xaxis={"dtick": 1 + len(table) // 20}, yaxis={"tickformat": ".0%", "range": [0, 1.03]}
    )
    return figure
