"""JSON and JSON Lines that hold a table: records, perhaps nested, or any of pandas' layouts."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, in_parts, sifted
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.common.columns import HEADER_ROWS, find_header, roles_named
from authorship.corpus.readers.json_values import DAMAGED, Record, is_json, objects, values
from authorship.corpus.readers.table import frame_of, read_table
from authorship.text.cells import cell_text

_BATCH_ROWS = 20_000
_MAX_DEPTH = 3


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    items = values(file)
    first = list(islice(items, 2))
    records = _with_names(file, iter(_unwrap(file, first[0])) if len(first) == 1 else chain(first, items))
    columns: dict[str, None] = {}
    return sifted(file, (_read_part(file, part, columns) for part in in_parts(file, records)))


def _read_part(file: InputFile, records: Iterator[Any], columns: dict[str, None]) -> Reading:
    """`columns` gains the names that these records bring."""
    batches, damaged, count = [], [], 0
    while batch := list(islice(records, _BATCH_ROWS)):
        damaged += [count + place for place, record in enumerate(batch) if record is DAMAGED]
        count += len(batch)
        file.request.expect(file.name, count)
        flat = [_flatten(record) for record in batch]
        columns |= dict.fromkeys(chain.from_iterable(flat))
        limits.check_columns(len(columns), file.name)
        batches.append(frame_of(file, list(columns), ([*map(row.get, columns)] for row in flat)))
    table = pd.concat(batches, ignore_index=True) if batches else pd.DataFrame()
    return read_table(file, "JSON", table, damaged)


def _with_names(file: InputFile, records: Iterator[Any]) -> Iterator[Any]:
    """Rows that are lists get the names of their header."""
    top = list(islice(records, HEADER_ROWS))
    if not top or not all(isinstance(row, list) for row in top):
        return chain(top, records)
    start, names = find_header([list(map(cell_text, row)) for row in top], file.request.options)
    return (dict(zip(names, row, strict=False)) for row in chain(top[start:], records))


def _unwrap(file: InputFile, value: Any) -> list[Any]:
    """The records in a file that is one object."""
    if not isinstance(value, dict) or not value:
        return [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    named = "text" in roles_named(list(value), file.request.options)
    parts = list(value.values())
    if named and all(isinstance(part, dict) for part in parts):
        return [{name: cells.get(row) for name, cells in value.items()} for row in parts[0]]
    lists = {name: part for name, part in value.items() if isinstance(part, list)}
    if tables := [name for name, part in lists.items() if objects(part)]:
        if len(tables) == len(value) > 1 and not named:  # {"ada": [{"text": ...}], "bo": [...]}
            return [{"key": name} | record for name in tables for record in objects(lists[name])]
        return max((lists[name] for name in tables), key=len)
    if len(lists) == len(value):
        if named:
            return [dict(zip(lists, cells, strict=True)) for cells in zip(*parts, strict=True)]
        return [{"author": name, "text": text} for name, texts in lists.items() for text in texts]
    if not named and all(isinstance(part, dict) for part in parts):
        return _unwrap(file, parts[0]) if len(parts) == 1 else parts
    return [value]


def _flatten(record: Any, prefix: str = "", depth: int = 0) -> Record:
    if not isinstance(record, dict):
        return {"text": record} if isinstance(record, str) else {}
    flat: Record = {}
    for key, value in record.items():
        if isinstance(value, dict) and depth < _MAX_DEPTH:
            flat |= _flatten(value, f"{prefix}{key}.", depth + 1)
        elif not isinstance(value, dict | list):
            flat[f"{prefix}{key}"] = value
    return flat


READER = Reader(is_json, _read)
