"""What the user may say about a file, and the errors that ask for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from authorship.errors import InputError, SettingError

FILE_NAME = "(file name)"
FOLDER_NAME = "(folder name)"
OWNER = "(owner)"
"""Offered beside a file's own columns, for files that hold one author each."""
NO_DIRECTION = "(none)"
ALL_RECORDS = "(all)"


@dataclass(frozen=True)
class ReadOptions:
    """Corrections to what reading finds by itself, and filters. `None` leaves a choice to the reader.

    Parameters
    ----------
    author_column, text_column, time_column
        A table's columns. An empty `time_column` reads no times.
    encoding
        Such as "windows-1252".
    day_first
        Whether 03/04/2024 is the third of April.
    one_per_line
        Whether a plain text file holds a message a line, or one document.
    authors
        Read only these authors' messages.
    min_messages
        Read only authors with so many messages, counted after the other filters.
    since, until
        A date, or a year, month or moment such as "2024", "2024-03", "2024-03-14 21:05". Both are included.
    owner
        The name for the messages that a phone's owner sent, which its export does not name.
    separator
        The one character between a table's cells, or "tab".
    header_row
        The row with the names of the columns, counted from 1; or 0 if there is none.
    records
        Which list of a JSON file, or sheet of a workbook, holds the messages; or "(all)".
    layout
        How each message of a chat saved as text is written, such as "[TIME] NAME: TEXT".
    author_pattern
        The part of a path, an address or the author column that names the author, such as "x.com/NAME/*".
    sent_value
        What a phone's table says on the rows that its owner sent, such as "2", "2,3" or "Box=2"; or "(none)".
    owners
        The owner of each phone, by the name of its file or folder. `owner` holds for the others.

    Examples
    --------
    >>> ReadOptions(owner="Ada", since="2024-03").narrows
    True
    """

    author_column: str | None = None
    text_column: str | None = None
    time_column: str | None = None
    encoding: str | None = None
    day_first: bool | None = None
    one_per_line: bool | None = None
    authors: Sequence[str] = ()
    min_messages: int | None = None
    since: str | date | None = None
    until: str | date | None = None
    owner: str | None = None
    separator: str | None = None
    header_row: int | None = None
    records: str | None = None
    layout: str | None = None
    author_pattern: str | None = None
    sent_value: str | None = None
    owners: Mapping[str, str] | Sequence[tuple[str, str]] = ()

    @property
    def narrows(self) -> bool:
        return bool(self.authors or self.min_messages or self.since or self.until)

    def __post_init__(self) -> None:
        names = [self.authors] if isinstance(self.authors, str) else self.authors or ()
        object.__setattr__(self, "authors", tuple(names))
        since, until = _written(self.since), _written(self.until)
        object.__setattr__(self, "since", since)
        object.__setattr__(self, "until", until)
        if since and until and since[:10][: len(until)] > until[:10]:
            raise SettingError(f"The first date, {since}, lies after the last, {until}. Swap them.")
        if self.min_messages is not None and self.min_messages < 1:
            raise SettingError(f"The least number of messages is {self.min_messages}. Give 1 or more.")
        for field in ("owner", "layout", "author_pattern", "sent_value"):
            object.__setattr__(self, field, (getattr(self, field) or "").strip() or None)
        owners = dict(self.owners or ()).items()
        object.__setattr__(
            self, "owners", tuple((file, name.strip()) for file, name in owners if name.strip())
        )
        parts = re.findall("NAME|TIME|TEXT", self.layout or "NAME TEXT")
        if sorted(parts) not in (["NAME", "TEXT"], ["NAME", "TEXT", "TIME"]):
            raise SettingError("A layout needs NAME and TEXT once each, and may have TIME: [TIME] NAME: TEXT")
        if self.author_pattern and self.author_pattern.count("NAME") != 1:
            raise SettingError("An author pattern needs NAME once, and * for what varies: x.com/NAME/*")
        if self.separator in {"tab", "\\t"}:
            object.__setattr__(self, "separator", "\t")
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise SettingError(f'{self.separator!r} cannot be a separator. Give one character, or "tab".')
        if self.header_row is not None and self.header_row < 0:
            raise SettingError(f"There is no row {self.header_row}. Count from 1, or give 0 for no header.")
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise SettingError(
                f"There is no encoding named {self.encoding!r}. Try utf-8, utf-16 or windows-1252."
            ) from error


def _written(day: str | date | None) -> str | None:
    """As text, so that options can be stored as JSON."""
    if not day:
        return None
    written = day.isoformat() if isinstance(day, date) else str(day).strip()
    try:
        if re.fullmatch(r"[12]\d{3}(-\d\d){0,2}|[12]\d{3}-\d\d-\d\d[T ]\d\d:.*", written):
            datetime.fromisoformat(written + "-01" * ((10 - len(written)) // 3))
            return written
    except ValueError:
        pass
    raise SettingError(f"{written!r} is not a date. Write it as 2024-03-14, 2024-03 or 2024.")


class UnclearFileError(InputError):
    """A question that the field `wanted` of `ReadOptions` answers, perhaps with one of `choices`."""

    wanted: str

    def __init__(self, message: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.choices = tuple(choices)


class ColumnError(UnclearFileError):
    """One of `columns` is the `role`: "author", "text" or "time". It is `ambiguous` if several fit."""

    def __init__(
        self, message: str, role: str = "text", columns: tuple[str, ...] = (), ambiguous: bool = False
    ) -> None:
        super().__init__(message)
        self.role, self.wanted, self.columns, self.ambiguous = role, f"{role}_column", columns, ambiguous


class RecordsError(UnclearFileError):
    wanted = "records"


class ConversationError(UnclearFileError):
    wanted = "layout"


class DirectionError(UnclearFileError):
    wanted = "sent_value"


class DateOrderError(UnclearFileError):
    wanted = "day_first"
