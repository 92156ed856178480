"""Changing a corpus. Nothing is lost: a row that goes moves to `left_out`, with its reason."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.corpus import COLUMNS, Corpus
from authorship.errors import SettingError


def combine(first: Corpus, *others: Corpus) -> Corpus:
    """Add corpora together. A message that an earlier one has, by author, text and time, is left out."""
    for other in others:
        both = pd.concat([first.messages, other.messages], ignore_index=True)
        groups = both.groupby(["author", "text", "time"], dropna=False).ngroup().to_numpy()
        added = other.without(np.isin(groups[len(first) :], groups[: len(first)]), reasons.DUPLICATE)
        first = Corpus(
            pd.concat([first.messages, added.messages], ignore_index=True),
            pd.concat([first.left_out, added.left_out], ignore_index=True),
            first.sources + other.sources,
        )
    return first


def rename_author(corpus: Corpus, author: str, name: str) -> Corpus:
    """Refuses a name that another author has: making two people one takes `merge_authors`."""
    if name.strip() != author and name.strip() in corpus.authors:
        raise SettingError(
            f"There already is an author named {name!r}. Merge the two, or choose another name."
        )
    return merge_authors(corpus, [author], name)


def merge_authors(corpus: Corpus, authors: Iterable[str], name: str) -> Corpus:
    """Put several authors' texts under one name."""
    chosen = _known(corpus, authors)
    if not name.strip():
        raise SettingError("An author's name cannot be empty. Type a name.")

    def renamed(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.assign(author=rows["author"].mask(rows["author"].isin(chosen), name.strip()))

    return replace(corpus, messages=renamed(corpus.messages), left_out=renamed(corpus.left_out))


def exclude_authors(corpus: Corpus, authors: Iterable[str], *, reason: str = reasons.EXCLUDED) -> Corpus:
    return corpus.without(corpus.messages["author"].isin(_known(corpus, authors)), reason)


def filter_dates(
    corpus: Corpus, start: date | None = None, end: date | None = None, *, keep_undated: bool = True
) -> Corpus:
    """Keep the messages from `start` to `end`, both included. A bare date is its whole day, in UTC."""
    times = corpus.messages["time"]
    outside = times.isna() & (not keep_undated)
    first, last = (None if day is None else pd.to_datetime(day, utc=True) for day in (start, end))
    if last is not None and not isinstance(end, datetime):
        last += pd.Timedelta(days=1) - pd.Timedelta(microseconds=1)
    if first is not None and last is not None and first > last:
        raise SettingError(f"The first date, {start}, lies after the last, {end}. Swap them.")
    if first is not None:
        outside |= times < first
    if last is not None:
        outside |= times > last
    return corpus.without(outside, reasons.OUTSIDE_DATES)


def filter_counts(corpus: Corpus, *, at_least: int = 1, at_most: int | None = None) -> Corpus:
    """Leave out authors with too few texts, and thin the others at random, the same way each time."""
    if at_most is not None and at_most < max(at_least, 1):
        raise SettingError(f"At most {at_most} texts an author would leave nothing. Raise that number.")
    authors = corpus.messages["author"]
    corpus = corpus.without(authors.map(authors.value_counts()) < at_least, reasons.TOO_FEW)
    if at_most is None:
        return corpus
    place = corpus.messages[["author"]].sample(frac=1, random_state=0).groupby("author").cumcount()
    return corpus.without(place.sort_index() >= at_most, reasons.TOO_MANY)


def drop_rows(corpus: Corpus, rows: Iterable[int], *, reason: str = reasons.REMOVED) -> Corpus:
    """`rows` are positions in `corpus.messages`."""
    chosen = set(rows)
    if missing := [row for row in chosen if not 0 <= row < len(corpus)]:
        raise SettingError(f"There is no row {min(missing)}: the corpus has {len(corpus):,} messages.")
    return corpus.without(corpus.messages.index.isin(chosen), reason)


def restore(corpus: Corpus, reason: str) -> Corpus:
    """Take back the rows that were left out for `reason`, if they have an author and a text."""
    rows = corpus.left_out
    back = (rows["reason"] == reason) & (rows["author"] != "") & (rows["text"] != "")
    messages = pd.concat([corpus.messages, rows.loc[back, COLUMNS]], ignore_index=True)
    return replace(corpus, messages=messages, left_out=rows[~back].reset_index(drop=True))


def _known(corpus: Corpus, authors: Iterable[str]) -> list[str]:
    chosen = [authors] if isinstance(authors, str) else list(authors)
    if missing := sorted(set(chosen) - set(corpus.authors)):
        raise SettingError(f"The corpus has no author named {missing[0]!r}. Choose one from its list.")
    return chosen
