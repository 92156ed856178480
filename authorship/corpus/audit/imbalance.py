"""Authors with far more texts than the rest."""

from collections.abc import Iterator

import pandas as pd

from authorship.corpus.audit.few_texts import FEW_TEXTS
from authorship.corpus.audit.finding import AuditFinding, listed
from authorship.corpus.edits import AtMost

IMBALANCE = 10
"""How many times the median author's texts are too many."""


def imbalance(trained: pd.DataFrame) -> Iterator[AuditFinding]:
    counts = trained["author"].value_counts()
    usual = int(counts.quantile(0.5, interpolation="lower")) if len(counts) else 0
    cap = max(IMBALANCE * usual // 2, 5 * FEW_TEXTS)
    if authors := list(counts.index[counts > max(IMBALANCE * usual, cap)]):
        message = (
            f"There are up to {counts.iloc[0]:,} texts by {listed(authors)}, against {usual:,} by a typical "
            "author. Doubtful texts tend to go to whoever has the most."
        )
        action = f"Keep at most {cap:,} texts an author"
        yield AuditFinding("imbalance", message, tuple(authors), action, AtMost(cap))
