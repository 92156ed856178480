"""Keeping only the authors and dates that the user asked for, and authors with enough messages."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.options import ReadOptions
from authorship.errors import SettingError


def narrowed(rows: pd.DataFrame, options: ReadOptions) -> pd.Series:
    """The `reason` of each row, with one for those that the filters leave out."""
    reason, authors = rows["reason"], rows["author"]
    if options.authors:
        reason = reason.mask(
            (reason == "") & ~authors.isin(_spelled(options.authors, authors)), reasons.NOT_CHOSEN
        )
    if options.since or options.until:
        if len(rows) and rows["time"].isna().all():
            raise SettingError(
                "These messages have no times to choose by. Choose a time column, or no dates."
            )
        reason = reason.mask((reason == "") & rows["time"].isna(), reasons.UNDATED)
        reason = reason.mask((reason == "") & ~in_period(rows["time"], options), reasons.OUTSIDE_DATES)
    if options.min_messages:
        named = (reason == "") & (authors != "")
        few = named.groupby(authors).transform("sum") < options.min_messages
        reason = reason.mask(named & few, reasons.TOO_FEW)
    return reason


def _key(name: str) -> str:
    return name.strip().removeprefix("@").casefold()


def _spelled(asked: Collection[str], authors: pd.Series) -> set[str]:
    """The names as the file has them. Case and a leading @ matter only where the exact name is there."""
    present = set(authors.unique())
    found = present & set(asked)
    loose = {_key(name): name for name in asked if name not in present}
    if loose:
        found |= {name for name in present if _key(name) in loose}
    if missing := [name for key, name in loose.items() if key not in set(map(_key, found))]:
        raise SettingError(f"There is no message by {missing[0]!r} to read. Check the name's spelling.")
    return found


def in_period(times: pd.Series, options: ReadOptions) -> pd.Series:
    """Whether each time lies from `options.since` to `options.until`."""
    inside = pd.Series(True, times.index)
    if options.since:
        inside &= times >= _span(str(options.since))[0]
    if options.until:
        inside &= times <= _span(str(options.until))[1]
    return inside


def _span(written: str) -> tuple[pd.Timestamp, pd.Timestamp]:
    """The first and last moment, in UTC, of a year, a month, a day or a moment."""
    if ":" in written:
        return (pd.to_datetime(written, utc=True),) * 2
    period = pd.Period(written)
    return period.start_time.tz_localize("UTC"), period.end_time.tz_localize("UTC")


@dataclass
class Sieve:
    """Drops unwanted rows from each part of an input too large to hold. `narrowed` has the last word."""

    options: ReadOptions
    counting: bool = False
    """Whether this is a first pass, which keeps nothing and only counts each author's messages."""
    counts: Counter[str] = field(default_factory=Counter)
    dropped: int = 0
    take: Callable[[pd.DataFrame], None] | None = None
    """Gets the wanted rows of each part, which are then not held."""

    def keeps(self, rows: pd.DataFrame, names: Mapping[str, str]) -> pd.Series:
        """`names` holds the authors' names where the rows still have account ids."""
        codes, accounts = pd.factorize(rows["author"])
        present = [names.get(account) or account for account in accounts]
        wanted = {
            _key(one) for name in self.options.authors for one in (name, re.sub(r" \(\S+\)$", "", name))
        }
        least = 0 if self.counting or self.take else self.options.min_messages or 0
        fits = [(not wanted or _key(name) in wanted) and self.counts[name] >= least for name in present]
        kept = in_period(rows["time"], self.options) & pd.Series(fits, dtype=bool).to_numpy()[codes]
        if self.counting:
            usable = pd.Series(codes[kept & (rows["reason"] == "")]).value_counts()
            for code, count in zip(usable.index, usable, strict=True):
                if present[code]:
                    self.counts[present[code]] += count
            kept &= False
        self.dropped += int((~kept).sum())
        return kept
