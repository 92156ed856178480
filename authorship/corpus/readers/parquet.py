"""Parquet tables."""

from collections.abc import Sequence
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, sifted
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.table import read_table


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    in_place = file.request.sieve and file.given and file.size is not None
    with file.open() if in_place else pa.BufferReader(file.data) as stream:
        return _read_stream(file, stream)


def _read_stream(file: InputFile, stream: IO[bytes]) -> Reading:
    names = pq.read_schema(stream)
    strings = [field.name for field in names if field.type in (pa.string(), pa.large_string())]
    # A repeated text is stored once, so only its dictionary form shows the true size before it is spent.
    stored = pq.ParquetFile(stream, read_dictionary=strings)
    groups = map(stored.metadata.row_group, range(stored.metadata.num_row_groups))
    size = sum(group.total_byte_size for group in groups)
    limits.check_columns(len(names), file.name)
    if part_rows := file.request.part_rows:
        batches = stored.iter_batches(part_rows, use_threads=False)
        return sifted(file, (_read_part(file, pa.Table.from_batches([one]), strings) for one in batches))
    file.request.budget.check(file.name, rows=stored.metadata.num_rows, size=size)
    return _read_part(file, stored.read(use_threads=False), strings)


def _read_part(file: InputFile, stored: pa.Table, strings: list[str]) -> Reading:
    table = stored.flatten()
    file.request.budget.check(file.name, size=sum(_unpacked_size(table[name]) for name in strings))
    columns = {name: _column(column) for name, column in zip(table.column_names, table.columns, strict=True)}
    columns.pop("__index_level_0__", None)
    return read_table(file, "Parquet", pd.DataFrame(columns))


def _unpacked_size(column: pa.ChunkedArray) -> int:
    lengths = (pa.compute.binary_length(chunk.dictionary).take(chunk.indices) for chunk in column.chunks)
    return sum(pa.compute.sum(chunk).as_py() or 0 for chunk in lengths)


def _column(column: pa.ChunkedArray) -> pd.Series:
    kind = column.type
    if pa.types.is_dictionary(kind) or pa.types.is_integer(kind):  # An id beside a null must not be a float.
        column = column.cast(pa.large_string())
        column.validate(full=True)
    series: pd.Series = column.to_pandas()
    return series


READER = Reader(lambda file: file.magic.startswith(b"PAR1\x15"), _read)
