"""A tree in which authors who write alike join early."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.labels import distinct_labels
from authorship.charts.style import GREY, author_colour, blank_figure, plain

_ROW_HEIGHT = 21


def author_tree(nodes: pd.DataFrame, chosen: str) -> go.Figure:
    """`nodes` is `Neighbours.tree`. The `chosen` author is a star."""
    children, leaves = nodes[nodes["parent"] >= 0], nodes.head(len(nodes) // 2 + 1)
    parents = nodes.iloc[children["parent"].tolist()]
    x, y = [], []
    for child, parent in zip(children.itertuples(), parents.itertuples(), strict=True):
        x += [child.distance, parent.distance, parent.distance, None]
        y += [child.place, child.place, parent.place, None]
    figure = blank_figure(
        "Difference in style (1 is usual)", height=max(100 + _ROW_HEIGHT * len(leaves), 300)
    )
    figure.add_scatter(x=x, y=y, mode="lines", line={"color": GREY, "width": 1.5}, hoverinfo="skip")
    names = leaves["author"].tolist()
    figure.add_scatter(
        x=leaves["distance"],
        y=leaves["place"],
        mode="markers",
        hovertext=[plain(name) for name in names],
        hoverinfo="text",
        marker={
            "color": [author_colour(name) for name in names],
            "symbol": ["star" if name == chosen else "circle" for name in names],
            "size": [17 if name == chosen else 10 for name in names],
        },
    )
    labels = {"tickvals": leaves["place"], "ticktext": list(map(plain, distinct_labels(names)))}
    bare = {"showgrid": False, "zeroline": False}
    figure.update_layout(showlegend=False, xaxis=bare, yaxis=labels | bare | {"range": [len(names), -1]})
    return figure
