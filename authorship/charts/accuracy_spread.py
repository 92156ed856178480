"""How held-out accuracy varies among authors who are too many for a bar each."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import BLUE, blank_figure


def accuracy_spread(table: pd.DataFrame) -> go.Figure:
    """`table` is `metrics.by_author`."""
    counts, edges = np.histogram(table["accuracy"], np.arange(11) / 10)
    figure = blank_figure("The author's held-out messages attributed rightly", "Authors", height=400)
    figure.add_bar(
        x=edges[:-1] + 0.05, y=counts, marker_color=BLUE, hovertemplate="%{y:,} authors<extra></extra>"
    )
    figure.update_layout(xaxis={"tickformat": ".0%", "range": [0, 1.01]}, bargap=0.05)
    return figure
