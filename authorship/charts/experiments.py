"""The chart of each experiment."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.accuracy_curves import accuracy_curves
from authorship.charts.precision_recall_curves import precision_recall_curves
from authorship.charts.success_by_rank import success_by_rank
from authorship.charts.success_grids import success_by_author, success_by_parameters

EXPERIMENT_CHARTS: dict[str, Callable[[pd.DataFrame], go.Figure]] = {
    "accuracy-by-size": partial(accuracy_curves, by="messages"),
    "accuracy-by-authors": partial(accuracy_curves, by="authors"),
    "precision-by-size": partial(precision_recall_curves, by="messages"),
    "precision-by-authors": partial(precision_recall_curves, by="authors"),
    "feature-sets": partial(accuracy_curves, by="messages"),
    "success-by-rank": success_by_rank,
    "success-by-parameters": success_by_parameters,
    "success-by-author": success_by_author,
}
