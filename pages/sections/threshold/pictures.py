"""The two charts on which the threshold is set: the precision-recall curve, and the held-out chances."""

from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authorship.attribution.replay import chance_histogram
from authorship.charts.chance_distributions import chance_distributions
from authorship.charts.operating_curve import operating_curve
from authorship.decision.threshold import OperatingPoint, Rule, curve
from pages.shared import behaviour, current, results, rule
from pages.shared.memory import remembered

_SCRIPT = Path(__file__).with_name("picking.js")
_HEIGHT = 250
_STOPS = np.arange(201) / 200
"""The slider's own steps."""


def show(id: str, size: int, point: OperatingPoint, left: DeltaGenerator, right: DeltaGenerator) -> None:
    table = curve_table(id, point.rule.strangers, size)
    trade = operating_curve(table, point)
    spread = chance_distributions(chance_histogram(current.model(id), point.rule, size), point.threshold)
    with left.container(key="tune-curve"):
        results.chart(_pickable(trade), "precision-recall")
    with right.container(key="tune-chances"):
        results.chart(_pickable(spread), "held-out-chances")
        charts = {
            "tune-curve": _curve_stops(trade),
            "tune-chances": [[at, at, None] for at in _STOPS.tolist()],
        }
        behaviour.attach(
            _SCRIPT, {"charts": charts, "threshold": point.threshold}, on_threshold_change=lambda: _picked(id)
        )


@remembered("Drawing the curve", keep=8)
def curve_table(id: str, strangers: float, size: int) -> pd.DataFrame:
    return curve(current.model(id).predictions(Rule(strangers), size), strangers)


def _pickable(figure: go.Figure) -> go.Figure:
    """Without zooming, so that a place in the plot always means the same."""
    fixed = {"fixedrange": True}
    return figure.update_layout(height=_HEIGHT, dragmode=False, xaxis=fixed, yaxis=fixed)


def _curve_stops(figure: go.Figure) -> list[list[float]]:
    line, layout = figure.data[0], figure.layout
    across, up = np.interp(line.x, layout.xaxis.range, (0, 1)), np.interp(line.y, layout.yaxis.range, (0, 1))
    stops = np.column_stack([line.customdata, across, up])
    found: list[list[float]] = stops[np.isfinite(stops).all(axis=1)].tolist()
    return found


def _picked(id: str) -> None:
    if (threshold := st.session_state[_SCRIPT.stem].get("threshold")) is not None:
        rule.set_threshold(id, float(threshold))
