"""The leading authors' probabilities in each passage of a long text."""

import pandas as pd
import plotly.graph_objects as go

from authorship.attribution.outline import passage_chances
from authorship.charts.style import DASHES, MARKERS, author_colour, blank_figure, plain


def along_text(table: pd.DataFrame) -> go.Figure:
    """`table` is `Case.along_text`."""
    column, meaning = passage_chances(table)
    figure = blank_figure("Passage", meaning)
    for number, (author, own) in enumerate(table.groupby("author", sort=False)):
        figure.add_scatter(
            x=own["passage"],
            y=own[column],
            customdata=own[["message", "begin", "end"]],
            name=plain(author),
            mode="lines+markers" if len(own) <= 100 else "lines",
            line={"color": author_colour(str(author)), "dash": DASHES[number % len(DASHES)]},
            marker={"symbol": MARKERS[number % len(MARKERS)], "size": 7},
            hovertemplate="%{y:.1%} in message %{customdata[0]}, "
            "characters %{customdata[1]:,}–%{customdata[2]:,}",
        )
    figure.update_layout(
        xaxis={"dtick": 1 + int(table["passage"].max()) // 20},
        yaxis={"tickformat": ".0%", "range": [0, 1.03]},
    )
    return figure
