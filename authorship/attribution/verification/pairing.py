"""Every known account against every questioned one."""

from collections import defaultdict

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.attribution.verification.accounts import Accounts, Messages, check_count
from authorship.attribution.verification.background import TOO_SMALL, Background
from authorship.attribution.verification.copies import copies
from authorship.attribution.verification.scoring import Measured

KNOWN, QUESTIONED = "known", "questioned"
"""The names of sets whose messages name no author."""

CROWDED = (
    "Each of these accounts resembles many on the other side, so the background does not tell such writers "
    "apart. Use a background of messages like these, or compare the two alone if all may be one person."
)

_PAIRS_AT_ONCE = 2_500
_MATCH, _CROWD, _CROWD_SHARE = 0.5, 4, 0.2


def verify(background: Messages | Background, known: Messages, questioned: Messages) -> pd.DataFrame:
    """A row for each pair of a known and a questioned account: `known, questioned, log10_ratio, reason`.

    The ratio says how much likelier such a likeness is for one writer than for two. Where there is none,
    `reason` says why.

    >>> import authorship
    >>> corpus = authorship.read("sample_data/tweets.csv")
    >>> verify(corpus, "Hello there", "Good night")["reason"][0][:34]
    'The known set has too little text:'
    """
    first, second = Accounts.of(known, KNOWN), Accounts.of(questioned, QUESTIONED)
    check_count(first)
    check_count(second)
    ratios, reasons = _tables(Background.of(background), first + second, len(first.names))
    crowded = _crowded(ratios)
    ratios[crowded], reasons[crowded] = np.nan, CROWDED
    pairs = pd.MultiIndex.from_product([first.names, second.names], names=["known", "questioned"])
    return pairs.to_frame(index=False).assign(log10_ratio=ratios.ravel(), reason=reasons.ravel())


def copied_between(accounts: Accounts, known: int) -> dict[tuple[int, int], list[int]]:
    """For each pair of one of the first `known` accounts and a later one, the passages that both have."""
    rows, holders = copies(accounts)
    owners = accounts.owners[rows]
    across = (owners < known) != (holders < known)
    copied = defaultdict(list)
    for row, owner, holder in np.column_stack([rows, owners, holders])[across].tolist():
        copied[min(owner, holder), max(owner, holder)].append(row)
    return dict(copied)


def _crowded(ratios: Floats) -> Bools:
    """Matches between accounts that both match many: what a background of another kind of writer leads to."""
    matches = ratios > _MATCH
    rows, columns = (
        matches.sum(axis=axis, keepdims=True) >= max(_CROWD, _CROWD_SHARE * ratios.shape[axis])
        for axis in (1, 0)
    )
    return np.asarray(matches & rows & columns)


def _tables(background: Background, accounts: Accounts, known: int) -> tuple[np.ndarray, np.ndarray]:
    """The log10 ratios and the reasons, known × questioned."""
    first, second = np.arange(known), np.arange(known, len(accounts.names))
    if not (yardstick := background.yardstick):
        return np.full((known, len(second)), np.nan), np.full((known, len(second)), TOO_SMALL, object)
    own = background.own_authors(accounts)
    scores = Measured.of(yardstick, accounts, accounts.rows, own).scores(first, second)
    # A pair with copies is scored again without them, while its accounts keep them for other pairs.
    copied = list(copied_between(accounts, known).items())
    for start in range(0, len(copied), _PAIRS_AT_ONCE):
        batch = copied[start : start + _PAIRS_AT_ONCE]
        owners, sets, places = _reduced_sets(accounts, batch)
        (ones, rows), (others, columns) = (np.unique(side, return_inverse=True) for side in places.T)
        again = Measured.of(yardstick, accounts, sets, own[owners]).scores(ones, others)
        cells = owners[places[:, 0]], owners[places[:, 1]] - known
        scores.log10_ratio[cells] = again.log10_ratio[rows, columns]
        scores.reason[cells] = again.reason[rows, columns]
    return scores.log10_ratio, scores.reason


def _reduced_sets(
    accounts: Accounts, copied: list[tuple[tuple[int, int], list[int]]]
) -> tuple[Ints, list[Ints], Ints]:
    """The distinct sets that are left, the account of each, and each pair's two positions among them."""
    numbers: dict[tuple[int, tuple[int, ...]], int] = {}
    places = [
        numbers.setdefault(
            (account, tuple(row for row in rows if accounts.owners[row] == account)), len(numbers)
        )
        for pair, rows in copied
        for account in pair
    ]
    sets = [np.setdiff1d(accounts.rows[account], np.array(gone, np.int64)) for account, gone in numbers]
    return np.array([account for account, _ in numbers]), sets, np.reshape(places, (-1, 2))
