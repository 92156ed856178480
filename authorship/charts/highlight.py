"""A user's text as escaped HTML with parts of it marked, for the pages and the report alike.

The tints are translucent and the letters keep the page's colour, so light and dark pages both work.
Every tint comes with an underline, which also survives a printer that drops backgrounds.
"""

import html
import itertools
import re
from collections.abc import Iterable, Sequence

import numpy as np

from authorship.arrays import Floats
from authorship.text.spans import joined

_MARK = "color:inherit;border-radius:2px;print-color-adjust:exact;-webkit-print-color-adjust:exact"
_MATCH = f"{_MARK};background:rgba(230,159,0,.3);border-bottom:2px solid #E69F00;font-weight:600"
_LEVELS = 4
_PIECE = re.compile(r"\s+|[!-&(-/:-@\[-`{-~]+|[^\s!-&(-/:-@\[-`{-~]+")
"""Space, ASCII punctuation, or a word. Nothing else is cut, so accents and joined emoji stay whole."""


def marked(text: str, spans: Iterable[Sequence[int]], *, context: int | None = None) -> str:
    """`text` with each `(begin, end)` marked. Spans may overlap and come in any order.

    With `context`, the line is cut to that many characters before the first match and twice as many after.

    >>> re.sub(' (style|dir)="[^"]*"', "", marked("a <b> c", [(2, 5)]))
    '<span>a <mark>&lt;b&gt;</mark> c</span>'
    """
    merged = joined(spans, touching=True)
    start, stop = 0, len(text)
    if context is not None:
        first, last = merged[0] if merged else (0, 0)
        start, stop = max(first - context, 0), min(last + 2 * context, len(text))
    parts, at = ["…" if start > 0 else ""], start
    for begin, end in merged:
        if begin < stop:
            parts += [html.escape(text[at:begin]), _mark(text[begin : min(end, stop)], _MATCH)]
            at = min(end, stop)
    return _line([*parts, html.escape(text[at:stop]), "…" if stop < len(text) else ""])


def shaded(text: str, weights: Floats, *, strongest: float | None = None) -> str:
    """`text` with each word shaded by the sum of its characters' `weights`.

    Positive is blue with a solid line, negative orange with a dotted one. `strongest` is the weight that
    gets the deepest shade: give the `strongest_word` of several texts to put them on one scale.
    """
    pieces, sums = _words(text, weights)
    scale = strongest or strongest_word(text, weights) or 1.0
    levels = np.clip(np.rint(sums / scale * _LEVELS), -_LEVELS, _LEVELS).astype(int).tolist()
    runs = itertools.groupby(zip(levels, pieces, strict=True), key=lambda pair: pair[0])
    return _line([_shade("".join(piece for _, piece in run), level) for level, run in runs])


def strongest_word(text: str, weights: Floats) -> float:
    return float(np.abs(_words(text, weights)[1]).max(initial=0))


def shading_key(positive: str, negative: str) -> str:
    """The legend of `shaded`, with these two labels."""
    return _line([_shade(positive, _LEVELS - 1), "   ", _shade(negative, 1 - _LEVELS)])


def _words(text: str, weights: Floats) -> tuple[list[str], Floats]:
    pieces = _PIECE.findall(text)
    owners = np.repeat(np.arange(len(pieces)), np.array([len(piece) for piece in pieces], np.int64))
    return pieces, np.bincount(owners, weights).astype(float)


def _shade(text: str, level: int) -> str:
    if not level:
        return html.escape(text)
    colour, line = ("40,140,215", "solid") if level > 0 else ("230,125,0", "dotted")
    tint = f"background:rgba({colour},{0.12 * abs(level):.2f})"
    return _mark(text, f"{_MARK};{tint};border-bottom:{2 + (abs(level) > 2)}px {line} rgb({colour})")


def _mark(text: str, style: str) -> str:
    return f'<mark style="{style}">{html.escape(text)}</mark>'


def _line(parts: list[str]) -> str:
    return f'<span dir="auto" style="white-space:pre-wrap;overflow-wrap:anywhere">{"".join(parts)}</span>'
