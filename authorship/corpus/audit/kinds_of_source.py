"""Authors who are known from another kind of source than the rest."""

from collections.abc import Iterator

from authorship.corpus.audit.finding import AuditFinding, listed
from authorship.corpus.corpus import Corpus
from authorship.corpus.sources import TABLE, author_kinds


def kinds_of_source(corpus: Corpus) -> Iterator[AuditFinding]:
    kinds = author_kinds(corpus)
    apart = kinds.loc[kinds["apart"], "kind"]
    if len(apart):
        usual = kinds["kind"].value_counts().index[0]
        named = listed([f"{author} ({kind})" for author, kind in apart.items()])
        message = (
            f"The authors are known from different kinds of source: most from {_source(usual)}, "
            f"but not {named}. People write differently in each, so a text is drawn to whoever is known "
            "from its own kind. Add texts of one kind for everyone, if you can."
        )
        yield AuditFinding("sources", message, tuple(apart.index))


def _source(kind: str) -> str:
    return "a table" if kind == TABLE else kind
