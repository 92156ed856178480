"""What the user may say about a file, and the errors that ask for it."""

from dataclasses import dataclass

from authorship.errors import InputError, SettingError

FILE_NAME = "(file name)"
FOLDER_NAME = "(folder name)"
"""Offered beside a file's own columns, for files that hold one author each."""


@dataclass(frozen=True)
class ReadOptions:
    """Corrections to what reading finds by itself. `None` leaves a choice to the reader."""

    author_column: str | None = None
    text_column: str | None = None
    time_column: str | None = None
    """An empty name reads no times."""
    encoding: str | None = None
    day_first: bool | None = None
    """Whether 03/04/2024 is the third of April."""
    one_per_line: bool | None = None
    """Whether a plain text file holds a message a line, or one document."""

    def __post_init__(self) -> None:
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise SettingError(
                f"There is no encoding named {self.encoding!r}. Try utf-8, utf-16 or windows-1252."
            ) from error


class ColumnError(InputError):
    """Choosing one of `columns` as the `role` ("author", "text" or "time") would cure this."""

    def __init__(self, message: str, role: str = "text", columns: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.role = role
        self.columns = columns


class DateOrderError(InputError):
    """Setting `ReadOptions.day_first` would cure this."""
