"""How much one reading may take in. Each limit lies above real use and is checked before memory is spent."""

from dataclasses import dataclass

from authorship.errors import InputError

MAX_BYTES = 2_000_000_000
MAX_ROWS = 2_000_000
MAX_TEXT_LENGTH = 10_000_000
MAX_FILES = 500_000
MAX_COLUMNS = 2_000
MAX_ARCHIVE_DEPTH = 4
PART_ROWS = 250_000
"""An input past the limits is narrowed so many rows at a time."""


class LimitError(InputError):
    """The input is past a limit. Unlike a damaged file in a folder, this always stops the reading."""


class TooMuchError(LimitError):
    """Reading only some authors or dates may cure this."""


def too_long(name: str) -> LimitError:
    return LimitError(
        f"{name} holds a text of over {MAX_TEXT_LENGTH:,} characters, which is the limit. Split it up."
    )


def check_columns(count: int, name: str) -> None:
    if count > MAX_COLUMNS:
        raise LimitError(
            f"{name} has over {MAX_COLUMNS:,} columns, which is the limit. Keep author, text and time."
        )


@dataclass
class Budget:
    """What one reading has taken in so far."""

    size: int = 0
    rows: int = 0
    files: int = 0

    def check(self, name: str, *, size: int = 0, rows: int = 0, files: int = 0) -> None:
        """Refuse if this much more would pass a limit."""
        if self.size + size > MAX_BYTES:
            limit = f"{MAX_BYTES / 1e9:g} GB of unpacked data"
        elif self.rows + rows > MAX_ROWS:
            limit = f"{MAX_ROWS:,} messages"
        elif self.files + files > MAX_FILES:
            limit = f"{MAX_FILES:,} files"
        else:
            return
        raise TooMuchError(
            f"{name} takes the input past the limit of {limit}. Read only some authors or dates "
            "(--author, --min-messages, --since, --until)."
        )

    def spend(self, name: str, *, size: int = 0, rows: int = 0, files: int = 0) -> None:
        self.check(name, size=size, rows=rows, files=files)
        self.size += size
        self.rows += rows
        self.files += files
