"""A list of habits and an opened one, as HTML. They need the portrait's `stylesheet` on the page."""

import base64
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from authorship.charts.style import GREY, SKY
from authorship.charts.templating import templates
from authorship.profiles.usage import Usage

_OWN_MESSAGES, _OTHERS_MESSAGES = 40, 10
_WIDTH, _TOP, _BOTTOM, _SIDE = 400, 24, 54, 20


class Entry(NamedTuple):
    """A line of a list."""

    id: str
    label: str
    """Plain text, or `Markup`."""
    share: float
    others_share: float | None = None
    heading: str = ""
    author: str = ""
    """Whose share it is, in a list of authors."""
    example: str = ""


def entries(rows: Sequence[Entry], author: str) -> Markup:
    """A button for each, whose value is its id."""
    return _part("habits.html", "entries", rows, author, GREY)


def symbols(meanings: Mapping[str, str]) -> Markup:
    return _part("forms.html", "symbols", meanings)


def when(usage: Usage, author: str) -> Markup:
    return _part("habits.html", "when", usage, author)


def messages(find: Callable[[bool, int], pd.DataFrame]) -> Markup:
    """The author's first messages, then a few by others. `find(others, limit)` gives a concordance."""
    sides = []
    for others, most in ((False, _OWN_MESSAGES), (True, _OTHERS_MESSAGES)):
        found = find(others, most + 1)
        sides.append((list(found.head(most).itertuples()), len(found) > most, others))
    return _part("habits.html", "messages", sides)


def count_curve(counts: Mapping[float, int], chosen: float) -> Markup:
    """How many signatures there are at each k, on a logarithmic scale.

    It is a plain picture, which keeps up with a slider better than a Plotly figure does.
    """
    tallest, step = math.log1p(max(*counts.values(), 1)), (_WIDTH - 2 * _SIDE) / (len(counts) - 1)
    line, marks = [], []
    for place, (k, count) in enumerate(counts.items()):
        x, y = _SIDE + place * step, _BOTTOM - (_BOTTOM - _TOP) * math.log1p(count) / tallest
        weight, radius = ("bold", 5) if k == chosen else ("normal", 2.5)
        line.append(f"{x:.0f},{y:.1f}")
        marks.append(
            f'<g font-weight="{weight}"><circle cx="{x:.0f}" cy="{y:.1f}" r="{radius}" fill="{SKY}"/>'
            f'<text x="{x:.0f}" y="{y - 7:.0f}">{count:,}</text>'
            f'<text x="{x:.0f}" y="{_BOTTOM + 17}">{k:g}%</text></g>'
        )
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_BOTTOM + 20}" fill="#7A808A" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">'
        f'<polyline points="{" ".join(line)}" fill="none" stroke="{SKY}" stroke-width="2"/>'
        f'<text x="{_WIDTH}" y="11" text-anchor="end">Signatures at each k</text>{"".join(marks)}</svg>'
    )
    in_words = "Signatures at each k: " + ", ".join(f"{count:,} at {k:g}%" for k, count in counts.items())
    return Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" title="{}" style="{}">').format(
        base64.b64encode(picture.encode()).decode(), in_words, in_words, f"width:100%;max-width:{_WIDTH}px"
    )


def _part(template: str, name: str, *values: Any) -> Markup:
    return Markup(getattr(templates().get_template(template).module, name)(*values))
