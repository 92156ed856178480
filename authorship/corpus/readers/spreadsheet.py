"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.options import ALL_RECORDS, RecordsError
from authorship.corpus.readers.base import Reader, Reading, some_of
from authorship.corpus.readers.common.column_names import roles_named
from authorship.corpus.readers.common.header import find_header, header_rows
from authorship.corpus.readers.common.limits import LimitError
from authorship.corpus.readers.common.unpacking import office_kind
from authorship.corpus.readers.table import frame_of, read_table
from authorship.text.cells import cell_text

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]{0,80}>')
_MAX_EMPTY_CELLS = 10_000_000


def _recognises(file: InputFile) -> bool:
    old = file.magic.startswith(_OLD_EXCEL) and file.suffix not in {".doc", ".ppt"}
    return old or office_kind(file) in {"xlsx", "xlsb", "ods"}


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    """The sheet that looks most like messages, joined by every other sheet with the same header."""
    from python_calamine import CalamineWorkbook

    _check_extent(file)
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
    sheets = {
        name: _table(file, book.get_sheet_by_name(name, load_merged_cells=False).to_python())
        for name in book.sheet_names
    }
    options = file.request.options
    filled = tuple(name for name, table in sheets.items() if len(table))
    if options.records not in {None, ALL_RECORDS, *sheets}:
        raise RecordsError(
            f"{file.name} has no sheet named {options.records!r}. Its sheets are: {some_of(filled)}.", filled
        )
    if options.records in sheets:
        sheets = {name: table for name, table in sheets.items() if name == options.records}
    best = max(
        sheets.values(), key=lambda table: (len(roles_named(list(table.columns), options)), len(table))
    )
    alike = {name: table for name, table in sheets.items() if list(table) == list(best)}
    unread = [name for name, table in sheets.items() if len(table) and name not in alike]
    note = (
        f"Sheets with other columns were not read: {', '.join(unread)}. Choose one to read it (--records)."
        if unread
        else ""
    )
    reading = read_table(file, "Spreadsheet", pd.concat(alike.values(), ignore_index=True), note=note)
    return replace(reading, source=replace(reading.source, record_lists=filled if len(filled) > 1 else ()))


def _table(file: InputFile, rows: Sequence[Sequence[object]]) -> pd.DataFrame:
    start, names = find_header(
        [list(map(cell_text, row)) for row in rows[: header_rows(file.request.options)]], file.request.options
    )
    return frame_of(file, names, rows[start:]) if names else pd.DataFrame()


def _check_extent(file: InputFile) -> None:
    """calamine lays out the whole rectangle around a sheet's cells, and ends the process if it cannot."""
    if office_kind(file) != "xlsx":
        return
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        for name in (name for name in archive.namelist() if "worksheets/" in name):
            letters, rows, filled = set(), 0, 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                letters.add(cell[1].decode())
                rows, filled = max(rows, int(cell[2])), filled + 1
            last = max(letters, key=lambda column: (len(column), column), default="")
            columns = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(last)))
            if rows * columns > _MAX_EMPTY_CELLS + 5 * filled:
                raise LimitError(
                    f"{file.name} has stray values as far out as column {last} and row {rows:,}. "
                    "Delete them and save again."
                )


READER = Reader(_recognises, _read)
