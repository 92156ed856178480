"""What in a corpus would mislead, each finding with its remedy."""

from authorship.corpus.audit.checks import accounts, audit
from authorship.corpus.audit.finding import AuditFinding, exclusion, listed

__all__ = ["AuditFinding", "accounts", "audit", "exclusion", "listed"]
