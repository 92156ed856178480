"""A table's times: from its time column, with the clock beside it and the zone and order in its header."""

import re
from dataclasses import replace

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import written_times
from authorship.corpus.readers.common.column_names import words_of
from authorship.corpus.readers.common.times import parse_times, zone_offset
from authorship.text.cells import as_strings
from authorship.text.matching import matches

_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:.?[AaPp]\.?.?[Mm]\.?)?(?: ?\(?(?:UTC|GMT)[\d:+-]*\)?)?"
_CLOCK_NAMES = {"time", "zeit", "uhrzeit", "hora", "heure"}
_ZONE = re.compile(r"(?:UTC|GMT) ?[+-] ?\d[\d:]*|\b[A-Z]{1,3}[SDE]T\b")
_OWN_ZONE = r"(?:UTC|GMT|\dZ|:\d\d(?:\.\d+)? ?[+-]\d|[A-Z][SDE]T\b)|^[\d.]{9,}$"
_APPLE_EPOCH = pd.Timestamp("2001-01-01") - pd.Timestamp("1970-01-01")


def table_times(
    file: InputFile, table: pd.DataFrame, column: str, *, from_phone: bool
) -> tuple[pd.Series, str]:
    """The times, and a note on their zone and on those that could not be read."""
    values = table[column]
    if pd.api.types.is_datetime64_any_dtype(values.dtype):
        if values.dt.tz is not None or not _ZONE.search(column):
            return parse_times(values), ""
        values = values.astype("str")
    written = _with_clock(as_strings(values).str.strip(), column, table)
    times, note = written_times(_with_order_of(column, file), written, column)
    if (
        from_phone
        and times.max() < pd.Timestamp("2001-01-01", tz="UTC")
        and written.str.fullmatch(r"[\d.]*").all()
    ):
        return times + _APPLE_EPOCH, f"The times are taken to count from 2001, as an iPhone's do. {note}"
    if (zone := _ZONE.search(column)) and (seconds := zone_offset(zone[0])):
        times = times.where(matches(written, _OWN_ZONE), times - pd.Timedelta(seconds=seconds))
        return times, f"The times are taken to be in {zone[0]}, as their header says. {note}"
    return times, note


def _with_order_of(column: str, file: InputFile) -> InputFile:
    """A header such as "Date (dd/MM/yyyy)" says whether the day comes first."""
    options = file.request.options
    if options.day_first is not None or not (
        order := re.search(r"(?i)\b(?:(dd?)[./-]mm?|mm?[./-]dd?)[./-]y", column)
    ):
        return file
    return replace(file, request=replace(file.request, options=replace(options, day_first=bool(order[1]))))


def _with_clock(dates: pd.Series, column: str, table: pd.DataFrame) -> pd.Series:
    """Join the time of day to the date where it has a column of its own."""
    for other in table.columns:
        words = words_of(other)
        if (
            other != column
            and words
            and words[-1] in _CLOCK_NAMES
            and words[:-1] in {(), words_of(column)[:-1]}
        ):
            clock = as_strings(table[other]).str.strip()
            days = dates.str.removesuffix(" 00:00:00")
            apart = clock.str.fullmatch(_CLOCK) & (days != "") & ~days.str.contains(":")
            return dates.mask(apart, days + " " + clock)
    return dates
