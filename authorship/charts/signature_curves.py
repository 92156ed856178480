"""How many authors have signatures: figures 1 and 2 of Schwartz et al."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.series import line_style
from authorship.charts.style import blank_figure

_TITLES = {"signatures": "Signatures (at least)", "texts": "Messages with a signature (at least)"}


def signature_curves(table: pd.DataFrame, measure: str) -> go.Figure:
    """A falling step line for each k. `measure` is `signatures` or `texts`."""
    figure = blank_figure(_TITLES[measure], "Authors", height=380)
    for number, (k, own) in enumerate(table.groupby("k")):
        figure.add_scatter(
            x=own[measure],
            y=own["authors"],
            name=f"k = {k}%",
            hovertemplate="%{y:,} authors have at least %{x:,}",
            **line_style(number),
        )
    figure.update_traces(line_shape="vh", marker={"size": 6, "maxdisplayed": 12})
    ticks = [step * 10**power for power in range(7) for step in (1, 3)]
    figure.update_yaxes(rangemode="tozero", dtick=1 if table["authors"].max() < 8 else None)
    return figure.update_xaxes(type="log", tickvals=ticks)
