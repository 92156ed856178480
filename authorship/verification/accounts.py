"""Messages as they are compared: by account, in order of time, in short passages, each wording once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.attribution.questioned import listed
from authorship.corpus.corpus import Corpus
from authorship.corpus.readers.common.times import no_times, parse_times
from authorship.decision.screening import LETTER
from authorship.errors import CorpusError
from authorship.text.cells import as_strings
from authorship.text.masking import mask
from authorship.text.near_copies import wordings
from authorship.text.passages import passage_spans

Messages = str | Iterable[str] | pd.DataFrame | Corpus
"""Texts without an `author` count as one account."""

PASSAGE_CHARACTERS = 200
"""A tweet stays whole, and a document becomes as many tweets as it is long."""

LARGEST_SET = 12_800
"""In characters. More text adds time, and more of an account's topics, but little evidence."""

MOST_ACCOUNTS = 3_000
MOST_CHARACTERS = 60_000_000

_EPOCH, _DAY = pd.Timestamp(0, tz="UTC"), pd.Timedelta(days=1)
_TIMED_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class Accounts:
    """All but `names` have an entry for each passage."""

    names: tuple[str, ...]
    texts: tuple[str, ...]
    owners: Ints
    """Positions in `names`, in rising order."""
    messages: Ints
    """How many of the account's messages come before the one that the passage is from."""
    days: Floats
    """Since 1970, or NaN."""
    sizes: Ints
    """In characters, a link or a mention counting as one."""
    usable: Bools
    """Whether the passage shows style: it has words, and is no repeat or copy."""

    @classmethod
    def of(cls, messages: Messages, unnamed: str = "") -> "Accounts":
        """Reposts are left out. An account stays listed even if nothing is left."""
        rows, names = _rows(messages, unnamed)
        cuts = [
            (row, text[a:b].strip())
            for row, text in enumerate(rows["text"].tolist())
            for a, b in passage_spans(text, PASSAGE_CHARACTERS)
        ]
        rows, texts = rows.iloc[[row for row, _ in cuts]], tuple(text for _, text in cuts)
        masked = (mask(text, numbers=False) for text in texts)
        sizes = np.array([len(text) * bool(LETTER.search(text)) for text in masked], np.int64)
        owners = rows["account"].to_numpy(np.int64)
        repeats = pd.DataFrame({"owner": owners, "wording": wordings(texts)}).duplicated().to_numpy()
        places, days = rows["message"].to_numpy(np.int64), rows["day"].to_numpy(float)
        return cls(names, texts, owners, places, days, sizes, (sizes > 0) & ~repeats)

    def __len__(self) -> int:
        return len(self.names)

    def without(self, rows: Ints) -> "Accounts":
        usable = self.usable.copy()
        usable[rows] = False
        return replace(self, usable=usable)

    @cached_property
    def rows(self) -> list[Ints]:
        """Each account's usable passages."""
        usable = np.flatnonzero(self.usable)
        return np.split(usable, np.searchsorted(self.owners[usable], np.arange(1, len(self))))

    @cached_property
    def totals(self) -> Ints:
        """The size of each account's usable passages."""
        return np.bincount(self.owners, self.sizes * self.usable, len(self)).astype(np.int64)

    @cached_property
    def middle_days(self) -> Floats:
        """When each account wrote, or NaN if that is not known."""
        return np.array([self.middle_day(rows) for rows in self.rows])

    def middle_day(self, rows: Ints) -> float:
        return float(np.nanmedian(self.days[rows])) if self.is_timed(rows) else np.nan

    def is_timed(self, rows: Ints) -> bool:
        return bool(len(rows)) and bool(np.isfinite(self.days[rows]).mean() >= _TIMED_SHARE)

    def texts_at(self, rows: Ints) -> list[str]:
        return [self.texts[row] for row in rows.tolist()]

    def size(self, rows: Ints) -> int:
        return int(self.sizes[rows].sum())

    def thinned(self, rows: Ints, most: float = LARGEST_SET) -> Ints:
        """Passages of about `most` characters in all at most, evenly spread over `rows`."""
        if self.size(rows) <= most:
            return rows
        count = max(round(len(rows) * most / self.size(rows)), 1)
        return rows[np.arange(count) * len(rows) // count]

    def sets(self, chosen: Iterable[int], most: float = LARGEST_SET) -> list[list[str]]:
        """The texts by which each of some accounts is judged."""
        return [self.texts_at(self.thinned(self.rows[account], most)) for account in chosen]

    def sample(self, chosen: Ints, characters: int = 300_000) -> list[str]:
        """A like share of the texts of each of some accounts."""
        return [text for own in self.sets(chosen, characters / max(len(chosen), 1)) for text in own]


def as_times(days: Floats) -> pd.Series:
    return pd.to_datetime(pd.Series((days * _DAY.total_seconds()).round()), unit="s", utc=True)


def check_count(count: int) -> None:
    if count > MOST_ACCOUNTS:
        raise CorpusError(
            f"There are {count:,} accounts; at most {MOST_ACCOUNTS:,} can be compared at once. "
            "Leave some out, or check which column holds the author."
        )


def _rows(messages: Messages, unnamed: str) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """The accounts' own messages, by account and time, and their names in order of first appearance."""
    given = messages.messages if isinstance(messages, Corpus) else messages
    texts, reasons = listed(given)
    frame = given.reset_index(drop=True) if isinstance(given, pd.DataFrame) else pd.DataFrame()
    authors = as_strings(frame.get("author", [""] * len(texts)))
    own = np.array([not reason for reason in reasons], bool)
    # A system line or a damaged row has no author, and is no account.
    accounts, names = pd.factorize(authors.replace("", unnamed).where(own | (authors != "")))
    characters = sum(map(len, texts))
    if characters > MOST_CHARACTERS:
        raise CorpusError(
            f"These messages have {characters:,} characters; a comparison takes at most "
            f"{MOST_CHARACTERS:,}. Keep fewer messages of each account."
        )
    times = parse_times(frame["time"], where="the messages") if "time" in frame else no_times(len(texts))
    rows = pd.DataFrame({"account": accounts, "text": as_strings(texts), "day": (times - _EPOCH) / _DAY})
    rows = rows.assign(own=own).sort_values(["account", "day"], kind="stable")
    rows["message"] = rows.groupby("account").cumcount()
    return rows[rows["own"]], tuple(names) or (unnamed,)
