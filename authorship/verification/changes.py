"""Did an account change hands, and when?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.corpus.folds import author_parts
from authorship.errors import SettingError
from authorship.methods.method import Method
from authorship.progress import Progress, silent
from authorship.verification.accounts import Accounts, Messages, as_times
from authorship.verification.background import FEWEST_ACCOUNTS
from authorship.verification.change_point import (
    FEWEST_A_SIDE,
    Whitening,
    likeliest_change,
    likeness_to_parts,
    middle_cut,
)
from authorship.verification.classifier import DEFAULT_METHOD, Classifier, comparing
from authorship.verification.shared_habits import BOTH, ONLY_KNOWN, ONLY_QUESTIONED, shared_habits
from authorship.verification.trials import some_of

FEWEST_MESSAGES = 2 * FEWEST_A_SIDE

_PARTS, _MOST_CLASSES = 3, 40
_ACCOUNTS_AT_ONCE, _PASSAGES_AT_ONCE = 100, 30_000
_SPLICES_A_PART = 100
_WINDOW, _RIVALS, _RIVAL_SIZE = 15, 6, 2_500

_MISSED = 0.1
"""The share of made-up handovers that score under the threshold."""

_LEAST_THRESHOLD = 0.5
"""Two parts that are nearer to each other than to strangers are never flagged, whatever the corpus."""


def changes(
    corpus: Messages, *, method: str | Method[Any] = DEFAULT_METHOD, progress: Progress = silent
) -> pd.DataFrame:
    """A row for each account: `author, changed, score, before, time, reason`.

    `before` counts its messages before the likeliest change of writer, and `time` is that of the next one.
    Messages without times are taken in the order given. `reason` says why an account was not examined.
    """
    return Changes.of(Accounts.of(corpus), method=comparing(method), progress=progress).table


@dataclass(frozen=True, eq=False)
class Changes:
    accounts: Accounts
    scores: Floats
    turns: Ints
    """For each account, the first passage after its likeliest change, or -1 if it was not examined."""
    likeness: Floats
    """Passages × 2: the likeness to the account's messages before that change and after it, or NaN."""
    threshold: float

    @classmethod
    def of(
        cls, accounts: Accounts, *, method: Method[Any] = DEFAULT_METHOD, progress: Progress = silent
    ) -> "Changes":
        scores, turns = np.full(len(accounts), np.nan), np.full(len(accounts), -1)
        likeness, examined = np.full((len(accounts.texts), 2), np.nan, np.float32), _long_enough(accounts)
        if len(examined) < FEWEST_ACCOUNTS:
            return cls(accounts, scores, turns, likeness, np.nan)
        parts, spliced = author_parts(len(examined), _PARTS), []
        for part in range(_PARTS):
            progress(0.95 * part / _PARTS, "Following each account's style")
            own, others = examined[parts == part], examined[parts != part]
            for number, batch in enumerate(_directions(method, accounts, own, others)):
                spliced += [] if number else _spliced(list(batch.values()), part)
                for account, directions in batch.items():
                    rows, change = _openings(accounts, account), likeliest_change(directions)
                    scores[account], turns[account] = change.score, rows[change.before]
                    likeness[rows] = likeness_to_parts(directions, change.before)
        threshold = _threshold(scores[examined], np.array(spliced))
        for account in np.flatnonzero(scores > threshold).tolist():
            progress(0.95, "Placing each change")
            others = some_of(examined[examined != account], 0, _RIVALS)
            turns[account] = _placed(method, accounts, account, turns[account], likeness, others)
        return cls(accounts, scores, turns, likeness, threshold)

    @cached_property
    def table(self) -> pd.DataFrame:
        accounts, examined = self.accounts, self.turns >= 0
        messages, days = np.append(accounts.messages, 0), np.append(accounts.days, np.nan)
        return pd.DataFrame(
            {
                "author": accounts.names,
                "changed": self.scores > self.threshold,
                "score": self.scores,
                "before": pd.Series(messages[self.turns], dtype="Int64").where(examined),
                "time": as_times(days[self.turns]),
                "reason": self._reasons(),
            }
        )

    @property
    def summary(self) -> str:
        examined, flagged = np.flatnonzero(self.turns >= 0), int((self.scores > self.threshold).sum())
        if not len(examined):
            return self._too_few
        untimed = sum(not self.accounts.is_timed(self.accounts.rows[at]) for at in examined)
        found = "1 seems" if flagged == 1 else f"{flagged:,} seem" if flagged else "none seems"
        return (
            f"Of {len(examined):,} accounts, {found} to have changed hands (score over {self.threshold:.2f})."
            + f" For {untimed:,} without times, the messages were taken in the order given." * bool(untimed)
        )

    def timeline(self, author: str) -> pd.DataFrame:
        """A row a message: `message` (from 1), `time`, `text`, `later`, `like_earlier`, `like_later`."""
        accounts, account = self.accounts, self._examined(author)
        rows = _openings(accounts, account)
        return pd.DataFrame(
            {
                "message": accounts.messages[rows] + 1,
                "time": as_times(accounts.days[rows]),
                "text": accounts.texts_at(rows),
                "later": rows >= self.turns[account],
                "like_earlier": self.likeness[rows, 0],
                "like_later": self.likeness[rows, 1],
            }
        )

    def habits(self, author: str) -> pd.DataFrame:
        """`found_in` (before, after or both), `habit`, and its share of passages: `before, after, others`."""
        accounts, account = self.accounts, self._examined(author)
        rows = _in_order(accounts, account)
        parts = np.split(rows, [np.searchsorted(rows, self.turns[account])])
        others = accounts.sample(some_of(np.setdiff1d(np.flatnonzero(self.turns >= 0), account), 0))
        before, after = (accounts.texts_at(accounts.thinned(own)) for own in parts)
        found = shared_habits(before, after, others, DEFAULT_METHOD)
        names = {ONLY_KNOWN: "before", ONLY_QUESTIONED: "after", BOTH: BOTH, "background": "others"}
        return found.assign(found_in=found["found_in"].map(names)).rename(columns=names)

    def _examined(self, author: str) -> int:
        if author not in self.accounts.names or self.turns[self.accounts.names.index(author)] < 0:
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
            f"It has {count} {short}" if count < FEWEST_MESSAGES else self._too_few if turn < 0 else ""
            for count, turn in zip(counts, self.turns, strict=True)
        ]


