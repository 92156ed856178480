"""How often the true author is among the first few: tables 4 to 7 of Pokou et al."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.series import PERCENT, length_labels, line_style
from authorship.charts.style import blank_figure

_SHOWN_RANKS = 20


def success_by_rank(table: pd.DataFrame) -> go.Figure:
    """A line for each length of pattern."""
    figure = blank_figure("Among the first … candidates", "Tests whose author is there", height=400)
    table = table[table["rank"] <= _SHOWN_RANKS]
    for number, (label, own) in enumerate(table.groupby(length_labels(table), sort=False)):
        figure.add_scatter(x=own["rank"], y=own["success"], name=label, **line_style(number))
    figure.update_layout(xaxis={"dtick": 1}, yaxis=PERCENT | {"range": [0, 1.04]}, hovermode="x")
    return figure
