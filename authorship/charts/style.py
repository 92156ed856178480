"""What all charts share. Backgrounds and fonts are left to the page, so light and dark themes both work."""

import html
import zlib

import plotly.graph_objects as go

BLUE, ORANGE, GREEN, PINK, SKY, VERMILION, YELLOW = PALETTE = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#C9B800",
)  # fmt: skip
"""Okabe and Ito's colours, which colour-blind readers can tell apart; the yellow is darkened."""

GREY = "#8A8F98"
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
MARKERS = ("circle", "square", "diamond", "triangle-up", "x", "cross", "star")


def author_colour(author: str) -> str:
    """An author's colour on every page. Authors can share one, so a chart always names them too."""
    return PALETTE[zlib.crc32(author.encode("utf-8", "replace")) % len(PALETTE)]


def plain(text: object) -> str:
    """A user's text as Plotly must be given it, for it reads tags."""
    return html.escape(str(text), quote=False)


def shortened(name: str, most: int = 18) -> str:
    """A name that fits beside a point or on an axis."""
    return name if len(name) <= most else name[: most - 1] + "…"


def blank_figure(x_title: str = "", y_title: str = "", *, height: int = 340) -> go.Figure:
    """An empty figure with the shared layout."""
    return go.Figure(
        layout={
            "template": "none",
            "height": height,
            "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
            "colorway": PALETTE,
            "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.02, "x": 0},
            "xaxis": {"title": {"text": x_title}, "automargin": True},
            "yaxis": {"title": {"text": y_title}, "automargin": True},
        }
    )
