"""Changing a corpus. Nothing is lost: a row that goes moves to `left_out`, with its reason."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.corpus import COLUMNS, Corpus
from authorship.errors import SettingError

_FILTERED = (reasons.NOT_CHOSEN, reasons.UNDATED, reasons.OUTSIDE_DATES, reasons.TOO_FEW)
"""Reasons that the filters of a reading give. Another reading may well want those rows."""


def combine(first: Corpus, *others: Corpus) -> Corpus:
    """Add corpora together. A message that an earlier one has, by author, text and time, is left out.

    A row that filters passed over hides no other. An author who has messages gets back the rows that were
    too few by themselves.
    """
    for other in others:
        kept, left_out = _without_repeats(first, other)
        changed = pd.concat([first.changed, other.changed], ignore_index=True)
        first = Corpus(kept, left_out, first.sources + other.sources, changed)
        few = first.left_out["reason"].eq(reasons.TOO_FEW) & first.left_out["author"].isin(first.authors)
        first = _taken_back(first, few)
    return first


def _without_repeats(first: Corpus, second: Corpus) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The messages and the left-out rows of both."""
    tables = [(one.messages.assign(reason=""), one.left_out) for one in (first, second)]
    rows = pd.concat([*tables[0], *tables[1]], ignore_index=True)
    groups = rows.groupby(["author", "text", "time"], dropna=False).ngroup()
    later, filtered = rows.index >= first.rows_in, rows["reason"].isin(_FILTERED)
    kept = rows["reason"] == ""
    repeats = later & kept & groups.isin(groups[~later & ~filtered])
    repeats |= later & filtered & groups.isin(groups[~later])
    repeats |= ~later & filtered & groups.isin(groups[later & kept])
    rows["reason"] = rows["reason"].mask(repeats, reasons.DUPLICATE)
    kept &= ~repeats
    return rows.loc[kept, COLUMNS].reset_index(drop=True), rows[~kept].reset_index(drop=True)


def renamed(corpus: Corpus, names: Mapping[str, str]) -> Corpus:
    """`names` gives the new name for each old one, which the corpus need not have."""
    messages, left_out, changed = (
        rows.assign(author=rows["author"].replace(dict(names)))
        for rows in (corpus.messages, corpus.left_out, corpus.changed)
    )
    return replace(corpus, messages=messages, left_out=left_out, changed=changed)


def cut(corpus: Corpus, texts: pd.Series) -> Corpus:
    """With `texts` in place of those in the same rows of `messages`, and each change listed."""
    before = corpus.messages.loc[texts.index]
    listed = before.assign(text=texts, verbatim=before["text"], change="cut by an edit")
    changed = pd.concat([corpus.changed, listed[listed["text"] != listed["verbatim"]]], ignore_index=True)
    whole = corpus.messages["text"].mask(corpus.messages.index.isin(texts.index), texts)
    return replace(corpus, messages=corpus.messages.assign(text=whole), changed=changed)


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


def restore(corpus: Corpus, reason: str, sources: Iterable[str] | None = None) -> Corpus:
    """Take back the rows that were left out for `reason`, of all files or of those named."""
    chosen = corpus.left_out["reason"] == reason
    if sources is not None:
        chosen &= corpus.left_out["source"].isin(list(sources))
    return _taken_back(corpus, chosen)


def _taken_back(corpus: Corpus, chosen: pd.Series) -> Corpus:
    """Only rows that have an author and a text."""
    rows = corpus.left_out
    back = chosen & (rows["author"] != "") & (rows["text"] != "")
    messages = pd.concat([corpus.messages, rows.loc[back, COLUMNS]], ignore_index=True)
    return replace(corpus, messages=messages, left_out=rows[~back].reset_index(drop=True))
