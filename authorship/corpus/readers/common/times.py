"""A column of times in any common spelling, as UTC. A time without a zone is taken as UTC."""

import re
import warnings
from functools import lru_cache

import pandas as pd
from pandas.tseries.api import guess_datetime_format

from authorship.corpus.options import DateOrderError
from authorship.corpus.readers.common.time_words import with_full_hour

TIME = pd.DatetimeTZDtype("us", "UTC")
_NUMBER = r"\d+(?:[.,]\d+)?(?:[eE]\+?\d+)?"
_DAY_AND_MONTH = r"^(?:[A-Za-z]+,? )?(\d{1,2})([./-]) ?(\d{1,2})[./-] ?(\d{4}|\d\d)\b\.?,?"
_MAX_SPELLINGS = 6
_MAX_ODD_VALUES = 5_000
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_ZONES |= {"CET": 1, "CEST": 2, "BST": 1, "JST": 9}


def no_times(count: int) -> pd.Series:
    return pd.Series(pd.NaT, index=pd.RangeIndex(count), dtype=TIME)


@lru_cache(maxsize=100)
def zone_offset(written: str) -> int:
    """How many seconds a zone is ahead of UTC, or 0 if it is not known.

    >>> zone_offset("UTC+5:30"), zone_offset("-0800"), zone_offset("CET")
    (19800, -28800, 3600)
    """
    if found := re.search(r"([+-]) ?(\d\d??):?(\d\d)?(?!\d)", written):
        seconds = 3_600 * int(found[2]) + 60 * int(found[3] or 0)
        return -seconds if found[1] == "-" else seconds
    return 3_600 * _ZONES.get(written.strip(), 0)


def parse_times(values: pd.Series, *, where: str = "", day_first: bool | None = None) -> pd.Series:
    """Read every value that is a time; the others become NaT. One day-month order holds for all.

    >>> parse_times(pd.Series(["3/4/2024", "13/4/2024", "1709542800", "soon"])).dt.month.tolist()
    [4.0, 4.0, 3.0, nan]
    """
    values = values.reset_index(drop=True)
    if pd.api.types.is_datetime64_any_dtype(values.dtype):
        return _in_range(pd.to_datetime(values, utc=True))
    written = values.astype("str").fillna("").str.strip()
    written = written[(written != "") & (written.str.len() <= 64)]
    is_number = written.str.fullmatch(_NUMBER) & ~written.str.fullmatch(r"(?:19|20)\d\d(?:\d{4}|\d{10})?")
    spelled = _year_first(written[~is_number], where, day_first)
    parts = [part for part in (_from_numbers(written[is_number]), *_from_words(spelled)) if len(part)]
    return pd.concat(parts).reindex(values.index) if parts else no_times(len(values))


def _in_range(times: pd.Series) -> pd.Series:
    return times.where(times.dt.year.between(1000, 2999)).astype(TIME)


def _from_numbers(written: pd.Series) -> pd.Series:
    """Unix times in any unit, and a spreadsheet's days since 1900."""
    numbers = pd.to_numeric(written.str.replace(",", "."), errors="coerce").astype(float)
    seconds = ((numbers - 25_569) * 86_400).round().where(numbers.between(20_000, 80_000))
    for per_second in (1, 1e3, 1e6, 1e9):
        seconds = seconds.fillna((numbers / per_second).where((numbers / per_second).between(1e8, 5e9)))
    microseconds = (seconds.dropna() * 1e6).round().astype("int64")
    return pd.to_datetime(microseconds, unit="us", utc=True).astype(TIME)


def _year_first(written: pd.Series, where: str, day_first: bool | None) -> pd.Series:
    """Respell 3/4/24 as 2024-04-03, so that no parser chooses an order row by row."""
    dates = written[written.str.contains(re.sub(r"\((?!\?)", "(?:", _DAY_AND_MONTH))]
    if dates.empty:
        return written
    if day_first is None:
        day_first = _is_day_first(dates, where)
    dates = dates.str.replace(_DAY_AND_MONTH, r"\4-\3-\1" if day_first else r"\4-\1-\3", regex=True)
    dates = dates.str.replace(r"^([0-6]\d-)", r"20\1", regex=True)
    return written.mask(written.index.isin(dates.index), dates.str.replace(r"^(\d\d-)", r"19\1", regex=True))


