"""Authors with too little text to learn from."""

from collections.abc import Iterator

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding, exclusion, listed

FEW_TEXTS = 20
ENOUGH_CHARACTERS = 5_000
"""A few long documents are as good as many messages."""


def thin_authors(messages: pd.DataFrame) -> list[str]:
    lengths = messages["text"].str.len().groupby(messages["author"])
    thin = (lengths.size() < FEW_TEXTS) & (lengths.sum() < ENOUGH_CHARACTERS)
    return list(thin.index[thin])


def few_texts(trained: pd.DataFrame) -> Iterator[AuditFinding]:
    if authors := thin_authors(trained):
        message = (
            f"There are fewer than {FEW_TEXTS} usable texts by {listed(authors)}: too little to learn "
            "a style from. Add more if you can."
        )
        yield exclusion("few texts", message, authors, reasons.TOO_FEW, trained["author"].nunique())