def _in_order(accounts: Accounts, account: int) -> Ints:
    """Among messages with times, the few without have no place."""
    rows = accounts.rows[account]
    return rows[np.isfinite(accounts.days[rows])] if accounts.is_timed(rows) else rows


def _openings(accounts: Accounts, account: int) -> Ints:
    """The first passage of each message."""
    rows = _in_order(accounts, account)
    return rows[np.diff(accounts.messages[rows], prepend=-1) > 0]


def _long_enough(accounts: Accounts) -> Ints:
    return np.flatnonzero([len(_openings(accounts, at)) >= FEWEST_MESSAGES for at in range(len(accounts))])


def _directions(
    method: Method[Any], accounts: Accounts, own: Ints, others: Ints
) -> Iterator[dict[int, Floats]]:
    """In batches of accounts, each message described by which of the `others` it resembles, and in what."""
    classes = accounts.sets(some_of(others, 0, _MOST_CLASSES))
    classifier = Classifier.fit(method, [texts[::2] for texts in classes])
    sample = accounts.sets(some_of(own, 0, _ACCOUNTS_AT_ONCE))
    whitening = Whitening.fit(classifier.profiles([texts[1::2] or texts for texts in classes] + sample))
    passages = sum(len(accounts.rows[at]) for at in own)
    for batch in np.array_split(own, min(passages // _PASSAGES_AT_ONCE + 1, len(own) // 2)):
        rows = [_in_order(accounts, at) for at in batch]
        found, profiles = {}, classifier.profiles(list(map(accounts.texts_at, rows)))
        for account, passages_of, profile in zip(batch.tolist(), rows, profiles, strict=True):
            # A document counts once, or its passages' common topic would pass for a writer's style.
            starts = np.searchsorted(passages_of, _openings(accounts, account))
            sizes = np.diff(starts, append=len(profile)).astype(np.float32)
            found[account] = whitening.directions(np.add.reduceat(profile, starts) / sizes[:, None])
        yield found


def _placed(
    method: Method[Any], accounts: Accounts, account: int, turn: int, likeness: Floats, others: Ints
) -> int:
    """The change placed more exactly. The two writers, learnt away from it, judge the messages near it."""
    rows, openings = _in_order(accounts, account), _openings(accounts, account)
    before = int(np.searchsorted(openings, turn))
    start, stop = max(before - _WINDOW, before // 2), min(before + _WINDOW, (before + len(openings)) // 2)
    earlier, *near, later = np.split(rows, np.searchsorted(rows, openings[start : stop + 1]))
    writers = [accounts.texts_at(accounts.thinned(own)) for own in (earlier, later)]
    classifier = Classifier.fit(method, writers + accounts.sets(others, _RIVAL_SIZE))
    direct = classifier.scores([accounts.texts_at(accounts.thinned(own, _RIVAL_SIZE)) for own in near])
    lead = likeness[openings, 0] - likeness[openings, 1]
    lead -= (lead[:before].mean() + lead[before:].mean()) / 2
    return int(openings[start + middle_cut(lead[start:stop], direct[:, 0] - direct[:, 1])])


def _spliced(timelines: list[Floats], seed: int) -> list[float]:
    """The scores of made-up handovers: the beginning of one account, and the end of another."""
    random, scores = np.random.default_rng(seed), []
    for _ in range(_SPLICES_A_PART):
        one, other = (timelines[at] for at in random.choice(len(timelines), 2, replace=False))
        count = min(len(one), len(other), 500)
        edge = max(count // 4, FEWEST_A_SIDE)
        cut = random.integers(edge, count - edge + 1)
        scores.append(likeliest_change(np.concatenate([one[:cut], other[cut - count :]])).score)
    return scores


def _threshold(scores: Floats, spliced: Floats) -> float:
    """An account is flagged if it scores as handovers do, and a deviation above the usual account.

    Some of the accounts may have changed hands, so their spread is read from the lower half alone.
    """
    low, usual = np.quantile(scores, [0.16, 0.5])
    unusual = min(2 * usual - low, np.median(spliced))
    return float(max(np.quantile(spliced, _MISSED), unusual, _LEAST_THRESHOLD))
