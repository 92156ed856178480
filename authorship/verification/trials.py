"""Pairs whose truth is known, to show how the ratios fare on this background. They do not set the ratio."""

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import Accounts, TextSets
from authorship.verification.background import Background
from authorship.verification.cohort import Cohort
from authorship.verification.verify import matched_sets
from authorship.verification.weighing import Weighing

_FOLDS, _MOST_ACCOUNTS = 3, 90


def trials(
    background: Background, strangers: Ints, sizes: tuple[int, int], preprocessing: Preprocessing
) -> pd.DataFrame:
    """`log10_ratio, same, first_size, second_size`, for sets of about `sizes` characters.

    A third of the accounts at a time are cut into an earlier and a later set, and the rest are the cohort.
    """
    accounts, tables = background.accounts, []
    for fold in range(_FOLDS):
        tested = strangers[:_MOST_ACCOUNTS][fold::_FOLDS]
        first, second = _cuts(accounts, tested, sizes)
        others = strangers[~np.isin(strangers, tested)][:_MOST_ACCOUNTS]
        members = matched_sets(background, others, first, second)
        cohort = Cohort.of(members, preprocessing, background.languages, len(background.comparable))
        found = Weighing.of(cohort, cohort.residuals(first), cohort.residuals(second), typical=True)
        rows, columns = np.indices(found.misfit.shape).reshape(2, -1)
        table = {"log10_ratio": found.log10_ratios.ravel(), "same": rows == columns}
        tables.append(
            pd.DataFrame(table).assign(first_size=first.sizes[rows], second_size=second.sizes[columns])
        )
    return pd.concat(tables, ignore_index=True).dropna()


def _cuts(accounts: Accounts, chosen: Ints, sizes: tuple[int, int]) -> tuple[TextSets, TextSets]:
    """Each account's first and last passages, parted between messages: a document has one topic."""
    earlier, later = [], []
    for account in chosen:
        rows = accounts.rows[account]
        openings = 1 + np.flatnonzero(np.diff(accounts.messages[rows]))
        middle = openings[np.abs(openings - len(rows) * sizes[0] / sum(sizes)).argmin()]
        first, second = (max(round(size * len(rows) / accounts.size(rows)), 1) for size in sizes)
        earlier.append(rows[:middle][:first])
        later.append(rows[middle:][-second:])
    return accounts.sets_at(earlier), accounts.sets_at(later)
