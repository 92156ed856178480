"""The HTML templates, which escape every value that they are given."""

from functools import cache

import jinja2
from markupsafe import Markup

from authorship.charts import highlight
from authorship.charts.style import author_colour


@cache
def templates() -> jinja2.Environment:
    return new_environment()


def new_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("authorship.charts"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"author_colour": author_colour}
    environment.filters |= {
        "share": "{:.1%}".format,
        "percent": percent,
        "count": "{:,}".format,
        "marked": lambda text, spans, context: Markup(highlight.marked(text, spans, context=context)),
    }
    return environment


def percent(share: float) -> str:
    """A rare habit must not read as one that nobody has, nor a usual one as unfailing.

    >>> [percent(share) for share in (0, 0.0004, 0.034, 0.256, 0.998, 1)]
    ['0%', '<0.1%', '3.4%', '26%', '>99%', '100%']
    """
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.{int(share < 0.1)}%}".replace(".0", "")
