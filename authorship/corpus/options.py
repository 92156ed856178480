"""What the user may say about a file, and the errors that ask for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from authorship.errors import InputError, SettingError

FILE_NAME = "(file name)"
FOLDER_NAME = "(folder name)"
"""Offered beside a file's own columns, for files that hold one author each."""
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
        object.__setattr__(self, "owner", (self.owner or "").strip() or None)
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


class ColumnError(InputError):
    """Choosing one of `columns` as the `role` ("author", "text" or "time") would cure this."""

    def __init__(
        self, message: str, role: str = "text", columns: tuple[str, ...] = (), ambiguous: bool = False
    ) -> None:
        super().__init__(message)
        self.role = role
        self.ambiguous = ambiguous
        """Whether several columns fit, as opposed to none."""
        self.columns = columns


class RecordsError(InputError):
    """Setting `ReadOptions.records` to one of `choices` would cure this."""

    def __init__(self, message: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.choices = choices


class ConversationError(InputError):
    """A text looks like a conversation that cannot be read. `ReadOptions.one_per_line` overrules this."""


class DateOrderError(InputError):
    """Setting `ReadOptions.day_first` would cure this."""
