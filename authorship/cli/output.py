"""Results on standard output; progress and notes on standard error."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from authorship.errors import SettingError
from authorship.progress import Progress
from authorship.storage.files import atomic, check_writable

if TYPE_CHECKING:
    import pandas as pd

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_WIDEST = 70


@dataclass(frozen=True)
class Spreadsheet:
    """The format of a table that goes to a file."""

    path: Path
    overwrite: bool

    def __post_init__(self) -> None:
        if self.path.suffix.lower() != ".csv":
            raise SettingError(
                f"The table is written as CSV, which any spreadsheet opens. End {self.path} in .csv."
            )
        check_writable(self.path, overwrite=self.overwrite)

    def write(self, table: "pd.DataFrame") -> None:
        from authorship.corpus.export import spreadsheet_csv

        with atomic(self.path, overwrite=self.overwrite) as scratch:
            scratch.write_bytes(spreadsheet_csv(table))
        note(f"Saved {self.path}.")


def add_table_options(parser: argparse.ArgumentParser, run: Callable[[argparse.Namespace], None]) -> None:
    """`run` finds the choice in `format`, to give to `show`. A bad file name is refused before it starts."""
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--format", choices=("table", "csv", "json"), default="table")
    either.add_argument(
        "--spreadsheet",
        type=Path,
        metavar="FILE.csv",
        help="write the table there; no text runs as a formula",
    )
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    def checked(chosen: argparse.Namespace) -> None:
        if chosen.spreadsheet:
            chosen.format = Spreadsheet(chosen.spreadsheet, chosen.overwrite)
        run(chosen)

    parser.set_defaults(run=checked)


def show(table: "pd.DataFrame", format: str | Spreadsheet) -> None:
    """CSV and JSON are verbatim, for programs. A table is for reading, and shortens long texts."""
    if isinstance(format, Spreadsheet):
        format.write(table)
    elif format == "csv":
        table.to_csv(sys.stdout, index=False, lineterminator="\r\n")
    elif format == "json":
        print(table.to_json(orient="records", force_ascii=False, date_format="iso", double_precision=15))
    else:
        cells = table.astype(object).where(table.notna(), "")
        columns = [[str(name), *(_cell(cell, name != "text") for cell in cells[name])] for name in cells]
        widths = [max(map(len, column)) for column in columns]
        for row in zip(*columns, strict=True):
            print("  ".join(map(str.ljust, row, widths)).rstrip())


def note(message: str) -> None:
    """The work goes on even if nobody reads its notes any more."""
    try:
        print(_printable(message), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere. Python would try it again on the way out, and fail loudly."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def progress_notes() -> Progress:
    """Says each step once."""
    said = {""}

    def report(share: float, step: str) -> None:
        if step not in said:
            said.add(step)
            note(f"{share:4.0%} {step}")

    return report


def _cell(value: object, whole: bool) -> str:
    text = f"{value:.3f}" if isinstance(value, float) else _printable(str(value))
    return text if whole or len(text) <= _WIDEST else text[: _WIDEST - 1] + "…"


def _printable(text: str) -> str:
    """A terminal would obey the control characters in a message."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
