"""What the audit reports, and the remedies that several findings share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from authorship.corpus.edits import Edit, Exclude


@dataclass(frozen=True)
class AuditFinding:
    kind: str
    message: str
    """One plain sentence or two. It holds authors' names, so show it as text."""
    authors: tuple[str, ...]
    action: str = ""
    """The label of the button that applies `remedy`. Empty where there is none to offer."""
    remedy: Edit | None = field(default=None, compare=False, repr=False)


def listed(authors: Sequence[str]) -> str:
    if len(authors) > 4:
        return f"{', '.join(authors[:3])} and {len(authors) - 3:,} others"
    return " and ".join(filter(None, [", ".join(authors[:-1]), authors[-1]]))


def exclusion(kind: str, message: str, authors: Sequence[str], reason: str, everyone: int) -> AuditFinding:
    if everyone - len(authors) < 2:
        return AuditFinding(kind, message, tuple(authors))
    action = "Exclude this author" if len(authors) == 1 else f"Exclude these {len(authors):,} authors"
    return AuditFinding(kind, message, tuple(authors), action, Exclude(tuple(authors), reason))
