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
from authorship.profiles import sentences
from authorship.profiles.contrast import FEWEST_USES
from authorship.profiles.forms import WrittenForm
from authorship.profiles.known import DEFAULT_K
from authorship.profiles.portraits import Portraits
from authorship.storage.files import atomic
from authorship.version import __version__

_OPENING_SIGNATURES, _MOST_SIGNATURES = 4, 25


def stylesheet() -> Markup:
    return Markup(f"<style>{templates().get_template('portrait.css').render()}</style>")


def portrait(portraits: Portraits, author: str, signatures: int = _OPENING_SIGNATURES) -> Markup:
    """Style, then the first few signatures, then topics and circumstances. Each row opens to its messages."""
    return _part("portrait", portraits, author, signatures)


def signatures(portraits: Portraits, author: str) -> Markup:
    """Those that hold, or why none does."""
    return _part("signatures", portraits, author, _MOST_SIGNATURES)


def in_words(forms: Sequence[WrittenForm]) -> Markup:
    """A feature in bold, inside the words where it occurs."""
    return Markup(vars(templates().get_template("forms.html").module)["in_words"](forms))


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


def portrait_page(portraits: Portraits, author: str, beside: str | None = None) -> str:
    """One HTML file that runs and fetches nothing: a portrait, or with `beside` two side by side."""
    if beside is None:
        body = too_few(portraits, author) or portrait(portraits, author, _MOST_SIGNATURES)
    else:
        body = (
            too_few(portraits, author)
            or too_few(portraits, beside)
            or side_by_side(portraits, author, beside)
        )
    template = templates().get_template("portrait_page.html")
    return template.render(portraits=portraits, author=author, beside=beside, body=body, version=__version__)


def write_portrait(
    portraits: Portraits,
    author: str,
    path: str | os.PathLike[str],
    *,
    beside: str | None = None,
    overwrite: bool = False,
) -> None:
    """Save `portrait_page`. It quotes messages by the author and by others."""
    with atomic(Path(path), overwrite=overwrite) as scratch:
        scratch.write_bytes(portrait_page(portraits, author, beside).encode())


@cache
def _macros() -> jinja2.environment.TemplateModule:
    shared = {"words": sentences, "grey": GREY, "k": DEFAULT_K}
    return templates().get_template("portrait.html").make_module(shared)


def _part(name: str, *values: Any) -> Markup:
    return Markup(getattr(_macros(), name)(*values))