def _is_day_first(dates: pd.Series, where: str) -> bool:
    days = dates.str.replace(_DAY_AND_MONTH + "(?s:.*)", r"\1\2\3", regex=True).drop_duplicates()
    parts = days.str.extract(r"(\d+)(\D)(\d+)")
    first, second = parts[0].astype(int), parts[2].astype(int)
    by_day, by_month = dates[first.index[first > 12]], dates[second.index[second > 12]]
    if len(by_day) and len(by_month):
        problem = f"has both {by_day.iloc[0]!r}, with the day first, and {by_month.iloc[0]!r}"
    elif len(by_day) or len(by_month):
        return len(by_day) > 0
    elif (first == second).all() or (parts[1] == ".").all():  # No country writes month.day.year.
        return True
    else:
        problem = f"has dates such as {dates[first.index[first != second]].iloc[0]!r}, which read both ways"
    advice = "Say whether the day or the month comes first (--day-first or --no-day-first)."
    raise DateOrderError(f"{where} {problem}. {advice}")


def _from_words(written: pd.Series) -> list[pd.Series]:
    """Parse a spelling at a time, which is fast, and only the last few odd values one by one."""
    found: list[pd.Series] = []
    spelling = "ISO8601"
    written = written[written.str.contains(r"\d{4}|\d[ -][A-Za-z]{3,9}[ -]\d\d\b|[A-Za-z] \d\d?, \d\d\b")]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for attempt in range(_MAX_SPELLINGS + 1):
            if written.empty:
                break
            if attempt == 1:
                written = _plain_spelling(written)
            if attempt == _MAX_SPELLINGS:
                written, spelling = written.head(_MAX_ODD_VALUES), "mixed"
            elif attempt > 1:
                spelling = _spelling_of(written.iloc[len(written) * (attempt - 2) // _MAX_SPELLINGS])
            times = _in_range(pd.to_datetime(written, format=spelling, errors="coerce", utc=True))
            found.append(times.dropna())
            written = written[times.isna()]
    return found


def _spelling_of(value: str) -> str:
    try:
        spelling = guess_datetime_format(value)
    except (ValueError, OverflowError):
        spelling = None
    if spelling and " %p" in (spelling := spelling.replace("AM", "%p").replace("PM", "%p")):
        return spelling.replace("%H", "%I")  # Guessed from 9:30 AM, a 24-hour clock would misread 9:30 PM.
    return spelling or "ISO8601"


def _plain_spelling(written: pd.Series) -> pd.Series:
    written = written.str.replace("[\u202f\u00a0]| at | · ", " ", regex=True)
    local = written.str.contains(r"\d:\d\d ?[^\d\s:+.-][^\d]*$|[^\x00-\x7f] ?\d\d?:\d\d|:\d\d:\d\d [^\d]+$")
    local &= ~written.str.contains(r"(?i)\d ?(?:[ap]\.? ?m|UTC|GMT|Z)\b")
    if local.any():
        written = written.mask(local, written[local].map(with_full_hour))
    for half in "AP":
        written = written.str.replace(rf"(?i)(\d) ?{half}\.? ?m\b\.?", rf"\1 {half}M", regex=True)
    written = written.str.replace(r" ?\(?(?:UTC|GMT) ?([+-][\d:]+)\)?", r" \1", regex=True)
    written = written.str.replace(r" ([+-])(\d(?::\d\d)?)$", r" \g<1>0\2", regex=True)
    written = written.str.replace(r" \([A-Za-z ]+\)$", "", regex=True)
    written = written.str.replace(r"^(\d{4}) ?[年년] ?(\d+) ?[月월] ?(\d+) ?[日일]", r"\1-\2-\3", regex=True)
    if written.str.contains(r" [A-Z]{2,3}T\b").any():
        for zone, hours in _ZONES.items():
            written = written.str.replace(f" {zone}", f" {hours:+03}00")
    return written
