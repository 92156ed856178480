"""The parts of a result as HTML, for the pages and the report alike. They need `stylesheet` on the page."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import jinja2
import numpy as np
import pandas as pd
from markupsafe import Markup

from authorship.attribution import outline, reference_wording, wording
from authorship.attribution.answers import REFERENCE_FREE
from authorship.attribution.case import Answer, Case
from authorship.attribution.evidence import Contrast
from authorship.charts import highlight
from authorship.charts.style import GREY, shortened
from authorship.charts.templating import new_environment
from authorship.decision.metrics import accuracy
from authorship.decision.threshold import OperatingPoint, Rule

MOST_SHADED = 12_000
_MOST_CANDIDATES = 5


class _Bar(NamedTuple):
    label: str
    probability: float
    kind: str
    closeness: float | None = None
    """A known author's log probability, from 0 for the least likely to 1 for the likeliest."""


@cache
def templates() -> jinja2.Environment:
    environment = new_environment()
    environment.globals |= {"outline": outline, "wording": wording, "reference_wording": reference_wording}
    environment.filters |= {"chance": wording.chance, "long_odds": wording.long_odds}
    return environment


def stylesheet() -> Markup:
    return Markup(f"<style>{templates().get_template('parts.css').render()}</style>")


def answer(answer: Answer, *, brief: bool = False) -> Markup:
    """The name, or "don't know" with no name in sight. If `brief`, without what the chances rest on."""
    # A name that rests on the reference-free ratio already says so in a note.
    return _part(
        "answer", answer, "" if brief or REFERENCE_FREE in answer.notes else reference_wording.basis(answer)
    )


def questions(case: Case, answer: Answer, rule: Rule) -> Markup:
    """Whom the text is most like, and whether it could be someone else."""
    answers = {wording.SECOND_QUESTION: wording.someone_else(answer, rule.strangers)}
    if answer.runner_up:
        tested = accuracy(case.model.out_of_fold_for(case.size)), case.model.size_in_words(case.size)
        answers = {wording.FIRST_QUESTION: wording.among_suspects(answer, *tested)} | answers
    return _part("questions", answers)


def candidates(ranked: pd.DataFrame, answer: Answer, rule: Rule, *, brief: bool = False) -> Markup:
    """Bars for the best of `Case.candidates` and for someone else. Only a named author stands out.

    Unless `brief`, small chances are told apart, by their odds and by dots.
    """
    if answer.only_among_suspects:
        ranked = ranked.assign(probability=ranked["if_suspect"])
    logs = np.log(ranked["probability"].clip(lower=np.finfo(float).tiny))
    told_apart = not brief and len(ranked) > 2 and logs.max() > logs.min()
    ranked = ranked.assign(closeness=(logs - logs.min()) / (logs.max() - logs.min()) if told_apart else None)
    best, rest = ranked.iloc[:_MOST_CANDIDATES], ranked.iloc[_MOST_CANDIDATES:]
    rows = [
        _Bar(name, probability, "named" if name == answer.author else "known", closeness)
        for name, probability, closeness in zip(
            best["author"], best["probability"], best["closeness"], strict=True
        )
    ]
    if rule.strangers > 0 and not np.isnan(answer.someone_else):
        rows.append(_Bar(wording.SOMEONE_ELSE, answer.someone_else, "group"))
    else:
        rows.append(_Bar(wording.SOMEONE_ELSE, 0.0, "untried"))
    rows.sort(key=lambda row: -row.probability)
    if len(rest):
        label = f"{len(rest):,} more, together" if len(rest) > 1 else "One more"
        rows.append(_Bar(label, rest["probability"].sum(), "group"))
    return _part("candidates", rows, answer, GREY, told_apart, brief)


def shading(case: Case, contrast: Contrast, most: int = MOST_SHADED, *, brief: bool = False) -> Markup:
    """The `most` first characters judged, shaded. Unless `brief`, the margin in words comes first."""
    return _part("shading", *_shaded(case, contrast, most), "" if brief else wording.margin(contrast))


def shaded_words(case: Case, contrast: Contrast, answer: Answer, most: int) -> Markup:
    """The shading alone, to stand beside an answer."""
    lines, key, cut = _shaded(case, contrast, most)
    return _part("shaded_words", lines, shading_key(key, cut, answer))


def shading_key(key: Markup, cut: int, answer: Answer) -> Markup:
    """What stands under words that are shaded beside an answer. Without a name, it carries a caution."""
    return _part("shading_key", key, cut, "" if answer.author else wording.ONLY_CLOSEST)


def legend(levels: Iterable[int], contrast: Contrast) -> Markup:
    """Of those shades that are among `levels`."""
    labels = (f"points to {name}" for name in (contrast.candidate, contrast.rival))
    return Markup(highlight.shading_key(levels, *labels))


def known_messages(messages: pd.DataFrame, most: int) -> Markup:
    """Each `text` under its `author`, cut to `most` characters."""
    return _part(
        "known_messages", [(row.author, shortened(str(row.text), most)) for row in messages.itertuples()]
    )


def near_the_line(near: pd.DataFrame) -> Markup:
    """`replay.near_threshold`, as a table whose lines wrap."""
    return _part(
        "near_the_line", near.assign(text=[shortened(text, 280) for text in near["text"]]).itertuples()
    )


def messages(texts: Iterable[str], most: int) -> Markup:
    """Numbered, as when they are shaded, and each cut to `most` characters."""
    return _part("messages", [(at, shortened(text, most)) for at, text in enumerate(texts, 1)])


def _shaded(case: Case, contrast: Contrast, most: int) -> tuple[list[tuple[int | None, Markup]], Markup, int]:
    """The lines, shaded for the candidate and for the rival on one scale; their key; and the cut, or 0."""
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
    runs = (highlight.shaded_runs(text, weights, strongest=strongest) for _, text, weights in shown)
    return lines, legend((level for own in runs for _, level in own), contrast), most if room < 0 else 0


def outcomes(point: OperatingPoint) -> Markup:
    """What becomes of 100 questioned messages."""
    return _part("outcomes", point, None if np.isnan(point.wrong_at_most) else point.wrong_at_most)


def _part(name: str, *values: Any) -> Markup:
    return Markup(getattr(templates().get_template("parts.html").module, name)(*values))
