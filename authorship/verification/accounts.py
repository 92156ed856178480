"""Messages as they are compared: by account, in order of time, in short passages, each wording once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Hashes, Ints
from authorship.corpus.corpus import Corpus
from authorship.corpus.questioned import QuestionedTexts
from authorship.decision.input_validation import LETTER
from authorship.errors import CorpusError
from authorship.likelihood.sets import TextSets
from authorship.plural import counted
from authorship.text.addresses import with_whole_mentions
from authorship.text.masking import mask
from authorship.text.near_copies import wordings
from authorship.text.passages import passage_spans

Messages = str | Iterable[str] | pd.DataFrame | Corpus | QuestionedTexts
"""Texts without an `author` count as one account."""

PASSAGE_CHARACTERS = 200
"""A tweet stays whole, and a document becomes as many tweets as it is long. Set by judgement."""

LARGEST_SET = 12_800
"""In characters. More text adds time, and more of an account's topics, but little evidence. Set by
judgement."""

MOST_ACCOUNTS = 3_000
"""A budget of memory, since every pair of accounts has a cell in several tables."""
MOST_CHARACTERS = 60_000_000
"""A budget of memory."""

_EPOCH, _DAY = pd.Timestamp(0, tz="UTC"), pd.Timedelta(days=1)
_TIMED_SHARE = 0.9
"""With so many of its messages dated, an account is in order of time. The same as in `corpus/folds.py`."""


@dataclass(frozen=True, eq=False, repr=False)
class Accounts:
    """All but `names` have an entry for each passage.

    An account's passages are in order of time and then of a hash, so the order of rows changes nothing.
    """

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
    def of(cls, messages: Messages, unnamed: str = "", *, by_name: bool = False) -> "Accounts":
        """Reposts are left out. An account stays listed even if nothing is left.

        The accounts are in order of first appearance, or `by_name`.
        """
        given = QuestionedTexts.of(messages).rows
        if (characters := int(given["text"].str.len().sum())) > MOST_CHARACTERS:
            raise CorpusError(
                f"These messages have {characters:,} characters; a comparison takes at most "
                f"{MOST_CHARACTERS:,}. Keep fewer messages of each account."
            )
        texts = with_whole_mentions(given["text"], given["author"].unique())
        return cls.of_rows(given.assign(text=texts), unnamed, by_name=by_name)

    @classmethod
    def of_rows(cls, given: pd.DataFrame, unnamed: str = "", *, by_name: bool = False) -> "Accounts":
        """From normalised rows: `author, text, time, reason`."""
        rows, names = _own_messages(given, unnamed, by_name)
        cuts = [
            (row, text[a:b].strip())
            for row, text in enumerate(rows["text"].tolist())
            for a, b in passage_spans(text, PASSAGE_CHARACTERS)
        ]
        texts, origins = tuple(text for _, text in cuts), np.array([row for row, _ in cuts], np.int64)
        masked = (mask(text, numbers=False) for text in texts)
        sizes = np.array([len(text) if LETTER.search(text) else 0 for text in masked], np.int64)
        owners, places, days = (rows[name].to_numpy()[origins] for name in ("account", "message", "day"))
        repeats = pd.DataFrame({"owner": owners, "wording": wordings(texts)}).duplicated().to_numpy()
        return cls(names, texts, owners, places, days, sizes, (sizes > 0) & ~repeats)

    def __repr__(self) -> str:
        return f"<Accounts: {counted(len(self), 'account')}, {counted(len(self.texts), 'passage')}>"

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

    def middle_day(self, rows: Ints) -> float:
        days = self.days[rows]  # They are in order, with the missing ones last.
        return float(days[np.isfinite(days).sum() // 2]) if self.is_timed(rows) else np.nan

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

    def sets(self, chosen: Iterable[int], most: float = LARGEST_SET) -> TextSets:
        """The texts by which each of some accounts is judged."""
        return self.sets_at([self.thinned(self.rows[account], most) for account in chosen])

    def sets_at(self, rows: list[Ints]) -> TextSets:
        return TextSets(
            [self.texts_at(own) for own in rows],
            np.array([self.size(own) for own in rows], np.int64),
            np.array([len(set(self.messages[own].tolist())) for own in rows], np.int64),
            np.array([self.middle_day(own) for own in rows], float),
        )

    def sample(self, chosen: Ints, characters: int = 300_000) -> list[str]:
        """A like share of the texts of each of some accounts."""
        return [text for own in self.sets(chosen, characters / max(len(chosen), 1)).texts for text in own]

    def passages_of(self, name: str) -> pd.DataFrame:
        """`author, text, time`."""
        rows = self.rows[self.names.index(name)]
        return pd.DataFrame({"author": name, "text": self.texts_at(rows), "time": as_times(self.days[rows])})

    def hash_sample(self, among: Ints, most: int) -> Ints:
        """At most `most` of some accounts, by lot. Whether one is drawn hardly depends on the others."""
        return among[np.argsort(sampling_hashes(pd.Series(self.names).iloc[among]), kind="stable")[:most]]


def sampling_hashes(strings: pd.Series) -> Hashes:
    """A number for each string that is as good as random, and the same on every computer."""
    return np.asarray(pd.util.hash_array(strings.to_numpy(object)))


def as_times(days: Floats) -> pd.Series:
    return pd.to_datetime(pd.Series((days * _DAY.total_seconds()).round()), unit="s", utc=True)


def check_count(count: int) -> None:
    if count > MOST_ACCOUNTS:
        raise CorpusError(
            f"There are {count:,} accounts; at most {MOST_ACCOUNTS:,} can be compared at once. "
            "Leave some out, or check which column holds the author."
        )


def _own_messages(given: pd.DataFrame, unnamed: str, by_name: bool) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """`account, text, day, message` of the messages without a reason, and the accounts' names."""
    authors, own = given["author"], given["reason"] == ""
    # A system line or a damaged row has no author, and is no account.
    accounts, names = pd.factorize(authors.replace("", unnamed).where(own | (authors != "")), sort=by_name)
    rows = pd.DataFrame(
        {"account": accounts, "text": given["text"], "day": (given["time"] - _EPOCH) / _DAY, "own": own}
    ).sort_values(["account", "day"], kind="stable")
    rows = rows.assign(message=rows.groupby("account").cumcount(), text_hash=sampling_hashes(rows["text"]))[
        rows["own"]
    ]
    return rows.sort_values(["account", "day", "text_hash"], kind="stable"), tuple(names) or (unnamed,)
