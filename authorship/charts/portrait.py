"""An author's portrait as HTML, for the page and a file alike. The parts need `stylesheet` on the page."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from authorship.charts.style import GREY
from authorship.charts.templating import templates
from authorship.features.patterns import FlexiblePatterns
from authorship.features.style_runs import StyleRuns
from authorship.profiles import sentences
from authorship.profiles.contrast import FEWEST_USES
from authorship.profiles.forms import WrittenForm
from authorship.profiles.known import DEFAULT_K
from authorship.profiles.legend import legend_of
from authorship.profiles.portraits import Portrait, Portraits
from authorship.profiles.reading import CATEGORIES, STYLE
from authorship.storage.files import atomic
from authorship.text.masking import END, START, show
from authorship.version import __version__

_OPENING_SIGNATURES, _MOST_SIGNATURES = (4, 2), (26, 12)
"""How many are shown: of style, and of each other category."""


def stylesheet() -> Markup:
    return Markup(f"<style>{templates().get_template('portrait.css').render()}</style>")


def portrait(portraits: Portraits, author: str, signatures: tuple[int, int] = _OPENING_SIGNATURES) -> Markup:
    """Style, then the first few signatures, then topics and circumstances. Each row opens to its messages."""
    holding, shown = list(portraits.signatures(author).itertuples()), []
    for category in CATEGORIES:
        shown += [row for row in holding if row.category == category][: signatures[category != STYLE]]
    return _part("portrait", portraits, author, holding, shown)


def in_words(forms: Sequence[WrittenForm]) -> Markup:
    """A feature in bold, inside the words where it occurs."""
    return Markup(vars(templates().get_template("forms.html").module)["in_words"](forms))


def example_of(signature: Any) -> str:
    """For a row of signatures, the words that a masked run or a pattern stands for, if they differ."""
    bold = signature.forms[0].match.replace("␣", " ").replace(show(START), "").replace(show(END), "")
    stands_for_others = signature.kind in (StyleRuns.name, FlexiblePatterns.name)
    return signature.example if stands_for_others and signature.example.strip() != bold.strip() else ""


def side_by_side(portraits: Portraits, first: str, second: str) -> Markup:
    return _part("side_by_side", portraits, first, second)


def too_few(portraits: Portraits, author: str) -> Markup:
    """Why an author can show no habit, with what they wrote. Empty if they have enough."""
    number = portraits.number(author)
    originals = int(portraits.writers.originals[number])
    if originals >= FEWEST_USES:
        return Markup()
    rows = (portraits.occasions.authors == number).nonzero()[0]
    return _part("too_few", author, len(rows), originals, [portraits.text(row) for row in rows[:FEWEST_USES]])


def whole(shown: Portrait) -> Markup:
    """A portrait or two side by side, under a heading, or why an author has none."""
    portraits, author, beside = shown.portraits, shown.author, shown.beside
    body = too_few(portraits, author)
    if beside is None:
        body = body or portrait(portraits, author, _MOST_SIGNATURES)
    else:
        body = body or too_few(portraits, beside) or side_by_side(portraits, author, beside)
    return Markup("<h1>{}</h1>\n{}").format(shown.title, body)


def portrait_page(portraits: Portraits, author: str, beside: str | None = None) -> str:
    """One HTML file that runs and fetches nothing: a portrait, or with `beside` two side by side."""
    shown, template = portraits.show(author, beside), templates().get_template("portrait_page.html")
    return template.render(portraits=portraits, title=shown.title, body=whole(shown), version=__version__)


def write_portrait(
    portraits: Portraits,
    author: str,
    path: str | os.PathLike[str],
    *,
    beside: str | None = None,
    overwrite: bool = False,
) -> None:
    """Save a portrait as one HTML file. It quotes messages by the author and by others.

    Parameters
    ----------
    portraits
        What `portraits(corpus)` gives.
    author
        Whose portrait.
    path
        The file to write.
    beside
        Another author, to show the two side by side.
    overwrite
        Replace the file if it exists.

    Examples
    --------
    >>> import tempfile, authorship
    >>> found = authorship.portraits(authorship.read("sample_data/tweets.csv"))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     authorship.write_portrait(found, "nanna_quibble", f"{folder}/nanna.html")
    """
    with atomic(Path(path), overwrite=overwrite) as scratch:
        scratch.write_bytes(portrait_page(portraits, author, beside).encode())


@cache
def _macros() -> jinja2.environment.TemplateModule:
    shared = {
        "words": sentences,
        "grey": GREY,
        "k": DEFAULT_K,
        "example_of": example_of,
        "legend_of": legend_of,
    }
    return templates().get_template("portrait.html").make_module(shared)


def _part(name: str, *values: Any) -> Markup:
    return Markup(getattr(_macros(), name)(*values))
