"""Handovers as a finding of the corpus's audit: an account with two writers spoils training."""

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit import AuditFinding, exclusion, listed
from authorship.corpus.corpus import Corpus
from authorship.progress import Progress, silent
from authorship.verification.accounts import MOST_CHARACTERS, Accounts
from authorship.verification.changes import FEWEST_MESSAGES, Changes


def handovers(corpus: Corpus, progress: Progress = silent) -> pd.DataFrame:
    """`author, changed_hands, changed_at`, for the accounts that were examined.

    Only messages with times count, since the order of a file may be that of anything.
    """
    messages = corpus.messages.dropna(subset="time")
    messages = messages[messages.groupby("author")["text"].transform("size") >= FEWEST_MESSAGES]
    if messages["text"].str.len().sum() > MOST_CHARACTERS:
        messages = messages.head(0)
    table = Changes.of(Accounts.of(messages), progress=progress).table
    table = table[table["reason"] == ""]
    return table[["author"]].assign(
        changed_hands=table["changed"], changed_at=table["time"].where(table["changed"])
    )


def handover_findings(table: pd.DataFrame, everyone: int) -> list[AuditFinding]:
    """`table` is from `handovers`, of a corpus with `everyone` authors."""
    if not (authors := table.loc[table["changed_hands"], "author"].tolist()):
        return []
    message = (
        f"The writer of {listed(authors)} seems to change along the way. A model would learn two people as "
        "one. Compare shows when, under “Handovers”."
    )
    return [exclusion("handovers", message, authors, reasons.EXCLUDED, everyone)]
