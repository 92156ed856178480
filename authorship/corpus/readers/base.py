"""What a reader is, and what it hands back."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from authorship.corpus import limits
from authorship.corpus.columns import plain_name
from authorship.corpus.corpus import Source, as_strings, tidy_rows
from authorship.corpus.input_file import InputFile, explained
from authorship.corpus.options import DateOrderError
from authorship.corpus.times import no_times, parse_times


class Row(NamedTuple):
    """One message. A `reason` leaves it out; so does an empty author or text."""

    author: Any = ""
    text: Any = ""
    time: Any = None
    """A Unix time, or a time spelled in any common way."""
    reason: str = ""
    key: Any = ""
    """The platform's id. A second row with the same id, in any file, is left out."""
    source: str = ""
    """The file, where it is not the one that the reader was given."""


@dataclass(frozen=True)
class Reading:
    """The rows of one file, as `tidy_rows` makes them and with a `key`, and how they were read."""

    rows: pd.DataFrame
    source: Source
    cells: pd.DataFrame | None = None
    """For a table: its columns other than the text, row for row."""


@dataclass(frozen=True)
class Reader:
    """One format. `read` gets a file that `recognises` accepted, and the other files if it `owns` any."""

    recognises: Callable[[InputFile], bool]
    read: Callable[[InputFile, Sequence[InputFile]], Reading]
    owns: Callable[[InputFile, InputFile], bool] | None = None
    """Whether another file is part of the same export, like an attachment, and not for other readers."""


def collect(
    file: InputFile, format: str, rows: Iterable[Row], *, note: str = "", as_typed: bool = True
) -> Reading:
    """Gather a reader's rows, stopping at the limits. Without `as_typed`, any tool may have escaped them."""
    gathered: list[Row] = []
    for row in rows:
        gathered.append(row)
        if len(gathered) % 10_000 == 0:
            file.request.budget.check(file.name, rows=len(gathered))
    author, text, time, reason, key, source = zip(*gathered, strict=True) if gathered else [()] * 6
    if any(isinstance(one, str) and len(one) > limits.MAX_TEXT_LENGTH for one in text):
        raise limits.too_long(file.name)
    times = parse_times(as_strings(time), day_first=True)
    frame = tidy_file(file, author, text, times, [name or file.name for name in source], reason, as_typed)
    keys = as_strings(key)
    frame["key"] = keys.where(keys == "", format + keys)
    return Reading(frame, Source(file.name, format, len(frame), file.known_encoding, note=note))


def tidy_file(
    file: InputFile,
    author: Iterable[Any],
    text: Iterable[Any],
    time: pd.Series | None,
    source: Iterable[Any] | str,
    reason: Iterable[Any] | str = "",
    as_typed: bool = False,
) -> pd.DataFrame:
    """`tidy_rows`, with what is known about the file."""
    encoding, questioned = file.known_encoding, file.request.questioned
    return tidy_rows(
        author, text, time, source, reason, as_typed=as_typed, encoding=encoding, questioned=questioned
    )


def many_files(
    format: str, recognises: Callable[[InputFile], bool], rows: Callable[[InputFile], Iterable[Row]]
) -> Reader:
    """The reader of a format that comes as thousands of small files, which are gathered in one go."""

    def all_rows(files: Sequence[InputFile]) -> Iterator[Row]:
        for file in filter(recognises, files):
            with explained(file.name):
                yield from (row._replace(source=file.name) for row in rows(file))
            file.release()

    def read(file: InputFile, files: Sequence[InputFile]) -> Reading:
        reading = collect(file, format, all_rows(files))
        return Reading(reading.rows, replace(reading.source, name=shared_name(reading.rows["source"], file)))

    return Reader(recognises, read, lambda file, other: recognises(other))


def shared_name(sources: pd.Series, first: InputFile) -> str:
    """What to call several files that were read together: their folder, or the first and a count."""
    others = sources.nunique() - 1
    if others < 1:
        return first.name
    return f"{first.name} and {others:,} more" if first.given else first.path.parts[0]


def records_of(table: pd.DataFrame, *names: str) -> Iterator[dict[str, str]]:
    """A table's rows with these columns, however spelled. A column that is missing gives empty cells."""
    spelled = {plain_name(name): name for name in table.columns}
    found = [spelled.get(plain_name(name)) for name in names]
    columns = [[""] * len(table) if name is None else as_strings(table[name]).tolist() for name in found]
    return (dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True))


def written_times(file: InputFile, values: pd.Series, column: str) -> tuple[pd.Series, str]:
    """The times in a table's column of text, and a note on those that could not be read."""
    where = f"{file.name}, column {column!r},"
    try:
        times = parse_times(values, where=where, day_first=file.request.options.day_first)
    except DateOrderError:
        if file.request.questioned:  # No answer depends on a questioned text's time.
            return no_times(len(values)), ""
        raise
    odd = values[times.isna() & (values != "")]
    return times, f"{len(odd):,} times could not be read, such as {odd.iloc[0][:40]!r}." if len(odd) else ""


def has_columns(table: pd.DataFrame, *names: str) -> bool:
    return set(map(plain_name, names)) <= set(map(plain_name, table.columns))


def name_accounts(reading: Reading, names: dict[str, str]) -> Reading:
    """Replace account ids by names. Two accounts of one name keep their ids, for they may be two people."""
    ids = reading.rows["author"]
    present = {account: names.get(account) or account for account in ids.unique()}
    uses = Counter(present.values())
    labels = {id: name if uses[name] == 1 else f"{name} ({id})" for id, name in present.items()}
    reading.rows["author"] = as_strings(map(labels.get, ids)).str.normalize("NFC").str.strip()
    return reading
