"""Messages as verification reads them: by account, in order of time, in short passages, each wording once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.attribution.questioned import listed
from authorship.corpus.corpus import Corpus, as_strings
from authorship.corpus.near_copies import wordings
from authorship.corpus.times import no_times, parse_times
from authorship.decision.screening import LETTER
from authorship.errors import CorpusError
from authorship.text.masking import mask
from authorship.text.passages import passage_spans

Messages = str | Iterable[str] | pd.DataFrame | Corpus
"""Texts without an `author` count as one account."""

PASSAGE_CHARACTERS = 200
"""A tweet stays whole, and a document becomes as many tweets as it is long."""

MOST_ACCOUNTS = 3_000
MOST_CHARACTERS = 60_000_000


@dataclass(frozen=True, eq=False)
class Accounts:
    names: list[str]
    passages: pd.DataFrame
    """`account` (a position in `names`), `message`, `text`, `wording` and `size`, sorted by account.

    A size is in characters, a link or a mention counting as one.
    """

    @classmethod
    def of(cls, messages: Messages, unnamed: str = "") -> "Accounts":
        """Reposts and texts without words are left out. An account stays listed even if nothing is left."""
        rows, names = _rows(messages, unnamed)
        whole = rows["text"].tolist()
        cuts = [
            (row, text[a:b])
            for row, text in enumerate(whole)
            for a, b in passage_spans(text, PASSAGE_CHARACTERS)
        ]
        origins = np.array([row for row, _ in cuts], np.int64)
        texts = as_strings([text.strip() for _, text in cuts])
        masked = (mask(text, numbers=False) for text in texts.tolist())
        sizes = np.array([len(text) * bool(LETTER.search(text)) for text in masked], np.int64)
        owners = rows["account"].to_numpy()[origins]
        passages = pd.DataFrame(
            {"account": owners, "message": origins, "text": texts, "wording": wordings(texts), "size": sizes}
        )
        return cls(names, passages[sizes > 0].drop_duplicates(["account", "wording"], ignore_index=True))

    def __add__(self, other: "Accounts") -> "Accounts":
        moved = other.passages.assign(account=other.passages["account"] + len(self.names))
        return Accounts(self.names + other.names, pd.concat([self.passages, moved], ignore_index=True))

    def without(self, rows: Ints) -> "Accounts":
        return Accounts(self.names, self.passages.drop(index=pd.Index(rows)).reset_index(drop=True))

    @cached_property
    def owners(self) -> Ints:
        return self.passages["account"].to_numpy()

    @cached_property
    def sizes(self) -> Ints:
        return self.passages["size"].to_numpy()

    @cached_property
    def rows(self) -> list[Ints]:
        """Each account's passages."""
        bounds = np.searchsorted(self.owners, np.arange(1, len(self.names)))
        return np.split(np.arange(len(self.passages)), bounds)

    def texts(self, rows: Ints) -> list[str]:
        return list(self._texts[rows])

    @cached_property
    def _texts(self) -> np.ndarray:
        """Taking a few rows from a column of a large table is slow."""
        return self.passages["text"].to_numpy(object)

    def messages_of(self, name: str) -> pd.DataFrame:
        return pd.DataFrame({"author": name, "text": self.texts(self.rows[self.names.index(name)])})

    def size(self, rows: Ints) -> int:
        return int(self.sizes[rows].sum())

    def thinned(self, rows: Ints, most: float) -> Ints:
        """Passages of about `most` characters in all at most, evenly spread over `rows`."""
        if self.size(rows) <= most:
            return rows
        count = max(round(len(rows) * most / self.size(rows)), 1)
        return rows[np.arange(count) * len(rows) // count]


def _rows(messages: Messages, unnamed: str) -> tuple[pd.DataFrame, list[str]]:
    """The usable messages, by account and time, and the accounts' names in order of first appearance."""
    given = messages.messages if isinstance(messages, Corpus) else messages
    texts, reasons = listed(given)
    frame = given.reset_index(drop=True) if isinstance(given, pd.DataFrame) else pd.DataFrame()
    authors = as_strings(frame.get("author", [""] * len(texts)))
    usable = np.array([not reason for reason in reasons], bool)
    # A system line or a damaged row has no author, and is no account.
    accounts, names = pd.factorize(authors.replace("", unnamed).where(usable | (authors != "")))
    characters = sum(map(len, texts))
    if characters > MOST_CHARACTERS:
        raise CorpusError(
            f"These messages have {characters:,} characters; a comparison takes at most "
            f"{MOST_CHARACTERS:,}. Keep fewer messages of each account."
        )
    times = parse_times(frame["time"], where="the messages") if "time" in frame else no_times(len(texts))
    rows = pd.DataFrame({"account": accounts, "text": as_strings(texts), "time": times})
    return rows[usable].sort_values(["account", "time"], kind="stable"), list(names) or [unnamed]


def check_count(accounts: Accounts) -> None:
    if len(accounts.names) > MOST_ACCOUNTS:
        raise CorpusError(
            f"There are {len(accounts.names):,} accounts; at most {MOST_ACCOUNTS:,} can be compared at once. "
            "Leave some out, or check which column holds the author."
        )
