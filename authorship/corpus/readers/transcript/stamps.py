"""The stamps that chat programs put on a message: a time of day, with or without its date, in any locale."""

import re
from functools import lru_cache
from typing import NamedTuple

from authorship.corpus.readers.common.time_words import MONTH, month_number

_SPACE = r"[^\S\t\n]"
_WORD = r"(?:[^\W\d]|[.\u0900-\u0e7f]){1,12}"  # `\w` lacks the vowel signs of Indic scripts and Thai.
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:[a-z]{0,3}day)?\.?,? )?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
FULL_DATE = (
    r"(?:\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]"
    rf"|\d{{1,4}}[./-] ?\d\d?[./-] ?\d{{1,4}}(?![\d:])\.?(?:{_SPACE}?[гр]\.)?"
    rf"|{_DAY}(?: de |[ -]){MONTH}\.?(?: de |,? |-)(?:\d{{4}}|\d\d(?![\d:.]))(?:{_SPACE}?[гр]\.)?"
    rf"|{MONTH}\.? {{1,2}}{_DAY},? \d{{4}})"
)
_PART_DATE = rf"(?:{MONTH}\.? {{1,2}}{_DAY}|{_DAY} {MONTH}\.?|\d\d?[/-]\d\d?|(?i:today|yesterday))"
_HALF_BEFORE = "오전|오후|午前|午後|上午|下午|晚上|中午|早上|凌晨"
_HALF_AFTER = r"[AaPp]\.?\s?[Mm]\b\.?"
_ZONE = (
    rf"Z\b|{_SPACE}?(?:UTC|GMT)(?:[+-]\d\d?(?::?\d\d)?)?| ?[+-]\d\d:?\d\d\b| [A-Z]{{1,3}}[SDE]T\b| MES?Z\b"
)
_AT = rf"(?:(?:at|um|à|às|a las?|alle|om|kl\.?|в){_SPACE})?"
_DATE_BEFORE = (
    rf"{_WEEKDAY}(?P<date>{FULL_DATE}|{_PART_DATE})(?:\(\w\))?"
    rf"(?:T|[,،]?{_SPACE}{{1,2}}|[,_\t]| [-|·@] |\] \[){_AT}"
)
# A dot between the hour and the minutes makes a time only after a date: "9.30" may be a price.
_CLOCK = (
    r"(?P<hour>\d\d?)(?(date)(?:[:.]|\sh\s)|:)(?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    r"(?:[.,]\d{1,6}(?![/.-]))?(?!\d)"
)


def _timed(before: str, after: str) -> str:
    """`before` and `after` are the words beside the time, which tell the half of the day."""
    return (
        rf"(?:(?:{_DATE_BEFORE})?(?:(?P<before>{before}){_SPACE}?)?{_CLOCK}(?:{_SPACE}?(?P<after>{after}))?"
        rf"(?P<zone>{_ZONE})?(?(date)|(?:,?{_SPACE}(?P<later>{FULL_DATE}))?)"
        r"|(?P<unix>1\d{9})(?:\.\d+)?\b|\d\d? ?[a-z]{1,7}\.? ago\b)"
    )


# The kinds of stamp. Any other word beside the time, as in "9:05 da noite", can be told from a name only
# where it follows the date, or where a bracket or a dash follows it.
PLAIN = _timed(_HALF_BEFORE, _HALF_AFTER)
WORDY = _timed(
    rf"(?(date){_WORD}|(?:{_HALF_BEFORE}))",
    rf"(?!UTC|GMT|Z\b){_WORD}(?:{_SPACE}{_WORD}){{0,2}}(?=[\])]|{_SPACE}[-–]\s|, {FULL_DATE})"
    rf"|{_HALF_AFTER}",
)
DAY_ONLY = rf"{_WEEKDAY}(?P<date>{FULL_DATE})"

_BUDDHIST_ERA = 543
"""How many years the Thai calendar is ahead."""


class Day(NamedTuple):
    """A date as it is written. Unless it is `certain`, `day` and `month` may be the other way round."""

    year: int | None
    month: int
    day: int
    certain: bool


@lru_cache(maxsize=10_000)
def day_of(written: str) -> Day | None:
    """
    >>> day_of("14. März 2024"), day_of("3/4/24")
    (Day(year=2024, month=3, day=14, certain=True), Day(year=2024, month=4, day=3, certain=False))
    """
    numbers = [int(number) for number in re.findall(r"\d+", written)]
    words = (word for word in re.findall(r"[^\W\d_]{3,}", written))
    if not numbers:
        return None
    if month := next(filter(None, map(month_number, words)), None):
        return Day(_year(numbers[1]) if numbers[1:] else None, month, numbers[0], True)
    if numbers[0] > 31:
        return Day(_year(numbers[0]), numbers[1], numbers[2], True) if numbers[2:] else None
    dotted = re.match(r"\d+\.", written) is not None  # No country writes month.day.year.
    return Day(_year(numbers[2]) if numbers[2:] else None, numbers[1], numbers[0], dotted)


def _year(written: int) -> int:
    """No chat is older than 1988, so a year such as 67 or 2567 is the Thai calendar's."""
    if written > 2500 or 52 <= written < 88:
        return 2500 + written % 100 - _BUDDHIST_ERA
    return written if written > 99 else written + (1900 if written >= 88 else 2000)


_DATE_LINE = rf"(?<!\w)(?P<date>{FULL_DATE})|(?P<day>{MONTH} +\d\d?) [\d:]{{8}} (?P<year>\d{{4}})"
_RULED = re.compile(r"\s*(?:[-=*#—─]{1,}|Session \w+:|Conversation with )")
_NOT_A_WORD = re.compile(rf"\d\d?:\d\d(?::\d\d)?(?:{_SPACE}?{_HALF_AFTER})?|[\W\d_]+")


def date_line(line: str) -> Day | None:
    """The day that a line announces: a date with its weekday at most, or with a program's ruling before it.

    >>> date_line("Thu, 3/14/2024").year, date_line("--- Day changed Thu Mar 14 2024").day
    (2024, 14)
    >>> date_line("see you 14/3/2024")
    """
    if len(line) > 150 or not (found := re.search(_DATE_LINE, line)):
        return None
    others = _NOT_A_WORD.sub(" ", f"{line[: found.start()]} {line[found.end() :]}").split()
    if len(others) > 1 and not _RULED.match(line):
        return None
    return day_of(found["date"] or f"{found['day']} {found['year']}")
