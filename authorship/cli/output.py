"""Results on standard output; progress and notes on standard error."""

import re
import sys
from typing import TYPE_CHECKING

from authorship.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_WIDEST = 70


def show(table: "pd.DataFrame", format: str) -> None:
    """CSV and JSON are verbatim, for programs. A table is for reading, and shortens long texts."""
    if format == "csv":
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
    print(_printable(message), file=sys.stderr)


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
