"""What a reader is, and what it hands back."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.cleaning import is_retweet
from authorship.corpus.corpus import Source, tidy_rows
from authorship.corpus.input_file import InputFile, explained
from authorship.corpus.options import DateOrderError
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.common.column_names import plain_name
from authorship.corpus.readers.common.times import no_times, parse_times
from authorship.text.artefacts import Artefact, composed
from authorship.text.cells import as_strings
from authorship.text.markup import html_text

_Item = TypeVar("_Item")

_DATE_ORDER = re.compile(r"(?i)\b(?:(dd?)[./-]mm?|mm?[./-]dd?)[./-]y")
"""A header such as "Date (dd/MM/yyyy)" says whether the day comes first."""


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
    artefacts: int = 0
    """The marks of collection that the reader has undone itself."""
    verbatim: str = ""
    """The text as the file has it, where the reader has cut or changed it."""

    def cut(self, text: str, artefact: Artefact) -> "Row":
        """With `text` in place of its own, and an account of the change, if there is one."""
        if text == self.text or text.strip() == self.text.strip():
            return self
        return self._replace(
            text=text, artefacts=self.artefacts | artefact, verbatim=self.verbatim or self.text
        )

    def from_html(self) -> "Row":
        """With the visible text of its own, which is HTML, and without the quotations in that."""
        own = html_text(self.text)
        whole = html_text(self.text, with_quotations=True) if "quote" in self.text else own
        return self._replace(text=whole).cut(own, Artefact.QUOTATION)


@dataclass(frozen=True)
class Reading:
    """The rows of one file, as `tidy_rows` makes them and with a `key`, and how they were read."""

    rows: pd.DataFrame
    source: Source
    cells: pd.DataFrame | None = None
    """For a table: its columns other than the text, row for row."""
    from_phone: bool = False
    """Whether a table has shown itself to be a phone's, by giving each message's direction."""

    def noting(self, note: str) -> "Reading":
        """With one more sentence for the user."""
        return replace(self, source=replace(self.source, note=f"{self.source.note} {note}".strip()))

    @cached_property
    def usable(self) -> pd.DataFrame:
        """The `author, text, time` of the rows that have no reason to be left out, and are no retweets."""
        rows = self.rows[["author", "text", "time"]]
        wanted = (self.rows["reason"] == "") & ~is_retweet(rows["text"])
        return rows if wanted.all() else rows[wanted]

    def changing(self, texts: pd.Series, artefact: Artefact, emptied: str = reasons.NO_TEXT) -> "Reading":
        """With `texts` in place of those in the same rows, and an account of each that differs.

        A row of which nothing remains keeps its text, and is left out as `emptied`.
        """
        if texts.empty:
            return self
        rows = self.rows
        changed = texts[(texts != rows.loc[texts.index, "text"]) & (texts != "")]
        chosen = rows.index.isin(changed.index)
        rows = rows.assign(
            text=rows["text"].mask(chosen, changed),
            artefacts=rows["artefacts"].mask(chosen, rows["artefacts"] | artefact.value),
        )
        return replace(self, rows=rows).leaving_out(texts.index[texts == ""], emptied)

    def leaving_out(self, places: Iterable[int], reason: str) -> "Reading":
        """With `reason` for those of these rows that have none."""
        if not (places := list(places)):
            return self
        chosen, old = self.rows.index.isin(places), self.rows["reason"]
        return replace(self, rows=self.rows.assign(reason=old.mask(chosen & (old == ""), reason)))


@dataclass(frozen=True)
class Reader:
    """One format. `read` gets a file that `recognises` accepted, and the other files if it `owns` any."""

    recognises: Callable[[InputFile], bool]
    read: Callable[[InputFile, Sequence[InputFile]], Reading]
    owns: Callable[[InputFile, InputFile], bool] | None = None
    """Whether another file is part of the same export, like an attachment, and not for other readers."""
    shape: Callable[[InputFile], Hashable] | None = None
    together: Callable[[Sequence[InputFile]], Reading | None] | None = None
    """Reads a folder's small tables of one `shape` as one, which is much quicker, if it can."""


def collect(
    file: InputFile,
    format: str,
    rows: Iterable[Row],
    *,
    note: str = "",
    as_typed: bool = True,
    names: Mapping[str, str] | None = None,
) -> Reading:
    """Make a reading of a reader's rows. Without `as_typed`, any tool may have escaped the texts.

    Where the rows have account ids for authors, `names` gives the names. It may fill up meanwhile.
    """
    parts = (gather(file, format, part, note=note, as_typed=as_typed) for part in in_parts(file, rows))
    reading = sifted(file, parts, names)
    return reading if names is None else name_accounts(reading, names)


def in_parts(file: InputFile, rows: Iterable[_Item]) -> Iterator[Iterator[_Item]]:
    """At least one part, and only one unless the input is past the limits. Use each up before the next."""
    rows, size = iter(rows), file.request.part_rows
    yield islice(rows, size)
    for first in rows:
        yield islice(chain([first], rows), size)


