"""Changing a corpus. Nothing is lost: a row that goes moves to `left_out`, with its reason."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime

import numpy as np
import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.corpus import COLUMNS, Corpus
from authorship.errors import SettingError

_ON_PURPOSE = (reasons.EXCLUDED, reasons.TEMPLATED, reasons.OTHER_LANGUAGE)
"""Reasons to exclude an author that more of their messages would not cure."""


def combine(first: Corpus, *others: Corpus) -> Corpus:
    """Add corpora together. A message that an earlier one has, by author, text and time, is left out.

    That holds too if the earlier one has left it out, so that adding a file again undoes no edit.
    """
    for other in others:
        both = pd.concat([first.messages, first.left_out[COLUMNS], other.messages], ignore_index=True)
        groups = both.groupby(["author", "text", "time"], dropna=False).ngroup().to_numpy()
        added = other.without(np.isin(groups[first.rows_in :], groups[: first.rows_in]), reasons.DUPLICATE)
        first = Corpus(
            pd.concat([first.messages, added.messages], ignore_index=True),
            pd.concat([first.left_out, added.left_out], ignore_index=True),
            first.sources + other.sources,
            pd.concat([first.changed, other.changed], ignore_index=True),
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
    return renamed(corpus, [dict.fromkeys(chosen, name.strip())])


def renamed(corpus: Corpus, renamings: Iterable[Mapping[str, str]]) -> Corpus:
    """Apply each renaming in turn. It gives the new name for each old one, which the corpus need not have."""
    for names in renamings:
        messages, left_out, changed = (
            rows.assign(author=rows["author"].replace(dict(names)))
            for rows in (corpus.messages, corpus.left_out, corpus.changed)
        )
        corpus = replace(corpus, messages=messages, left_out=left_out, changed=changed)
    return corpus


def new_names(before: pd.Series, after: pd.Series) -> dict[str, str]:
    """The renaming that an edit made, from the author of each message before and after it.

    >>> new_names(pd.Series(["ada", "Ada", "bo"]), pd.Series(["ada", "ada", "bo"]))
    {'Ada': 'ada'}
    """
    if len(before) != len(after):
        return {}
    changed = before != after
    return dict(zip(before[changed], after[changed], strict=True))


def excluded_as_in(earlier: Corpus, corpus: Corpus) -> Corpus:
    """Leave out the authors whom `earlier` excludes, each for the same reason."""
    gone = earlier.left_out[~earlier.left_out["author"].isin(earlier.authors)]
    for reason in _ON_PURPOSE:
        authors = gone.loc[gone["reason"] == reason, "author"].unique()
        corpus = corpus.without(corpus.messages["author"].isin(authors), reason)
    return corpus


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
