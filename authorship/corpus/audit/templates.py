"""Accounts that write by templates, as bots and feeds do."""

from collections.abc import Iterator

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding, exclusion, listed
from authorship.corpus.audit.template_score import MIN_TEXTS, TEMPLATED


def templated_authors(written: pd.DataFrame, scores: pd.Series) -> list[str]:
    enough = written["author"].value_counts().reindex(scores.index) >= MIN_TEXTS
    return list(scores[enough & (scores >= TEMPLATED)].sort_values(ascending=False).index)


def templated(written: pd.DataFrame, scores: pd.Series) -> Iterator[AuditFinding]:
    if authors := templated_authors(written, scores):
        message = (
            f"The texts of {listed(authors)} follow templates, as those of bots and feeds do. "
            "Such accounts are easy to recognise and make the accuracy look better than it is for people."
        )
        yield exclusion("templates", message, authors, reasons.TEMPLATED, len(scores))
