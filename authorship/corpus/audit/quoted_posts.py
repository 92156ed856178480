"""Texts that open with someone else's post."""

from collections.abc import Iterator

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding
from authorship.corpus.edits import LeaveOutTexts
from authorship.text.matching import matches

_QUOTED_POST = r'^["“]@[^\s:]+:'


def quoted_posts(trained: pd.DataFrame) -> Iterator[AuditFinding]:
    quoting = trained[matches(trained["text"], _QUOTED_POST)]
    if len(quoting):
        message = f"{len(quoting):,} of the texts open by quoting someone else's post, as in “@name: …”."
        remedy = LeaveOutTexts(tuple(quoting["text"].unique()), reasons.REPOST)
        yield AuditFinding(
            "quoted posts", message, tuple(quoting["author"].unique()), "Leave out these texts", remedy
        )
