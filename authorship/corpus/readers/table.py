"""From any table to messages. The readers of CSV, spreadsheets, Parquet and JSON all end here."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.corpus import Source, tidy_rows, with_spacing_counted
from authorship.corpus.input_file import InputFile
from authorship.corpus.options import FILE_NAME, FOLDER_NAME, OWNER, ReadOptions
from authorship.corpus.ranks import author_in
from authorship.corpus.readers import discord, mail, reddit, twitter
from authorship.corpus.readers.base import Reading, has_columns, written_times
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.common.column_names import ID_RANK, rank, roles_named, words_of
from authorship.corpus.readers.common.columns import ColumnChooser
from authorship.corpus.readers.common.times import parse_times, zone_offset
from authorship.corpus.readers.direction import direction, owners_rows, without_party
from authorship.corpus.readers.owner import NO_NAME, OWNER_NAMES, owner_of, with_owner
from authorship.corpus.readers.table_marks import marked_rows
from authorship.errors import InputError
from authorship.text.cells import as_strings, matches

PLATFORM_TABLES = (twitter.read_twarc_table, discord.read_table, reddit.read_table, mail.read_table)
"""Each reads a table that has its platform's columns, however it was saved, and else gives None."""

SOURCE = "(source file)"
"""The column that names each row's file, in a table that joins several."""
_BATCH_CELLS = 200_000


_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:.?[AaPp]\.?.?[Mm]\.?)?(?: ?\(?(?:UTC|GMT)[\d:+-]*\)?)?"
_CLOCK_NAMES = {"time", "zeit", "uhrzeit", "hora", "heure"}
_ZONE = re.compile(r"(?:UTC|GMT) ?[+-] ?\d[\d:]*|\b[A-Z]{1,3}[SDE]T\b")
_OWN_ZONE = r"(?:UTC|GMT|\dZ|:\d\d(?:\.\d+)? ?[+-]\d|[A-Z][SDE]T\b)|^[\d.]{9,}$"
_APPLE_EPOCH = pd.Timestamp("2001-01-01") - pd.Timestamp("1970-01-01")


