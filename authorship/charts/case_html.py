"""The parts of a result as HTML, for the pages and the report alike. They need `stylesheet` on the page."""

from functools import cache
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from markupsafe import Markup

from authorship.attribution import reference_wording, wording
from authorship.attribution.answers import REFERENCE_FREE
from authorship.attribution.case import Answer, Case
from authorship.attribution.evidence import MOST_TEXTS_SEARCHED, Contrast
from authorship.charts import highlight
from authorship.charts.style import GREY
from authorship.charts.templating import new_environment
from authorship.decision.threshold import OperatingPoint, Rule
from authorship.profiles import sentences

_MOST_CANDIDATES = 5
_MOST_HABITS, _MOST_OTHER_HABITS = 6, 3


@cache
def templates() -> jinja2.Environment:
    environment = new_environment()
    environment.globals |= {"wording": wording, "reference_wording": reference_wording}
    environment.filters["chance"] = wording.chance
    return environment


def stylesheet() -> Markup:
    return Markup(f"<style>{templates().get_template('parts.css').render()}</style>")


def answer(answer: Answer) -> Markup:
    """The name, or "don't know" with no name in sight."""
    # A name that rests on the reference-free ratio already says so in a note.
    return _part("answer", answer, "" if REFERENCE_FREE in answer.notes else reference_wording.basis(answer))


def candidates(ranked: pd.DataFrame, answer: Answer, rule: Rule) -> Markup:
    """Bars for the best of `Case.candidates` and for someone else. Only a named author stands out."""
    best, rest = ranked.iloc[:_MOST_CANDIDATES], ranked.iloc[_MOST_CANDIDATES:]
    rows = [
        (name, probability, "named" if name == answer.author else "known")
        for name, probability in zip(best["author"], best["probability"], strict=True)
    ]
    weighed = rule.strangers > 0 and not np.isnan(answer.someone_else)
    rows.append((wording.SOMEONE_ELSE, *((answer.someone_else, "group") if weighed else (0.0, "untried"))))
    rows.sort(key=lambda row: -row[1])
    if len(rest):
        label = f"{len(rest):,} more, together" if len(rest) > 1 else "One more"
        rows.append((label, rest["probability"].sum(), "group"))
    return _part("candidates", rows, answer.threshold, GREY, answer.withheld)


def shading(case: Case, contrast: Contrast, most: int = 12_000) -> Markup:
    """The `most` first characters judged, shaded for the candidate and for the rival on one scale."""
    texts, room, shown = case.questioned.texts, most, []
    for at in case.scored.judged_texts.tolist():
        if room > 0:
            shown.append((at + 1, texts[at][:room], contrast.characters[at][:room]))
        room -= len(texts[at])
    strongest = max(highlight.strongest_word(text, weights) for _, text, weights in shown)
    lines = [
        (number if len(texts) > 1 else None, Markup(highlight.shaded(text, weights, strongest=strongest)))
        for number, text, weights in shown
    ]
    key = highlight.shading_key(f"points to {contrast.candidate}", f"points to {contrast.rival}")
    cut = most if room < 0 else 0
    return _part("shading", lines, Markup(key) if strongest else "", wording.margin(contrast), cut)


def habits(case: Case, matched: pd.DataFrame) -> Markup:
    """The strongest of `evidence.habits`, each with its place in the question and in known messages."""
    distinct = matched.drop_duplicates(["kind", "feature"])
    of_style = distinct["category"] == "style"
    shown = pd.concat([distinct[of_style].head(_MOST_HABITS), distinct[~of_style].head(_MOST_OTHER_HABITS)])
    own = int((case.model.writers == case.candidate).sum())
    return _part(
        "habits",
        list(shown.itertuples()),
        len(distinct),
        case.model.authors[case.candidate],
        own,
        case.questioned.texts,
        case.model.texts,
        MOST_TEXTS_SEARCHED,
        sentences,
    )


def outcomes(point: OperatingPoint) -> Markup:
    """What becomes of 100 questioned messages."""
    return _part("outcomes", point, None if np.isnan(point.wrong_at_most) else point.wrong_at_most)


def _part(name: str, *values: Any) -> Markup:
    return Markup(getattr(templates().get_template("parts.html").module, name)(*values))
