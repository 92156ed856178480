"""CSV, TSV and their kin, whatever the separator."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

import pandas as pd

from authorship.corpus.export import unescape_own_csv
from authorship.corpus.input_file import InputFile, markup_kind
from authorship.corpus.readers.base import Reader, Reading, in_parts, sifted
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.common.column_names import roles_named
from authorship.corpus.readers.common.header import HEADER_ROWS, find_header, header_rows
from authorship.corpus.readers.table import SOURCE, frame_of, read_table
from authorship.errors import InputError

_SEPARATORS = ",\t;|"
_SUFFIXES = {".csv", ".tsv", ".tab", ".psv"}
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_ONE_COLUMN = "\x1f"
"""A separator that no text has."""
_SNIFFED_LENGTH = 8_000


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quote: str | None = '"'
    escape: str | None = None
    padded: bool = False


@dataclass
class Split:
    """A file cut into cells in one dialect, with the places where that failed."""

    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    damaged: list[int] = field(default_factory=list)
    odd_lines: list[int] = field(default_factory=list)
    open_quote: int | None = None


def _first_lines(file: InputFile) -> list[str]:
    return [line[:5_000] for line in file.head.split("\n", HEADER_ROWS)[:HEADER_ROWS] if line.strip()]


def _header(file: InputFile) -> tuple[str, set[str]] | None:
    """The separator and the roles of the first line that names two of author, text and time."""
    lines, options = _first_lines(file), file.request.options
    found = []
    for place, line in enumerate(lines):
        for separator in options.separator or _SEPARATORS:
            cells = line.split(separator)
            labels = sum(cell.count(" ") <= 3 for cell in cells) >= max(2, 0.7 * len(cells))
            if labels and len(roles := roles_named(cells, options)) >= 2:
                # A title may name the columns too, but the rows below it lack its separators.
                if all(separator in below for below in lines[place + 1 : place + 3]):
                    return separator, roles
                found.append((separator, roles))
    return found[0] if found else None


def is_declared_table(file: InputFile) -> bool:
    """Whether the user, the file's name or its header says that it is a table."""
    options = file.request.options
    told = options.separator or options.header_row is not None
    if file.suffix in _SUFFIXES or _SEPARATOR_LINE.match(file.head) or (told and file.given):
        return True
    lines = _first_lines(file)
    if file.suffix != ".md" and (header := _header(file)) and "text" in header[1]:
        on_top = len(roles_named(lines[0].split(header[0]), options)) >= 2
        return on_top or sum(header[0] in line for line in lines) >= len(lines) / 3
    return False


def _recognises(file: InputFile) -> bool:
    if file.encoding is None or markup_kind(file):
        return False
    if is_declared_table(file):
        return True
    lines = _first_lines(file)
    tabbed = len(lines) > 1 and all("\t" in line.strip() for line in lines[:-1])
    unnamed = file.suffix not in {".txt", ".md", ".text"} and not file.request.questioned
    return file.given and (tabbed or unnamed)


def _separator(file: InputFile) -> str:
    """A header that names its columns shows the separator, and spares loading CleverCSV."""
    lines = _first_lines(file)
    if file.request.options.separator:
        return file.request.options.separator
    if declared := _SEPARATOR_LINE.match(file.head):
        return declared[1]
    if header := _header(file):
        return header[0]
    if not lines or (roles_named(lines[:1], file.request.options) and not set(lines[0]) & set(_SEPARATORS)):
        return _ONE_COLUMN
    for separator in _SEPARATORS:
        if separator in lines[0] and "text" in roles_named(lines[0].split(separator), file.request.options):
            return separator
    separator = _sniff(file.head, lines[0])
    # In a bare list of questioned texts, a comma before a space is punctuation.
    pattern = re.escape(separator) + ("(?! )" if file.request.questioned and separator in ",;" else "")
    in_most = sum(bool(re.search(pattern, line)) for line in lines) > len(lines) / 2
    return separator if in_most or not file.request.questioned else _ONE_COLUMN


def _sniff(head: str, first_line: str) -> str:
    # A head of one or two long texts has more commas than separators, but the separator comes first.
    if opening := re.match(r'(?:"[^"]{1,60}"|[^",;|\t]{1,60})(\t|[,;|](?="))', first_line):
        return opening[1]
    import clevercsv

    sample = head[:_SNIFFED_LENGTH].replace("\0", "")
    sample = sample.rpartition("\n")[0] if len(head) > _SNIFFED_LENGTH else sample
    sniffed = clevercsv.Detector().detect(sample, delimiters=_SEPARATORS)
    return (sniffed and sniffed.delimiter) or max(_SEPARATORS, key=sample.count)


def _dialects(file: InputFile) -> Iterator[_Dialect]:
    """Likeliest first."""
    separator = _separator(file)
    first_line = file.head.lstrip("\n").partition("\n")[0]
    # A quote after the separator and a space opens a cell only where the header is padded likewise.
    padded = first_line.count(f"{separator} ") == first_line.count(separator) > 0
    standard = _Dialect(separator, padded=padded)
    if re.match(rf"'[^']*'{re.escape(separator)}", first_line):
        yield replace(standard, quote="'")
    yield standard
    if b"\\" in file.start:
        yield replace(standard, escape="\\")
    if separator not in ",;" and f'"{separator}' not in first_line:  # Texts rarely hold a tab.
        yield replace(standard, quote=None)


