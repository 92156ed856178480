"""Texts that open with someone else's post."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding, drop_texts
from authorship.text.matching import matches

_QUOTED_POST = r'^["“]@[^\s:]+:'


def quoted_posts(trained: pd.DataFrame) -> Iterator[AuditFinding]:
    quoting = trained[matches(trained["text"], _QUOTED_POST)]
    if len(quoting):
        message = f"{len(quoting):,} of the texts open by quoting someone else's post, as in “@name: …”."
        remedy = partial(drop_texts, texts=quoting["text"], reason=reasons.REPOST)
        yield AuditFinding(
            "quoted posts", message, tuple(quoting["author"].unique()), "Leave out these texts", remedy
        )
