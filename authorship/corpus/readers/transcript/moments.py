"""The time of each entry, from its stamp, the date lines above it and the chat's own order."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise

import pandas as pd

from authorship.corpus.readers.common.time_words import full_hour, is_half_day, unknown_halves
from authorship.corpus.readers.common.times import zone_offset
from authorship.corpus.readers.transcript.stamps import Day, day_of
from authorship.text.cells import as_strings

_IN_A_NAME = re.compile(r"(\d{4})[-/_.]?(0[1-9]|1[0-2])[-/_.]?([0-2]\d|3[01])(?!\d)")
_EPOCH = datetime(1970, 1, 1)
_NEXT_DAY = timedelta(hours=2)
"""A clock that goes back by more than summer time could explain has passed midnight."""


def day_in_name(name: str) -> Day | None:
    found = _IN_A_NAME.search(name)
    return Day(int(found[1]), int(found[2]), int(found[3]), True) if found else None


def moments(
    stamps: Sequence[re.Match[str] | None], announced: Sequence[Day | None], day_first: bool | None
) -> tuple[list[float | None], list[str]]:
    """Unix times, and notes on what was guessed. `announced` has the last date line above each stamp."""
    parts = [stamp.groupdict("") if stamp else {} for stamp in stamps]
    own = [day_of(one.get("date") or one.get("later") or "") for one in parts]
    notes = []
    if day_first is None:
        written = [one or other for one, other in zip(own, announced, strict=True)]
        day_first, note = _order([day for day in dict.fromkeys(written) if day and not day.certain])
        notes.append(note)
    times = _local_times(parts, own, announced, day_first)
    halves = [_half(one) for one in parts]
    if not all(map(is_half_day, filter(None, set(halves)))):
        fixed, note = unknown_halves(pd.Series(times, dtype="datetime64[us]"), as_strings(halves))
        times = [None if pd.isna(time) else time.to_pydatetime() for time in fixed]
        notes.append(note)
    if odd := next((one["unknown"] for one in parts if one.get("unknown")), None):
        notes.append(f"The times could not be read, such as {odd!r}.")
    elif any(one.get("hour") and time is None for time, one in zip(times, parts, strict=True)):
        notes.append("Messages whose stamp gives no known day have no time.")
    return [_unix(time, one) for time, one in zip(times, parts, strict=True)], notes


def _date(day: Day | None, day_first: bool, year: int | None = None) -> date | None:
    if day is None or (year := day.year or year) is None:
        return None
    try:
        return date(year, day.month, day.day) if day.certain or day_first else date(year, day.day, day.month)
    except ValueError:
        return None


def _order(days: list[Day]) -> tuple[bool, str]:
    """Whether the day comes first. Where both orders fit, a chat moves forward, and in small steps."""

    def disorder(day_first: bool) -> tuple[int, timedelta]:
        dates = list(filter(None, (_date(day, day_first, 2000) for day in days)))
        return len(days) - len(dates), sum((abs(b - a) for a, b in pairwise(dates)), timedelta())

    by_day, by_month = disorder(True), disorder(False)
    if by_day[0] != by_month[0] or all(day.day == day.month for day in days):
        return by_day <= by_month, ""
    first = "day" if by_day <= by_month else "month"
    return first == "day", f"The dates read both ways; the {first} is taken to come first."


def _half(stamp: dict[str, str]) -> str:
    return f"{stamp.get('before', '')} {stamp.get('after', '')}".strip()


def _local_times(
    stamps: list[dict[str, str]], own: list[Day | None], announced: Sequence[Day | None], day_first: bool
) -> list[datetime | None]:
    times: list[datetime | None] = []
    heading: Day | None = None
    last: datetime | None = None
    for stamp, day, above in zip(stamps, own, announced, strict=True):
        if above != heading:
            heading, start = above, _date(above, day_first)
            last = datetime(start.year, start.month, start.day) if start else None
        time = _after(last, stamp, day, day_first) if stamp.get("hour") or day else None
        times.append(time)
        last = time or last
    return times


def _after(last: datetime | None, stamp: dict[str, str], day: Day | None, day_first: bool) -> datetime | None:
    """What a stamp lacks, the day or the year, is that of the `last` time, or the next if time went back."""
    hour = full_hour(int(stamp.get("hour") or 0), _half(stamp))
    clock = timedelta(
        hours=hour, minutes=int(stamp.get("minute") or 0), seconds=int(stamp.get("second") or 0)
    )
    if day is None:
        if last is None or stamp.get("date"):  # "Yesterday" is no date.
            return None
        time = datetime(last.year, last.month, last.day) + clock
        return time + timedelta(days=1) if time < last - _NEXT_DAY else time
    found = _date(day, day_first, last.year if last else None)
    if found and last and day.year is None and found < last.date() - timedelta(days=30):
        found = _date(day, day_first, last.year + 1)
    return datetime(found.year, found.month, found.day) + clock if found and found.year < 3000 else None


def _unix(time: datetime | None, stamp: dict[str, str]) -> float | None:
    if time is None:
        return float(stamp["unix"]) if stamp.get("unix") else None
    return (time - _EPOCH).total_seconds() - (zone_offset(stamp["zone"]) if stamp.get("zone") else 0)