def sifted(file: InputFile, parts: Iterable[Reading], names: Mapping[str, str] | None = None) -> Reading:
    """The parts of a file as one reading. If there are several, only the wanted rows of each are held."""
    sieve = file.request.sieve
    if sieve is None:
        (whole,) = parts
        return whole
    kept: list[Reading] = []
    for part in parts:
        if sieve.take and kept:  # The last part is held, for its reader may have more to do to it.
            sieve.take((name_accounts(kept.pop(), names) if names else kept.pop()).rows)
        wanted = sieve.keeps(part.rows, {} if names is None else names).to_numpy()
        cells = None if part.cells is None else part.cells[wanted]
        kept.append(replace(part, rows=part.rows[wanted].reset_index(drop=True), cells=cells))
        size = sum(int(one.rows["text"].nbytes) for one in kept)
        file.request.budget.check(file.name, rows=sum(len(one.rows) for one in kept), size=size)
    rows = pd.concat([one.rows for one in kept], ignore_index=True)
    tables = [one.cells for one in kept if one.cells is not None]
    source = replace(kept[0].source, rows=len(rows))
    cells = pd.concat(tables, ignore_index=True) if tables else None
    return replace(kept[0], rows=rows, source=source, cells=cells)


def gather(
    file: InputFile, format: str, rows: Iterable[Row], *, note: str = "", as_typed: bool = True
) -> Reading:
    """All of these rows, in their order, stopping at the limits."""
    gathered: list[Row] = []
    for row in rows:
        gathered.append(row)
        if len(gathered) % 10_000 == 0:
            file.request.expect(file.name, len(gathered))
    columns = zip(*gathered, strict=True) if gathered else [()] * len(Row._fields)
    author, text, time, reason, key, source, artefacts, verbatim = columns
    if any(isinstance(one, str) and len(one) > limits.MAX_TEXT_LENGTH for one in text):
        raise limits.too_long(file.name)
    written = as_strings(time)
    times = parse_times(written, day_first=True)
    note = f"{note} {_unread_times(written, times)}".strip()
    sources = [name or file.name for name in source]
    frame = tidy_rows(author, text, times, sources, reason, as_typed=as_typed, file=file)
    frame["artefacts"] |= np.array(artefacts, np.int16)
    if any(verbatim):
        uncut = as_strings(verbatim)
        frame["verbatim"] = uncut.mask(uncut == "", frame["verbatim"])
    keys = as_strings(key)
    frame["key"] = keys.where(keys == "", format + keys)
    return Reading(frame, Source(file.name, format, len(frame), file.known_encoding, note=note))


def collect_files(first: InputFile, format: str, rows: Iterable[Row], *, note: str = "") -> Reading:
    """`collect` for the rows of several files, each of which names its `source`."""
    reading = collect(first, format, rows, note=note)
    return replace(reading, source=replace(reading.source, name=shared_name(reading.rows["source"], first)))


def rows_of_each(files: Iterable[InputFile], rows: Callable[[InputFile], Iterable[Row]]) -> Iterator[Row]:
    """The rows of one file after another. Each row, and any error, names its file."""
    for file in files:
        with explained(file.name):
            yield from (row._replace(source=file.name) for row in rows(file))
        file.release()


def many_files(
    format: str, recognises: Callable[[InputFile], bool], rows: Callable[[InputFile], Iterable[Row]]
) -> Reader:
    """The reader of a format that comes as thousands of small files, which are gathered in one go."""

    def read(file: InputFile, files: Sequence[InputFile]) -> Reading:
        return collect_files(file, format, rows_of_each(filter(recognises, files), rows))

    return Reader(recognises, read, lambda file, other: recognises(other))


def shared_name(sources: pd.Series, first: InputFile) -> str:
    """What to call several files that were read together: their folder, or the first and a count."""
    others = sources.nunique() - 1
    if others < 1:
        return first.name
    return f"{first.name} and {others:,} more" if first.given else first.path.parts[0]


def some_of(names: Sequence[str], most: int = 8) -> str:
    """For a note.

    >>> some_of(["a.doc", "b.doc", "c.doc"], 2)
    'a.doc, b.doc and 1 more'
    """
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def records_of(table: pd.DataFrame, *names: str) -> Iterator[dict[str, str]]:
    """A table's rows with these columns, however spelled. A column that is missing gives empty cells."""
    spelled = {plain_name(name): name for name in table.columns}
    found = [spelled.get(plain_name(name)) for name in names]
    columns = [[""] * len(table) if name is None else as_strings(table[name]).tolist() for name in found]
    return (dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True))


def written_times(file: InputFile, values: pd.Series, column: str) -> tuple[pd.Series, str]:
    """The times in a table's column of text, and a note on those that could not be read."""
    day_first = file.request.options.day_first
    if day_first is None and (order := _DATE_ORDER.search(column)):
        day_first = bool(order[1])
    try:
        times = parse_times(values, where=f"{file.name}, column {column!r},", day_first=day_first)
    except DateOrderError:
        if not file.request.questioned:  # A questioned text is judged without a time sooner than not at all.
            raise
        problem = "The dates could have the day or the month first, so none is used."
        return no_times(len(values)), f"{problem} Say which comes first (--day-first or --no-day-first)."
    return times, _unread_times(values, times)


def _unread_times(values: pd.Series, times: pd.Series) -> str:
    odd = values[times.isna() & (values != "")]
    return f"{len(odd):,} times could not be read, such as {odd.iloc[0][:40]!r}." if len(odd) else ""


def has_columns(table: pd.DataFrame, *names: str) -> bool:
    return set(map(plain_name, names)) <= set(map(plain_name, table.columns))


def name_accounts(reading: Reading, names: Mapping[str, str]) -> Reading:
    """Replace account ids by names. Two accounts of one name keep their ids, for they may be two people."""
    ids = reading.rows["author"]
    present = {account: composed(str(names.get(account) or account)).strip() for account in ids.unique()}
    uses = Counter(present.values())
    labels = {id: name if uses[name] == 1 else f"{name} ({id})" for id, name in present.items()}
    reading.rows["author"] = as_strings(map(labels.get, ids))
    return reading
