"""From any table to messages. The readers of CSV, spreadsheets, Parquet and JSON all end here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.corpus import Source
from authorship.corpus.input_file import InputFile
from authorship.corpus.options import FILE_NAME, FOLDER_NAME
from authorship.corpus.readers import discord, mail, reddit, twitter
from authorship.corpus.readers.base import Reading, has_columns, tidy_file, written_times
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.common.columns import ColumnChooser, plain_name, roles_named
from authorship.corpus.readers.common.times import parse_times
from authorship.corpus.readers.table_marks import marked_rows
from authorship.errors import InputError
from authorship.text.cells import as_strings

PLATFORM_TABLES = (twitter.read_twarc_table, discord.read_table, reddit.read_table, mail.read_table)
"""Each reads a table that has its platform's columns, however it was saved, and else gives None."""

_BATCH_CELLS = 200_000
_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:.?[AaPp]\.?.?[Mm]\.?)?"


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
    as_typed: bool = False,
) -> Reading:
    """`damaged` lists the rows that could not be split into cells. For `as_typed`, see `mend`."""
    if table.columns.empty:
        raise InputError(f"{file.name} is empty. Choose a file with messages in it.")
    for read_platform in PLATFORM_TABLES:
        if reading := read_platform(file, table):
            read = [name for name in table.columns if "text" in roles_named([name], file.request.options)]
            return reading if reading.cells is not None else replace(reading, cells=table.drop(columns=read))
    options = file.parsed.get("options", file.request.options)
    chooser = ColumnChooser(table, file.name, options)
    text = chooser.choose("text", required=True)
    time = chooser.choose("time", required=False)
    author = chooser.choose("author", required=not file.request.questioned)
    # If more parts of the file follow, the same columns hold for them.
    file.parsed["options"] = replace(options, author_column=author, text_column=text, time_column=time or "")
    texts = as_strings(table[text])
    if len(texts) and texts.str.len().max() > limits.MAX_TEXT_LENGTH:
        raise limits.too_long(file.name)
    times, time_note = _times(file, table, time) if time else (None, "")
    authors = _authors(file, table, author)
    if has_columns(table, "subreddit") or has_columns(table, "meta.subreddit"):
        rows = reddit.tidy_comments(authors, texts, times, file.name)
    else:
        rows = tidy_file(file, authors, texts, times, file.name, as_typed=as_typed)
    rows["key"] = ""
    for marked, reason in marked_rows(table.drop(columns=[text]), author):
        rows.loc[marked, "reason"] = reason
    rows.loc[rows["reason"] == reasons.NO_AUTHOR, "author"] = ""
    rows.loc[(rows["text"] == text) & (rows["author"] == author), "reason"] = reasons.NOT_A_POST
    rows.loc[list(damaged), "reason"] = reasons.MALFORMED
    chosen = {"text": text, "time": time, "author": author}
    guesses = [f"The {role} is taken from {chosen[role]!r}." for role in chooser.guessed if chosen[role]]
    note = " ".join(filter(None, [note, *guesses, time_note]))
    encoding = file.known_encoding
    source = Source(file.name, format, len(rows), encoding, chooser.columns, author, text, time, note)
    return Reading(rows, source, table.drop(columns=[text]))


def _authors(file: InputFile, table: pd.DataFrame, column: str | None) -> pd.Series:
    if column in table:
        return table[column]
    name = {FILE_NAME: file.path.stem, FOLDER_NAME: file.folder_name}.get(column or "", "")
    return as_strings([name]).repeat(len(table))


def _times(file: InputFile, table: pd.DataFrame, column: str) -> tuple[pd.Series, str]:
    """The times, and a note on those that could not be read."""
    values = table[column]
    if pd.api.types.is_datetime64_any_dtype(values.dtype):
        return parse_times(values), ""
    return written_times(file, _with_clock(as_strings(values).str.strip(), table), column)


def _with_clock(dates: pd.Series, table: pd.DataFrame) -> pd.Series:
    """Join the time of day to the date where it has a column of its own."""
    for column in table.columns:
        if plain_name(column) in {"time", "zeit", "uhrzeit", "hora", "heure"}:
            clock = as_strings(table[column]).str.strip()
            days = dates.str.removesuffix(" 00:00:00")
            apart = clock.str.fullmatch(_CLOCK) & (days != "") & ~days.str.contains(":")
            return dates.mask(apart, days + " " + clock)
    return dates