def frame_of(file: InputFile, names: Sequence[str], rows: Iterable[Sequence[object]]) -> pd.DataFrame:
    """Rows as wide as `names`, as a table of text. Batches keep a large file compact in memory."""
    limits.check_columns(len(names), file.name)
    rows = iter(rows)
    batches, count = [], 0
    while batch := list(islice(rows, _BATCH_CELLS // max(len(names), 1))):
        count += len(batch)
        file.request.expect(file.name, count)
        batches.append(pd.DataFrame(dict(zip(names, map(as_strings, zip(*batch, strict=True)), strict=True))))
    return (
        pd.concat(batches, ignore_index=True) if batches else pd.DataFrame(columns=list(names), dtype="str")
    )


def read_table(
    file: InputFile,
    format: str,
    table: pd.DataFrame,
    damaged: Sequence[int] = (),
    note: str = "",
    *,
    as_typed: bool = False,
    part_of: str = "",
    author: str | None = None,
) -> Reading:
    """`damaged` lists the rows that could not be split into cells. For `as_typed`, see `normalise`.

    `part_of` tells a file's several tables apart. `author` names that column, if the caller knows it.
    """
    if table.columns.empty:
        raise InputError(f"{file.name} is empty. Choose a file with messages in it.")
    sources = (
        table[SOURCE] if SOURCE in table else as_strings([file.name]).repeat(len(table)).set_axis(table.index)
    )
    table = table.drop(columns=SOURCE, errors="ignore")
    for read_platform in PLATFORM_TABLES:
        if reading := read_platform(file, table):
            if len(sources) == len(reading.rows):
                reading.rows["source"] = sources
            read = [name for name in table.columns if "text" in roles_named([name], file.request.options)]
            return reading if reading.cells is not None else replace(reading, cells=table.drop(columns=read))
    chooser, chosen = _choose(file, table, part_of, author)
    text, time, author = chosen["text"], chosen["time"], chosen["author"]
    cells = table.drop(columns=[text])
    sides = direction(file, table, author, text)
    from_phone = sides is not None
    times, time_note = _times(file, table, time, from_phone=from_phone) if time else (None, "")
    authors = _authors(file, table, author, sources, from_phone=from_phone)
    rows = _rows(file, table, without_party(authors) if sides else authors, text, times, as_typed)
    rows["source"] = sources
    for marked, reason in marked_rows(cells, rows["author"], from_phone=from_phone):
        rows.loc[marked, "reason"] = reason
    rows.loc[(rows["text"] == text) & (rows["author"] == author), "reason"] = reasons.NOT_A_POST
    rows.loc[list(damaged), "reason"] = reasons.MALFORMED
    guesses = [f"The {role} is taken from {chosen[role]!r}." for role in chooser.guessed]
    note = " ".join(filter(None, [note, *guesses, time_note if time else chooser.note_on_times()])).strip()
    encoding = file.known_encoding
    source = Source(file.name, format, len(rows), encoding, chooser.columns, author, text, time, note)
    reading = Reading(rows, replace(source, directions=sides.values if sides else ()), cells, from_phone)
    named = bool(owner_of(file, file.name))
    if sides is None:  # "Me" could be anyone's name in a table, unless the user says that it is a phone's.
        owners = rows["author"].str.startswith("Local User") | (rows["author"].isin(OWNER_NAMES) & named)
        return with_owner(reading, owners | (author == OWNER), file)
    owners, names_contact = owners_rows(table, author, sides.sent, named=named)
    unclear = rows.index[
        sides.unknown & (rows["reason"] == "") & names_contact & (not file.request.questioned)
    ]
    if len(unclear):
        rows.loc[unclear, ["author", "reason"]] = ["", reasons.UNCLEAR_SENDER]
        reading = reading.noting(
            f"Rows whose {sides.column} is blank or not understood are left out: {len(unclear):,}. "
            "Say which values mean sent by the phone's owner (--sent-value)."
        )
    return with_owner(reading, owners | (sides.sent & (author == OWNER)), file)


def _choose(
    file: InputFile, table: pd.DataFrame, part_of: str, author: str | None
) -> tuple[ColumnChooser, dict[str, Any]]:
    """The column of each role, or None. If more parts of the file follow, the same columns hold for them."""
    options = file.parsed.get(f"options {part_of}", file.request.options)
    if part_of and f"options {part_of}" not in file.parsed:
        options = _for_nested(options, table)
    chooser = ColumnChooser(table, file.name, replace(options, author_column=author) if author else options)
    required = {"text": True, "time": False, "author": not file.request.questioned}
    chosen = {role: chooser.choose(role, required=needed) for role, needed in required.items()}
    file.parsed[f"options {part_of}"] = replace(
        options, author_column=chosen["author"], text_column=chosen["text"], time_column=chosen["time"] or ""
    )
    return chooser, chosen


def _for_nested(options: ReadOptions, table: pd.DataFrame) -> ReadOptions:
    """Replies may lie a level deeper than what they answer, so a chosen column is found by its ending."""

    def here(asked: str | None) -> str | None:
        if not asked or asked in table:
            return asked
        ending = asked.rpartition(".")[2]
        return next((name for name in table.columns if name.rpartition(".")[2] == ending), asked)

    author, text, time = map(here, (options.author_column, options.text_column, options.time_column))
    return replace(options, author_column=author, text_column=text, time_column=time)


def _rows(
    file: InputFile,
    table: pd.DataFrame,
    authors: pd.Series,
    text: str,
    times: pd.Series | None,
    as_typed: bool,
) -> pd.DataFrame:
    texts = as_strings(table[text])
    if len(texts) and texts.str.len().max() > limits.MAX_TEXT_LENGTH:
        raise limits.too_long(file.name)
    if has_columns(table, "subreddit") or has_columns(table, "meta.subreddit"):
        return reddit.tidy_comments(file, authors, texts, times)
    rows = tidy_rows(authors, texts, times, file.name, as_typed=as_typed, file=file)
    return with_spacing_counted(rows).assign(key="")


def _authors(
    file: InputFile, table: pd.DataFrame, column: str | None, sources: pd.Series, *, from_phone: bool
) -> pd.Series:
    pattern = file.request.options.author_pattern
    if column is None or column not in table:
        pattern = pattern or {FOLDER_NAME: "NAME/*"}.get(column or "")
        names_by_file = {
            source: author_in(f"{file.folder}/{source}", pattern) if pattern else PurePosixPath(source).stem
            for source in (sources.unique() if column in {FILE_NAME, FOLDER_NAME} else ())
        }
        return as_strings(sources.map(names_by_file))
    names = as_strings(table[column])
    if pattern and any((found := {name: author_in(name, pattern) for name in names.unique()}).values()):
        names = names.map(found)
    # A phone has a name only for those in its address book, and for the others their number beside it.
    if from_phone or words_of(column) in {("sender", "name"), ("contact", "name")}:
        numbers = [one for one in table.columns if one != column and (rank("author", one) or 0) >= ID_RANK]
        if numbers:
            return names.mask(names.str.strip().isin(NO_NAME), as_strings(table[numbers[0]]))
    return names


def _times(file: InputFile, table: pd.DataFrame, column: str, *, from_phone: bool) -> tuple[pd.Series, str]:
    """The times, and a note on their zone and on those that could not be read."""
    values = table[column]
    if pd.api.types.is_datetime64_any_dtype(values.dtype):
        if values.dt.tz is not None or not _ZONE.search(column):
            return parse_times(values), ""
        values = values.astype("str")
    written = _with_clock(as_strings(values).str.strip(), column, table)
    times, note = written_times(file, written, column)
    if (
        from_phone
        and times.max() < pd.Timestamp("2001-01-01", tz="UTC")
        and written.str.fullmatch(r"[\d.]*").all()
    ):
        return times + _APPLE_EPOCH, f"The times are taken to count from 2001, as an iPhone's do. {note}"
    if (zone := _ZONE.search(column)) and (seconds := zone_offset(zone[0])):
        times = times.where(matches(written, _OWN_ZONE), times - pd.Timedelta(seconds=seconds))
        return times, f"The times are taken to be in {zone[0]}, as their header says. {note}"
    return times, note


def _with_clock(dates: pd.Series, column: str, table: pd.DataFrame) -> pd.Series:
    """Join the time of day to the date where it has a column of its own."""
    for other in table.columns:
        words = words_of(other)
        if (
            other != column
            and words
            and words[-1] in _CLOCK_NAMES
            and words[:-1] in {(), words_of(column)[:-1]}
        ):
            clock = as_strings(table[other]).str.strip()
            days = dates.str.removesuffix(" 00:00:00")
            apart = clock.str.fullmatch(_CLOCK) & (days != "") & ~days.str.contains(":")
            return dates.mask(apart, days + " " + clock)
    return dates
