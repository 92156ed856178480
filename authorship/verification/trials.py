"""Pairs whose truth is known, to show how the ratios fare on this background. They do not set the ratio."""

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.likelihood.cohort import Cohort
from authorship.likelihood.ratios import Ratios
from authorship.likelihood.sets import TextSets
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import Accounts
from authorship.verification.background import Background


def trials(
    background: Background, strangers: Ints, sizes: tuple[int, int], preprocessing: Preprocessing
) -> pd.DataFrame:
    """`log10_ratio, same, first_size, second_size`, for sets of about `sizes` characters.

    Each account is cut into an earlier and a later set, and each earlier one is searched for among the later.
    That gives as many pairs as the bounds of a ratio count on.
    """
    first, second = _cuts(background.accounts, strangers, sizes)
    cohort = Cohort.of(second, preprocessing, background.languages, len(strangers) + 1)
    found = Ratios.of(cohort, cohort.residuals(first), cohort.members, in_domain=True)
    rows, columns = np.indices(found.doubts.shape).reshape(2, -1)
    table = pd.DataFrame({"log10_ratio": found.log10_ratios.ravel(), "same": rows == columns})
    return table.assign(first_size=first.sizes[rows], second_size=second.sizes[columns]).dropna()


def _cuts(accounts: Accounts, chosen: Ints, sizes: tuple[int, int]) -> tuple[TextSets, TextSets]:
    """Each account's first and last passages, parted between messages: a document has one topic.

    An account of one document is parted within it.
    """
    earlier, later = [], []
    for account in chosen:
        rows = accounts.rows[account]
        openings = 1 + np.flatnonzero(np.diff(accounts.messages[rows]))
        openings = openings if len(openings) else np.arange(1, len(rows))
        middle = openings[np.abs(openings - len(rows) * sizes[0] / sum(sizes)).argmin()]
        first, second = (max(round(size * len(rows) / accounts.size(rows)), 1) for size in sizes)
        earlier.append(rows[:middle][:first])
        later.append(rows[middle:][-second:])
    return accounts.sets_at(earlier), accounts.sets_at(later)
