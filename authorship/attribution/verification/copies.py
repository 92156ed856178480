"""Text that one account took from another. It would make any two writers look like one."""

import numpy as np
import pandas as pd
from scipy import sparse

from authorship.arrays import Hashes, Ints
from authorship.attribution.verification.accounts import Accounts
from authorship.text.streams import Streams

_SHINGLE_WORDS = 5
_COPIED_SHARE = 0.5


def copies(accounts: Accounts) -> tuple[Ints, Ints]:
    """Passages, each with another account that has it too: whole, lightly edited, or in an excerpt."""
    wordings = pd.factorize(accounts.passages["wording"])[0]
    whole = _held_by_others(accounts, np.arange(len(wordings)), wordings)
    rows, shingles = _shingles(accounts.passages["text"].tolist())
    in_part = _held_by_others(accounts, rows, pd.factorize(shingles)[0])
    found = np.unique(np.concatenate([whole, in_part], axis=1), axis=1)
    return found[0], found[1]


def without_copies(accounts: Accounts) -> Accounts:
    """Nobody keeps a shared text, since times seldom prove who wrote it first."""
    return accounts.without(np.unique(copies(accounts)[0]))


def _shingles(texts: list[str]) -> tuple[Ints, Hashes]:
    """Every run of a few words: the text that it is in, and its hash."""
    words = Streams(texts, np.zeros(0, np.uint64)).words
    rows = np.repeat(np.arange(len(texts)), np.diff(words.starts))
    first = np.flatnonzero(np.arange(len(rows)) + _SHINGLE_WORDS <= words.starts[rows + 1])
    hashes = np.zeros(len(first), np.uint64)
    for offset in range(_SHINGLE_WORDS):
        hashes = hashes * np.uint64(0x9E3779B97F4A7C15) + words.values[first + offset]
    return rows[first], hashes


def _held_by_others(accounts: Accounts, rows: Ints, marks: Ints) -> Ints:
    """Two rows: passages, and other accounts that have most of their marks."""
    ones, width = np.ones(len(rows), np.int32), marks.max(initial=0) + 1
    has = sparse.csr_array((ones, (rows, marks)), shape=(len(accounts.owners), width))
    holders = sparse.csr_array((ones, (marks, accounts.owners[rows])), shape=(width, len(accounts.names)))
    shared = (has @ holders.sign()).tocoo()
    most = shared.data >= _COPIED_SHARE * has.sum(axis=1)[shared.row]
    return np.array([shared.row, shared.col], np.int64)[:, most & (shared.col != accounts.owners[shared.row])]
