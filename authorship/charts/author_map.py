"""Who writes like whom: a map of the authors, and a tree in which those who write alike join early."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import GREY, author_colour, blank_figure, plain

_LABEL_WIDTH, _LABEL_HEIGHT = 0.016, 0.045
"""A character's room, as a share of the map."""


_ROW_HEIGHT = 21


def author_map(places: pd.DataFrame, marked: Sequence[str]) -> go.Figure:
    """`places` is `Neighbours.map`. The `marked` authors are coloured, and the first of them is a star."""
    figure = blank_figure(height=520)
    indexed = places.set_index("author")
    shown, rest = indexed.loc[list(marked)], indexed.drop(index=list(marked))
    figure.add_scatter(mode="markers", marker={"color": GREY, "size": 5, "opacity": 0.35}, **_points(rest))
    labels = _labels(shown, *(np.ptp(places[axis]) or 1 for axis in "xy"))
    shown, others = shown.iloc[::-1], len(shown) - 1  # The star is drawn last, on top.
    figure.add_scatter(
        mode="markers+text",
        text=labels[::-1],
        textposition="top center",
        cliponaxis=False,
        marker={
            "color": [author_colour(name) for name in shown.index],
            "symbol": ["circle"] * others + ["star"],
            "size": [11] * others + [20],
        },
        **_points(shown),
    )
    bare = {"visible": False}
    figure.update_layout(showlegend=False, xaxis=bare, yaxis=bare, margin={"l": 50, "r": 50})
    return figure


def _points(places: pd.DataFrame) -> dict[str, object]:
    hints = [f"{plain(name)}<br>nearest: {plain(near)}" for name, near in places["nearest"].items()]
    return {"x": places["x"], "y": places["y"], "hovertext": hints, "hoverinfo": "text"}


def _labels(places: pd.DataFrame, width: float, height: float) -> list[str]:
    """Names in order, leaving out one that would overprint an earlier one. Pointing still shows it."""
    taken: list[tuple[float, float, float]] = []
    labels = []
    for name, x, y in zip(
        distinct_labels(places.index.tolist()), places["x"] / width, places["y"] / height, strict=True
    ):
        reach = len(name) * _LABEL_WIDTH / 2
        free = all(abs(x - a) > reach + other or abs(y - b) > _LABEL_HEIGHT for a, b, other in taken)
        taken += [(x, y, reach)] * free
        labels.append(plain(name) * free)
    return labels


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


def distinct_labels(names: Sequence[str], most: int = 18) -> list[str]:
    """Each name without its middle, or whole if that would make two alike.

    >>> distinct_labels(["wimblemouth_rovers_fan_01", "wimblemouth_rovers_fan_02", "ada"])
    ['wimblemou…s_fan_01', 'wimblemou…s_fan_02', 'ada']
    >>> distinct_labels(["aaa1aaa", "aaa2aaa"], 5)
    ['aaa1aaa', 'aaa2aaa']
    """
    tail = (most - 1) // 2
    labels = [name if len(name) <= most else f"{name[: most - 1 - tail]}…{name[-tail:]}" for name in names]
    uses = Counter(labels)
    return [label if uses[label] == 1 else name for label, name in zip(labels, names, strict=True)]
