"""The habits in a questioned text as HTML, for the page and the report. It needs `case_html.stylesheet`."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from authorship.attribution import evidence
from authorship.attribution.case import Case
from authorship.charts.case_html import templates
from authorship.features.family import Span
from authorship.profiles import rates, sentences
from authorship.profiles.legend import legend_of

_MOST_HABITS, _MOST_OTHER_HABITS = 6, 3
_KNOWN_LINES = 2


def habits(case: Case, matched: pd.DataFrame) -> Markup:
    """The habits of each suspect's documents, if any, and then the strongest of `evidence.habits`.

    Each has its place in the question and in known texts.
    """
    compared = evidence.document_habits(case)
    if compared is None:
        return _matched(case, matched)
    return _compared(case, compared) + (_matched(case, matched, titled=True) if len(matched) else Markup())


def _compared(case: Case, compared: evidence.DocumentHabits) -> Markup:
    model = case.model
    known = model.rates

    def examples(habit: rates.RateHabit, name: str) -> list[tuple[str, Span]]:
        return known.examples(habit.marker, model.authors.index(name), model.texts, _KNOWN_LINES)

    sizes = {name: known.size(model.authors.index(name)) for name in compared.by_suspect}
    tested = {name: known.can_test(model.authors.index(name)) for name in compared.by_suspect}
    return _part("compared", compared, case, sizes, tested, examples, rates, sentences)


def _matched(case: Case, matched: pd.DataFrame, *, titled: bool = False) -> Markup:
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
        evidence.MOST_TEXTS_SEARCHED,
        sentences,
        legend_of(shown.itertuples()),
        titled,
    )


def _part(name: str, *values: Any) -> Markup:
    return Markup(getattr(templates().get_template("habit_evidence.html").module, name)(*values))
