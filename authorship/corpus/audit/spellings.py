"""One name, spelled in several ways."""

from collections.abc import Iterator

from authorship.corpus.audit.finding import AuditFinding, listed
from authorship.corpus.corpus import Corpus
from authorship.corpus.edits import Rename


def spellings(corpus: Corpus) -> Iterator[AuditFinding]:
    alike: dict[str, list[str]] = {}
    for author in corpus.messages["author"].value_counts().index:
        alike.setdefault(author.casefold().removeprefix("@"), []).append(author)
    groups = [group for group in alike.values() if len(group) > 1]
    if groups:
        more = f", and likewise {len(groups) - 1:,} more names" if len(groups) > 1 else ""
        message = f"{listed(groups[0])} look like one name spelled differently{more}."
        authors = tuple(author for group in groups for author in group)
        merge = Rename({author: group[0] for group in groups for author in group[1:]})
        yield AuditFinding("spellings", message, authors, "Merge the spellings", merge)