def _records(file: InputFile, dialect: _Dialect) -> Iterator[tuple[int, int, list[str] | None]]:
    """The first and last line of each record, and its cells, or None if its quotes are broken."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_TEXT_LENGTH))
    reader = csv.reader(
        file.lines(),
        delimiter=dialect.separator,
        quotechar=dialect.quote,
        quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
        escapechar=dialect.escape,
        skipinitialspace=dialect.padded,
        strict=True,
    )
    done = len(list(islice(reader, 1))) if _SEPARATOR_LINE.match(file.head) else 0
    while True:
        try:
            for cells in reader:
                yield done + 1, (done := reader.line_num), cells
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise limits.too_long(file.name) from error
            yield done + 1, (done := reader.line_num), None


def _split(file: InputFile, dialect: _Dialect, *, on_trial: bool = False) -> Iterator[Split]:
    """The file in one part, or in several if it is past the limits.

    A dialect `on_trial` is given up at the first line of the first part that does not fit.
    """
    # A line with broken quotes must not pass for a blank one, which is skipped at the top.
    first_records = islice(_records(file, dialect), header_rows(file.request.options))
    top = [["?"] if cells is None else cells for _, _, cells in first_records]
    limits.check_columns(max(map(len, top), default=0), file.name)
    start, names = find_header(top, file.request.options)
    ends_in_text = len(names) == 1 or "text" in roles_named(names[-1:], file.request.options)
    width = len(names)

    def rows(records: Iterator[tuple[int, int, list[str] | None]], split: Split) -> Iterator[list[str]]:
        count = 0
        for first, last, cells in records:
            if cells is None or len(cells) != width:
                if cells is not None and width > 1 and len(cells) < 2 and not "".join(cells).strip():
                    continue
                if cells is None and last > first and split.open_quote is None:
                    split.open_quote = first
                fitted = _fit(cells, width, dialect.separator if ends_in_text else None)
                if cells != []:
                    split.odd_lines += range(first, last + 1)
                if on_trial and split.odd_lines:
                    return
                if fitted is None:
                    split.damaged.append(count)
                cells = fitted or [""] * width
            count += 1
            yield cells

    for records in in_parts(file, islice(_records(file, dialect), start, None)):
        split = Split()
        split.table = frame_of(file, names, rows(records, split)) if names else pd.DataFrame()
        yield split
        on_trial = False


def _fit(cells: list[str] | None, width: int, joiner: str | None) -> list[str] | None:
    """Pad a short row. A long one is whole if its surplus is empty, or is the rest of an unquoted text."""
    if cells is None:
        return None
    if len(cells) <= width:
        return cells + [""] * (width - len(cells))
    if not "".join(cells[width:]).strip():
        return cells[:width]
    return [*cells[: width - 1], joiner.join(cells[width - 1 :])] if joiner else None


def _split_best(file: InputFile) -> Iterator[Split]:
    """The file in the first dialect that fits every line of its first part, or else in the likeliest."""
    dialects = _dialects(file)
    dialect = next(dialects)
    if not file.request.sieve and file.data.count(b"\n") > limits.MAX_ROWS:
        # Counting is several times as fast as reading.
        records = (1 for _, _, cells in _records(file, dialect) if cells)
        file.request.expect(file.name, sum(islice(records, 1, limits.MAX_ROWS + 2)))
    parts = _split(file, dialect)
    likeliest = next(parts)
    for dialect in dialects if likeliest.odd_lines else []:
        others = _split(file, dialect, on_trial=True)
        if not (other := next(others)).odd_lines:
            return chain([other], others)
    return chain([likeliest], parts)


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    odd_lines: list[int] = []

    def read_part(split: Split) -> Reading:
        if split.open_quote is not None:
            raise InputError(
                f"{file.name}, line {split.open_quote}: a quotation mark opens a cell and is not closed "
                'properly, so the rows below would run together. Close it, and write a " inside a cell as "".'
            )
        odd_lines.extend(split.odd_lines)
        table, exported = unescape_own_csv(file.magic, split.table)
        reading = read_table(file, "CSV", table, split.damaged, as_typed=exported)
        if exported:
            reading.rows["source"] = table["source"]
        return reading

    reading = sifted(file, map(read_part, _split_best(file)))
    if not odd_lines:
        return reading
    return reading.noting(
        f"{len(odd_lines):,} lines do not fit the columns; the first is line {odd_lines[0]}."
    )


def _read_together(files: Sequence[InputFile]) -> Reading | None:
    """The files that have the same header on their first line, and no line that does not fit it."""
    dialect = next(_dialects(files[0]))
    tables = {file: [cells for _, _, cells in _records(file, dialect) if cells != []] for file in files}
    start, names = find_header([cells or [] for cells in tables[files[0]]], files[0].request.options)
    fitting = [file for file in files if all(cells and len(cells) == len(names) for cells in tables[file])]
    rows = [[*(cells or []), file.name] for file in fitting for cells in tables[file][1:]]
    table = frame_of(files[0], [*names, SOURCE], rows)
    is_plain = start == 1 and rows and not unescape_own_csv(files[0].magic, table.drop(columns=SOURCE))[1]
    return read_table(files[0], "CSV", table) if is_plain else None


READER = Reader(
    _recognises, _read, None, lambda file: (file.encoding, file.head.partition("\n")[0]), _read_together
)
