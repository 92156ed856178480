"""Did an account change hands, for good or for a while, and when?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.errors import SettingError
from authorship.methods.method import Method
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress, silent
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import Accounts, Messages, as_times
from authorship.verification.anchors import Anchors, directions, whitening_of
from authorship.verification.background import FEWEST_ACCOUNTS
from authorship.verification.change_point import FEWEST_A_SIDE, likeliest_change, similarities
from authorship.verification.masking import MethodChoice, comparing
from authorship.verification.shared_habits import BOTH, ONLY_KNOWN, ONLY_QUESTIONED, shared_habits

FEWEST_MESSAGES = 2 * FEWEST_A_SIDE
"""Enough for a stretch and for the rest."""

THRESHOLD = 0.68
"""The score from which an account is flagged. About one unchanged account in twenty reaches it.
`benchmarks.verification handovers` measures that."""

LOOKED_FOR = (
    f"Only one unbroken stretch of {FEWEST_A_SIDE} messages or more by another writer was looked for. Two "
    "people writing in turn, single messages by someone else and a second change were not, so an account "
    "without a flag may still have several writers."
)

NOT_FOUND = (
    f"No stretch of {FEWEST_A_SIDE} messages or more by another writer was found. Writers in turn were not "
    "looked for."
)
HANDOVER, TAKEOVER = "Another writer seems to take over.", "Another writer seems to take over for a while."

_STEP = "Following each account's style"
_FOLDS, _MOST_ANCHORS = 3, 40
"""No account may be its own anchor, so they take turns. Both are budgets of time."""
_ACCOUNTS_AT_ONCE, _PASSAGES_AT_ONCE = 100, 30_000
"""Budgets of memory."""


def changes(
    corpus: Messages, *, method: MethodChoice = DEFAULT_METHOD, progress: Progress = silent
) -> pd.DataFrame:
    """Find the accounts whose writer seems to change, for good or for a while.

    Parameters
    ----------
    corpus : Corpus or DataFrame
        Eight accounts or more. Messages without times are taken in the order given.
    method : {"ensemble", "style"}
        "style" masks the content words.
    progress : callable
        Gets the share that is done, and the current step.

    Returns
    -------
    DataFrame
        `author, changed, score, before, time, reason, until, finding`. `before` counts an account's messages
        before the likeliest change, and `time` is that of the next one. `until` counts those before the first
        writer returns, and is empty if they do not. `reason` says why an account was not examined.
        `finding` is the result in words. Only one unbroken stretch by another writer is looked for, so
        `changed` is also false for two people who write in turn.

    Examples
    --------
    >>> import authorship
    >>> table = authorship.changes(authorship.read("sample_data/tweets.csv", "sample_data/handover.csv"))
    >>> table.loc[table["changed"], "author"].tolist()
    ['pier_end_cafe']
    """
    return Changes.of(Accounts.of(corpus), method=method, progress=progress).table


@dataclass(frozen=True, eq=False)
class Changes:
    accounts: Accounts
    scores: Floats
    stretches: Ints
    """Accounts × 2: where among its usable messages the other writer starts and stops; -1 if not examined."""
    similarities: Floats
    """Passages × 2: to the account's messages outside that stretch and inside it, or NaN."""

    @classmethod
    def of(
        cls, accounts: Accounts, *, method: MethodChoice = DEFAULT_METHOD, progress: Progress = silent
    ) -> "Changes":
        method, examined = comparing(method), accounts.hash_sample(_long_enough(accounts), len(accounts))
        scores = np.full(len(accounts), np.nan)
        stretches, alike = (
            np.full((len(accounts), 2), -1),
            np.full((len(accounts.texts), 2), np.nan, np.float32),
        )
        if len(examined) < FEWEST_ACCOUNTS:
            return cls(accounts, scores, stretches, alike)
        for fold in range(_FOLDS):
            own = examined[fold::_FOLDS]
            progress(np.isfinite(scores).sum() / len(examined), _STEP)
            for batch in _timelines(method, accounts, own, examined[~np.isin(examined, own)]):
                for account, timeline in batch.items():
                    change = likeliest_change(timeline)
                    scores[account], stretches[account] = change.score, (change.start, change.stop)
                    alike[_openings(accounts, account)] = similarities(timeline, change)
                progress(np.isfinite(scores).sum() / len(examined), _STEP)
        return cls(accounts, scores, stretches, alike)

    @cached_property
    def table(self) -> pd.DataFrame:
        accounts = self.accounts
        # -1 stands for no passage, and picks the NaN at the end.
        firsts, returns = np.transpose(
            [np.append(_openings(accounts, at), -1)[stretch] for at, stretch in enumerate(self.stretches)]
        )
        messages, days = np.append(accounts.messages, np.nan), np.append(accounts.days, np.nan)
        return pd.DataFrame(
            {
                "author": accounts.names,
                "changed": self.scores > THRESHOLD,
                "score": self.scores,
                "before": pd.Series(messages[firsts], dtype="Int64"),
                "time": as_times(days[firsts]),
                "reason": self._reasons(),
                "until": pd.Series(messages[returns], dtype="Int64"),
                "finding": np.select(
                    [np.isnan(self.scores), self.scores <= THRESHOLD, returns < 0],
                    ["", NOT_FOUND, HANDOVER],
                    TAKEOVER,
                ),
            }
        )

    @property
    def summary(self) -> str:
        examined, flagged = np.flatnonzero(np.isfinite(self.scores)), int(self.table["changed"].sum())
        if not len(examined):
            return self._too_few
        found = "1 seems" if flagged == 1 else f"{flagged:,} seem" if flagged else "none seems"
        said = f"Of {len(examined):,} accounts, {found} to have changed hands (score over {THRESHOLD:.2f})."
        if returned := int(self.table.loc[self.table["changed"], "until"].count()):
            said += f" In {returned:,}, the first writer returns."
        if untimed := sum(not self.accounts.is_timed(self.accounts.rows[at]) for at in examined):
            said += f" For {untimed:,} without times, the messages were taken in the order given."
        return f"{said} {LOOKED_FOR}"

    def timeline(self, author: str) -> pd.DataFrame:
        """A row a message: `message` (from 1), `time`, `text`, `in_stretch`, `like_rest`, `like_stretch`."""
        accounts, account = self.accounts, self._examined(author)
        rows = _openings(accounts, account)
        return pd.DataFrame(
            {
                "message": accounts.messages[rows] + 1,
                "time": as_times(accounts.days[rows]),
                "text": accounts.texts_at(rows),
                "in_stretch": np.isin(np.arange(len(rows)), np.arange(*self.stretches[account])),
                "like_rest": self.similarities[rows, 0],
                "like_stretch": self.similarities[rows, 1],
            }
        )

    def habits(self, author: str) -> pd.DataFrame:
        """`found_in` (rest, stretch or both), `habit`, and its share of passages: `rest, stretch, others`."""
        accounts, account = self.accounts, self._examined(author)
        rows, stretch = (
            _in_order(accounts, account),
            _openings(accounts, account)[slice(*self.stretches[account])],
        )
        inside = np.isin(accounts.messages[rows], accounts.messages[stretch])
        others = np.setdiff1d(np.flatnonzero(np.isfinite(self.scores)), account)
        rest, within = (accounts.texts_at(accounts.thinned(own)) for own in (rows[~inside], rows[inside]))
        found = shared_habits(
            rest, within, accounts.sample(accounts.hash_sample(others, _ACCOUNTS_AT_ONCE)), Preprocessing()
        )
        names = {ONLY_KNOWN: "rest", ONLY_QUESTIONED: "stretch", BOTH: BOTH, "background": "others"}
        return found.assign(found_in=found["found_in"].map(names)).rename(columns=names)

    def _examined(self, author: str) -> int:
        if author not in self.accounts.names or np.isnan(self.scores[self.accounts.names.index(author)]):
            raise SettingError(f"No account named {author!r} was examined. Choose another.")
        return self.accounts.names.index(author)

    @cached_property
    def _too_few(self) -> str:
        return (
            f"Too few accounts to show how much styles vary: {len(_long_enough(self.accounts))} of "
            f"{len(self.accounts):,} have {FEWEST_MESSAGES} messages or more, and {FEWEST_ACCOUNTS} are "
            "needed. Add accounts of the same kind."
        )

    def _reasons(self) -> list[str]:
        counts = [len(_openings(self.accounts, at)) for at in range(len(self.accounts))]
        short = f"of the {FEWEST_MESSAGES} messages needed. Reposts, repeats and bare links do not count."
        return [
            f"It has {count} {short}" if count < FEWEST_MESSAGES else self._too_few if np.isnan(score) else ""
            for count, score in zip(counts, self.scores, strict=True)
        ]


