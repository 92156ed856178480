"""The two pictures on which a threshold is set, as SVG, each with the places that stand for a threshold."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.charts.style import BLUE, GREY, ORANGE, PINK, VERMILION
from authorship.charts.templating import templates
from authorship.decision.threshold import OperatingPoint

_MOST_POINTS = 250
_STEPS = np.arange(201) / 200
"""The slider's own."""
_COLOURS = {"Right answers": BLUE, "Mix-ups": ORANGE, "Strangers": PINK}
_LABEL_HEIGHT = 22


class Picture(NamedTuple):
    svg: str
    """Its group of the class `aw-marker` is moved to the threshold's place by a translation."""
    stops: list[list[float]]
    """`threshold, x, y`, in the units of the SVG's view box."""


class _Plot(NamedTuple):
    """The edges of the area within the axes, and the size of the whole picture."""

    left: float
    right: float = 400
    top: float = 12
    bottom: float = 205
    width: float = 420
    height: float = 250

    def x(self, share: Floats | float) -> Floats:
        return np.round(np.interp(share, (0, 1), (self.left, self.right)), 1)

    def y(self, share: Floats | float, lowest: float) -> Floats:
        return np.round(np.interp(share, (lowest, 1), (self.bottom, self.top)), 1)


def trade_off(curve: pd.DataFrame, point: OperatingPoint) -> Picture:
    """Precision against recall. `curve` is `threshold.curve` at the point's share of strangers."""
    rows = curve.iloc[np.unique(np.linspace(0, len(curve) - 1, min(len(curve), _MOST_POINTS)).astype(int))]
    rows = rows.dropna(subset=["precision", "recall"])
    plot = _Plot(left=62)
    lowest = np.floor(10 * min([*rows["precision"], point.rule.precision]) - 0.01).clip(0) / 10
    stops = np.column_stack(
        [rows["threshold"], plot.x(rows["recall"].to_numpy()), plot.y(rows["precision"].to_numpy(), lowest)]
    ).tolist()
    svg = _part("trade_off", plot, lowest, stops, point, BLUE, GREY, VERMILION)
    return Picture(svg, stops)


def chances(histogram: pd.DataFrame, threshold: float) -> Picture:
    """`histogram` is `replay.chance_histogram`. Each kind of case has a row, and a scale of its own."""
    plot, kinds = _Plot(left=16), list(histogram.groupby("kind", sort=False))
    height = (plot.bottom - plot.top) / max(len(kinds), 1)
    rows = [
        {
            "label": f"{kind}: {bins['named'].sum() / bins['cases'].sum():.0%} get a name",
            "colour": _COLOURS[str(kind)],
            "top": plot.top + row * height,
            "bottom": plot.top + (row + 1) * height,
            "bars": zip(
                plot.x(bins["from"].to_numpy()),
                plot.x(bins["to"].to_numpy()),
                (height - _LABEL_HEIGHT) * bins["cases"] / bins["cases"].max(),
                strict=True,
            ),
        }
        for row, (kind, bins) in enumerate(kinds)
    ]
    stops = np.column_stack([_STEPS, plot.x(_STEPS), np.zeros(len(_STEPS))]).tolist()
    return Picture(_part("chances", plot, rows, threshold, GREY, VERMILION), stops)


def _part(name: str, *values: object) -> str:
    return str(getattr(templates().get_template("threshold_pictures.html").module, name)(*values)).strip()
