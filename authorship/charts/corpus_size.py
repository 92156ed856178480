"""How a corpus's texts are spread over authors and over time."""

import pandas as pd
import plotly.graph_objects as go

from authorship.charts.style import BLUE, GREY, author_colour, blank_figure, plain, shortened

_HEIGHT = 300
_MOST_NAMED = 14
_LONGEST_LABEL = 24
_DAY = pd.Timedelta(days=1)
_SHORT_SPAN = 7 * _DAY
"""On a shorter axis Plotly marks hours, or microseconds, so the days are given."""


def texts_per_author(table: pd.DataFrame) -> go.Figure:
    """A named bar for each of a few authors; for many, their outline, named on hover."""
    names, places = table["author"].map(plain).tolist(), list(range(1, len(table) + 1))
    hover = {"customdata": names, "hovertemplate": "%{customdata}: %{value:,}<extra></extra>"}
    if len(table) > _MOST_NAMED:
        figure = blank_figure("Authors, from most to fewest messages", "Messages", height=_HEIGHT)
        figure.add_bar(x=places, y=table["texts"], marker={"color": GREY, "line": {"width": 0}}, **hover)
        return figure.update_layout(bargap=0.15 if len(table) <= 100 else 0)
    figure = blank_figure("Messages", height=_HEIGHT)
    colours = table["author"].map(author_colour).tolist()
    figure.add_bar(y=places, x=table["texts"], orientation="h", marker={"color": colours}, **hover)
    labels = [plain(shortened(name, _LONGEST_LABEL)) for name in table["author"]]
    return figure.update_yaxes(tickvals=places, ticktext=labels, autorange="reversed", showgrid=False)


def texts_over_time(table: pd.DataFrame) -> go.Figure:
    period = table.columns[0]
    figure = blank_figure("", f"Messages a {period}", height=_HEIGHT)
    first, last = table[period].min(), table[period].max()
    if last - first < _SHORT_SPAN:
        figure.update_xaxes(range=[first - _DAY, last + _DAY], tickvals=pd.date_range(first, last))
        figure.update_xaxes(tickformat="%d %b<br>%Y")
    return figure.add_bar(
        x=table[period],
        y=table["texts"],
        width=0.8 * _DAY / pd.Timedelta(milliseconds=1) if period == "day" else None,
        marker={"color": BLUE, "line": {"width": 0}},
        hovertemplate=f"The {period} from %{{x|%d %b %Y}}: %{{y:,}}<extra></extra>",
    )
