"""Authors with too little text to learn from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding, exclusion, listed
from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.corpus.edits import Edit

FEW_TEXTS = 20
ENOUGH_CHARACTERS = 5_000
"""A few long documents are as good as many messages."""


def thin_authors(messages: pd.DataFrame) -> list[str]:
    lengths = messages["text"].str.len().groupby(messages["author"])
    thin = (lengths.size() < FEW_TEXTS) & (lengths.sum() < ENOUGH_CHARACTERS)
    return list(thin.index[thin])


@dataclass(frozen=True)
class ExcludeWhileThin(Edit):
    """An author for whom a later file brings enough returns with all their texts."""

    kind, reason = "exclude-while-thin", reasons.TOO_FEW

    authors: tuple[str, ...]

    def __call__(self, corpus: Corpus) -> Corpus:
        enough = set((usable := clean(corpus)).authors) - set(thin_authors(usable.messages))
        return corpus.without(corpus.messages["author"].isin(set(self.authors) - enough), self.reason)


def few_texts(trained: pd.DataFrame) -> Iterator[AuditFinding]:
    if authors := thin_authors(trained):
        message = (
            f"There are fewer than {FEW_TEXTS} usable texts by {listed(authors)}: too little to learn "
            "a style from. Add more if you can."
        )
        found = exclusion("few texts", message, authors, reasons.TOO_FEW, trained["author"].nunique())
        yield replace(found, remedy=ExcludeWhileThin(tuple(authors))) if found.remedy else found
