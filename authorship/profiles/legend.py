"""What the symbols in signatures and patterns stand for."""

import re
from collections.abc import Iterable
from typing import Any

from authorship.features.patterns import FlexiblePatterns
from authorship.features.style_runs import StyleRuns

_MEANINGS = (
    ("␣", "a space", "␣", None),
    ("↵", "a new line", "↵", None),
    ("⇥", "a tab", "⇥", None),
    ("⟨start⟩", "message start", "⟨start⟩", None),
    ("⟨end⟩", "message end", "⟨end⟩", None),
    ("REF", "any mention", r"\bREF\b", None),
    ("URL", "any link", r"\bURL\b", None),
    ("NUM", "any number", r"\bNUM\b", None),
    ("TIME", "any time", r"\bTIME\b", None),
    ("DATE", "any date", r"\bDATE\b", None),
    ("x", "a content word", r"\bx\b", StyleRuns.name),
    ("Xx", "a capitalised content word", r"\bXx\b", StyleRuns.name),
    ("XX", "a content word in capitals", r"\bXX\b", StyleRuns.name),
    ("…", "one to ten words, none very frequent", " …|… ", FlexiblePatterns.name),
)
"""Each symbol, its meaning, how to find it, and the one kind of feature in which it means that, if any."""


def legend(shown: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The meaning of each symbol in some features, which are given by their kind and as they are shown.

    >>> legend([("style", "␣x:)"), ("characters", "ok… x")])
    {'␣': 'a space', 'x': 'a content word'}
    """
    features = set(shown)
    return {
        symbol: meaning
        for symbol, meaning, sought, only_in in _MEANINGS
        if any(only_in in (None, kind) and re.search(sought, name) for kind, name in features)
    }


def legend_of(rows: Iterable[Any]) -> dict[str, str]:
    """For rows of signatures, which have `forms`, and of a portrait, whose sentences may quote a pattern."""
    return legend(
        (row.kind, " ".join(form.match for form in row.forms))
        if hasattr(row, "forms")
        else (FlexiblePatterns.name, row.sentence)
        for row in rows
    )
