"""What the audit reports, and the remedies that several findings share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import pandas as pd

from authorship.corpus.corpus import Corpus


@dataclass(frozen=True)
class AuditFinding:
    kind: str
    message: str
    """One plain sentence or two. It holds authors' names, so show it as text."""
    authors: tuple[str, ...]
    action: str
    """The label of the button that applies `remedy`. Empty where there is none to offer."""
    remedy: Callable[[Corpus], Corpus] = field(compare=False, repr=False)


def listed(authors: Sequence[str]) -> str:
    if len(authors) > 4:
        return f"{', '.join(authors[:3])} and {len(authors) - 3:,} others"
    return " and ".join(filter(None, [", ".join(authors[:-1]), authors[-1]]))


def _exclude(corpus: Corpus, authors: Sequence[str], reason: str) -> Corpus:
    """Unlike `exclude_authors`, this does not mind if another remedy has taken some of them already."""
    return corpus.without(corpus.messages["author"].isin(authors), reason)


def exclusion(kind: str, message: str, authors: Sequence[str], reason: str, everyone: int) -> AuditFinding:
    if everyone - len(authors) < 2:
        return AuditFinding(kind, message, tuple(authors), "", no_remedy)
    action = "Exclude this author" if len(authors) == 1 else f"Exclude these {len(authors):,} authors"
    return AuditFinding(
        kind, message, tuple(authors), action, partial(_exclude, authors=authors, reason=reason)
    )


def drop_texts(corpus: Corpus, texts: pd.Series, reason: str) -> Corpus:
    return corpus.without(corpus.messages["text"].isin(texts), reason)


def no_remedy(corpus: Corpus) -> Corpus:
    return corpus
