"""The shading of a case's words, laid over the text as it was typed, which reading may have mended."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from authorship.attribution.case import Case
from authorship.attribution.evidence import Contrast
from authorship.charts import case_html, highlight


class Run(NamedTuple):
    text: str
    style: str = ""
    number: int = 0
    """Of the message that begins here, if there are several."""


class Shading(NamedTuple):
    runs: list[Run]
    """Together, the whole typed text."""
    key: Markup
    cut: int
    """How many characters are shaded, or 0 if all are."""


def shaded_in_place(
    typed: str, spans: Sequence[tuple[int, int]], case: Case, contrast: Contrast | None
) -> Shading:
    """`spans` are where the case's texts stand in `typed`. Without a `contrast`, they are only numbered."""
    most, weights = case_html.MOST_SHADED, np.zeros(len(typed))
    for at in case.scored.judged_texts.tolist():
        begin, end = spans[at][0], min(spans[at][1], most)
        if contrast and begin < end:
            text = case.questioned.texts[at][:most]
            weights[begin:end] = highlight.carried_over(
                contrast.characters[at][:most], text, typed[begin:end]
            )
    strongest = highlight.strongest_word(typed[:most], weights[:most])
    runs, levels, done = [], set(), 0
    for number, (begin, end) in enumerate(spans, 1):
        runs += [Run(typed[done:begin]), Run("", number=number if len(spans) > 1 else 0)]
        for text, level in highlight.shaded_runs(typed[begin:end], weights[begin:end], strongest=strongest):
            runs.append(Run(text, highlight.shade_style(level)))
            levels.add(level)
        done = end
    key = case_html.legend(levels, contrast) if contrast else Markup()
    return Shading([*runs, Run(typed[done:])], key, most if len(typed) > most else 0)