def _in_order(accounts: Accounts, account: int) -> Ints:
    """Among messages with times, the few without have no place."""
    rows = accounts.rows[account]
    rows = rows[np.isfinite(accounts.days[rows])] if accounts.is_timed(rows) else rows
    return rows[np.argsort(accounts.messages[rows], kind="stable")]


def _openings(accounts: Accounts, account: int) -> Ints:
    """The first passage of each message."""
    rows = _in_order(accounts, account)
    return rows[np.diff(accounts.messages[rows], prepend=-1) > 0]


def _long_enough(accounts: Accounts) -> Ints:
    return np.flatnonzero([len(_openings(accounts, at)) >= FEWEST_MESSAGES for at in range(len(accounts))])


def _timelines(
    method: Method[Any], accounts: Accounts, own: Ints, others: Ints
) -> Iterator[dict[int, Floats]]:
    """In batches of accounts, a direction for each message. The `others` are the anchors."""
    classes = accounts.sets(others[:_MOST_ANCHORS]).texts
    anchors = Anchors.fit(method, [texts[::2] for texts in classes])
    unlearnt = anchors.profiles([texts[1::2] or texts for texts in classes])
    passages, whitening = sum(len(accounts.rows[at]) for at in own), None
    for batch in np.array_split(own, min(passages // _PASSAGES_AT_ONCE + 1, len(own))):
        rows = [_in_order(accounts, at) for at in batch]
        profiles = anchors.profiles(list(map(accounts.texts_at, rows)))
        # A document counts once, or its passages' common topic would pass for a writer's style.
        for at, passages_of in enumerate(rows):
            starts = np.flatnonzero(np.diff(accounts.messages[passages_of], prepend=-1))
            sizes = np.diff(starts, append=len(passages_of)).astype(np.float32)
            profiles[at] = np.add.reduceat(profiles[at], starts) / sizes[:, None]
        whitening = whitening or whitening_of(unlearnt + profiles[:_ACCOUNTS_AT_ONCE])
        yield {
            account: directions(whitening, one) for account, one in zip(batch.tolist(), profiles, strict=True)
        }
