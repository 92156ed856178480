"""A user's text as escaped HTML with parts of it marked, for the pages and the report alike.

The tints are translucent and the letters keep the page's colour, so light and dark pages both work.
Every tint comes with an underline, which also survives a printer that drops backgrounds.
"""

import html
import itertools
import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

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
    return _line([_shade(run, level) for run, level in shaded_runs(text, weights, strongest=strongest)])


def shaded_runs(text: str, weights: Floats, *, strongest: float | None = None) -> list[tuple[str, int]]:
    """What `shaded` draws: the stretches of `text`, each with its depth of shade. 0 is none."""
    pieces, sums = _words(text, weights)
    scale = strongest or strongest_word(text, weights) or 1.0
    levels = np.clip(np.rint(sums / scale * _LEVELS), -_LEVELS, _LEVELS).astype(int).tolist()
    runs = itertools.groupby(zip(levels, pieces, strict=True), key=lambda pair: pair[0])
    return [("".join(piece for _, piece in run), level) for level, run in runs]


def shade_style(level: int) -> str:
    """The CSS for a depth of shade."""
    if not level:
        return ""
    colour, line = ("40,140,215", "solid") if level > 0 else ("230,125,0", "dotted")
    tint = f"background:rgba({colour},{0.12 * abs(level):.2f})"
    return f"{_MARK};{tint};border-bottom:{2 + (abs(level) > 2)}px {line} rgb({colour})"


def carried_over(weights: Floats, text: str, spelling: str) -> Floats:
    """The weights of the characters of `text`, for another `spelling` of it, such as the one that was typed.

    >>> carried_over(np.array([1, 0, 2, 0, 3.0]), "a & b", "a &amp; b").round(1).tolist()
    [1.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.0]
    """
    if text == spelling:
        return weights
    ours, theirs = _PIECE.findall(text), _PIECE.findall(spelling)
    here, there = (np.cumsum([0, *map(len, pieces)]) for pieces in (ours, theirs))
    carried = np.zeros(len(spelling))
    for kind, begin, end, to_begin, to_end in SequenceMatcher(None, ours, theirs).get_opcodes():
        own, target = weights[here[begin] : here[end]], carried[there[to_begin] : there[to_end]]
        target[:] = own if kind == "equal" else own.sum() / max(len(target), 1)
    return carried


def strongest_word(text: str, weights: Floats) -> float:
    return float(np.abs(_words(text, weights)[1]).max(initial=0))


def shading_key(levels: Iterable[int], positive: str, negative: str) -> str:
    """The legend, with these two labels, of those shades that are among `levels`. "" if there is none."""
    signs = set(np.sign(list(levels)).tolist())
    labels = [
        _shade(label, sign * (_LEVELS - 1))
        for sign, label in ((1, positive), (-1, negative))
        if sign in signs
    ]
    return _line(["   ".join(labels)]) if labels else ""


def _words(text: str, weights: Floats) -> tuple[list[str], Floats]:
    pieces = _PIECE.findall(text)
    owners = np.repeat(np.arange(len(pieces)), np.array([len(piece) for piece in pieces], np.int64))
    return pieces, np.bincount(owners, weights).astype(float)


def _shade(text: str, level: int) -> str:
    return _mark(text, shade_style(level)) if level else html.escape(text)


def _mark(text: str, style: str) -> str:
    return f'<mark style="{style}">{html.escape(text)}</mark>'


def _line(parts: list[str]) -> str:
    return f'<span dir="auto" style="white-space:pre-wrap;overflow-wrap:anywhere">{"".join(parts)}</span>'
