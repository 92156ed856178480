"""Any other JSON or JSON Lines: the records that have an author and a text, or any of pandas' layouts."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, repeat
from typing import Any

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.options import ALL_RECORDS, ColumnError
from authorship.corpus.readers.base import Reader, Reading, in_parts, name_accounts, sifted
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.common.column_names import NAME_RANK, rank, roles_named
from authorship.corpus.readers.common.header import find_header, header_rows
from authorship.corpus.readers.direction import direction
from authorship.corpus.readers.json_records import Keys, RecordList, names_for, records, with_messages
from authorship.corpus.readers.json_values import DAMAGED, Record, is_json, sample, values
from authorship.corpus.readers.table import SOURCE, frame_of, read_table
from authorship.errors import InputError
from authorship.text.cells import as_strings, cell_text

_BATCH_ROWS = 20_000
_ABOVE = "(above) "
"""Before the name of a column that a record has from the record that holds it."""


@dataclass
class _Gathering:
    """The records under one path, turned into a table a batch at a time to keep them compact."""

    file: InputFile
    columns: dict[str, None]
    places: list[int] = field(default_factory=list)
    waiting: list[Record] = field(default_factory=list)
    batches: list[pd.DataFrame] = field(default_factory=list)

    def add(self, place: int, cells: Record) -> None:
        self.places.append(place)
        self.waiting.append(cells)
        if len(self.waiting) == _BATCH_ROWS:
            self._pack()

    def _pack(self) -> None:
        self.file.request.expect(self.file.name, len(self.places))
        self.columns |= dict.fromkeys(chain.from_iterable(self.waiting))
        limits.check_columns(len(self.columns), self.file.name)
        rows = ([*map(cells.get, self.columns)] for cells in self.waiting)
        self.batches.append(frame_of(self.file, list(self.columns), rows).reindex(range(len(self.waiting))))
        self.waiting = []

    def table(self) -> pd.DataFrame:
        self._pack()
        return pd.concat(self.batches).fillna("").set_axis(self.places)


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    items = values(file)
    first = list(islice(items, 2))
    rows = _with_names(file, iter(_as_rows(file, first[0])) if len(first) == 1 else chain(first, items))
    columns: dict[str, dict[str, None]] = {}
    return sifted(file, (_read_part(file, zip(part, repeat({})), columns) for part in in_parts(file, rows)))


def _read_part(
    file: InputFile, items: Iterator[tuple[Any, Record]], columns: dict[str, dict[str, None]]
) -> Reading:
    """`columns` gains, for each path, the names that these records bring. Each item has cells to add."""
    gathered: dict[str, _Gathering] = {}
    damaged: list[int] = []
    place, keys = 0, Keys(set)
    for item, more in items:
        if item is DAMAGED:
            damaged.append(place)
        for path, cells, above in records(item, keys):
            if path not in gathered:
                limits.check_columns(len(gathered), file.name)
                gathered[path] = _Gathering(file, columns.setdefault(path, {}))
            gathered[path].add(place, cells | _authors_in(above) | more if above or more else cells)
            place += 1
    tables = {path: one.table() for path, one in gathered.items()}
    lists = [RecordList(path, _own(table), file.request.options) for path, table in tables.items()]
    if not any(len(one.table.columns) for one in lists):
        raise InputError(f"{file.name} is empty. Choose a file with messages in it.")
    chosen, note = with_messages(file, [one for one in lists if len(one.table.columns)])
    if not file.given and place == 1 and not chosen[0].text:
        raise InputError(f"{file.name} holds one record, with no field that is named as a text.")
    readings = [_read_list(file, one, tables[one.path], lists, damaged) for one in chosen]
    reading = _in_order(readings, [place for one in chosen for place in one.table.index])
    if damaged and all(one.path for one in chosen):
        note += f" Damaged lines were left out: {len(damaged):,}."
    others = [one.name for one in lists if len(lists) > 1 and one.text]
    choices = (*others, ALL_RECORDS) if len(others) > 1 else ()
    return replace(reading, source=replace(reading.source, record_lists=choices)).noting(note)


def _authors_in(above: Record) -> Record:
    return {_ABOVE + name: value for name, value in above.items() if rank("author", name) is not None}


def _own(table: pd.DataFrame) -> pd.DataFrame:
    return table.loc[:, [not name.startswith(_ABOVE) for name in table.columns]]


def _read_list(
    file: InputFile, found: RecordList, with_above: pd.DataFrame, lists: list[RecordList], damaged: list[int]
) -> Reading:
    """Texts that name no author may be listed under theirs. Replies never are."""
    rows = [int(row) for row in found.table.index.get_indexer(pd.Index(damaged)) if row >= 0]
    asked_above = (file.request.options.author_column or "").startswith(_ABOVE)
    table = (with_above if asked_above else found.table).reset_index(drop=True)
    try:
        reading = read_table(file, "JSON", table, rows, part_of=found.path)
    except ColumnError as error:
        above = {
            name: rank("author", name.removeprefix(_ABOVE)) or 0
            for name in with_above.columns
            if name not in table
        }
        if error.role != "author" or not above:
            raise
        # A bare name is as likely a group's. In a phone's export it is the contact's.
        is_a_person = min(above.values()) < NAME_RANK or direction(file, table, None) is not None
        if found.is_replies or not is_a_person or error.ambiguous or file.request.options.author_column:
            raise ColumnError(str(error), error.role, (*above, *error.columns)) from error
        table, author = with_above.reset_index(drop=True), min(above, key=above.__getitem__)
        reading = read_table(file, "JSON", table, rows, part_of=found.path, author=author)
        reading = reading.noting(f"The author is taken from {author!r}.")
    names = names_for(as_strings(reading.rows["author"]), [one for one in lists if one is not found])
    return name_accounts(reading, names) if names else reading


def _in_order(readings: list[Reading], places: list[int]) -> Reading:
    """Several lists as one, with each reply after what it answers."""
    if len(readings) == 1:
        return readings[0]

    def joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
        return pd.concat(tables).set_axis(places).sort_index().reset_index(drop=True)

    sources = [one.source for one in readings]
    source = replace(
        max(sources, key=lambda one: one.rows),
        rows=len(places),
        columns=tuple(dict.fromkeys(name for one in sources for name in one.columns)),
        note=" ".join(dict.fromkeys(one.note for one in sources if one.note)),
        owner_rows=sum(one.owner_rows for one in sources),
        phones=max(one.phones for one in sources),
    )
    cells = joined(
        [pd.DataFrame(index=one.rows.index) if one.cells is None else one.cells for one in readings]
    )
    return replace(readings[0], rows=joined([one.rows for one in readings]), source=source, cells=cells)


def _with_names(file: InputFile, rows: Iterator[Any]) -> Iterator[Any]:
    """Rows that are lists of cells get the names of their header."""
    top = list(islice(rows, header_rows(file.request.options)))
    if not top or not all(
        isinstance(row, list) and not any(isinstance(c, dict) for c in row[:1]) for row in top
    ):
        return chain(top, rows)
    start, names = find_header([list(map(cell_text, row)) for row in top], file.request.options)
    return (dict(zip(names, row, strict=False)) for row in chain(top[start:], rows))


def _as_rows(file: InputFile, value: Any) -> list[Any]:
    """The rows of a file that is one object, where that holds a table by its columns or by its authors."""
    if not isinstance(value, dict) or not value:
        return [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    parts = list(value.values())
    cells = (cell for part in parts for cell in (part.values() if isinstance(part, dict) else part))
    kinds = set(map(type, parts))
    if kinds not in ({dict}, {list}) or any(isinstance(cell, dict | list) for cell in cells):
        return [value]
    named = "text" in roles_named(list(value), file.request.options)
    if kinds == {dict}:
        return (
            [{name: column.get(row) for name, column in value.items()} for row in parts[0]]
            if named
            else parts
        )
    if named:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    return [{"author": name, "text": text} for name, texts in value.items() for text in texts]


def _shape(file: InputFile) -> Hashable:
    """Only for records that name their text, or hold one list of such."""
    found = [one for value in sample(file) for one in records(value, Keys(set))]
    with_text = {one.path for one in found if "text" in roles_named(list(one.cells), file.request.options)}
    is_plain = len(with_text) == 1 and {one.path for one in found} <= {"", *with_text}
    return is_plain and not any(one is DAMAGED for one in values(file)) and (*with_text, *found[-1].cells)


def _read_together(files: Sequence[InputFile]) -> Reading:
    return _read_part(files[0], ((item, {SOURCE: file.name}) for file in files for item in values(file)), {})


READER = Reader(is_json, _read, shape=_shape, together=_read_together)
