"""The habits in a questioned text as HTML, for the page and the report. It needs `case_html.stylesheet`."""

from typing import Any

import pandas as pd
from markupsafe import Markup

from authorship.attribution.case import Case
from authorship.attribution.evidence import MOST_TEXTS_SEARCHED
from authorship.charts.case_html import templates
from authorship.profiles import sentences
from authorship.profiles.legend import legend_of

_MOST_HABITS, _MOST_OTHER_HABITS = 6, 3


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
        legend_of(shown.itertuples()),
    )


def _part(name: str, *values: Any) -> Markup:
    return Markup(getattr(templates().get_template("habit_evidence.html").module, name)(*values))
