"""Texts that stand under several authors."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding, listed
from authorship.corpus.edits import LeaveOutTexts
from authorship.text.near_copies import near_copy_groups

_SHARED_LENGTH = 25
"""Anyone may write "good morning all". Only a longer text is unlikely to be written twice."""


def is_shared(messages: pd.DataFrame) -> NDArray[np.bool_]:
    writers = messages["author"].groupby(near_copy_groups(messages["text"])).transform("nunique")
    shared = (writers > 1).to_numpy(copy=True)
    wording = messages["text"][shared].str.replace(r"https?://\S+|@\S+", "", regex=True)
    shared[shared] = wording.str.len().to_numpy() >= _SHARED_LENGTH
    return shared


def shared_texts(trained: pd.DataFrame, written: pd.DataFrame) -> Iterator[AuditFinding]:
    shared = written[is_shared(written)]
    # The first of several copies survives cleaning, under whichever author happened to come first.
    if trained["text"].isin(shared["text"]).any():
        authors = tuple(shared["author"].value_counts().index)
        message = (
            f"{len(shared):,} texts are copies or near-copies of another author's, among {listed(authors)}. "
            "Such text is usually pasted or made by an app, and is nobody's own style."
        )
        remedy = LeaveOutTexts(tuple(shared["text"].unique()), reasons.SHARED)
        yield AuditFinding("shared texts", message, authors, "Leave out these texts", remedy)
