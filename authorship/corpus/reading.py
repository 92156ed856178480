"""Reading files, folders and archives of any supported format, recognised from their content."""

import os
from collections.abc import Hashable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path, PurePosixPath

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.cleaning import is_retweet
from authorship.corpus.corpus import Corpus, Source
from authorship.corpus.input_file import InputFile, Request, explained, markup_kind
from authorship.corpus.narrowing import Sieve, narrowed
from authorship.corpus.options import (
    ColumnError,
    DateOrderError,
    DirectionError,
    ReadOptions,
    UnclearFileError,
)
from authorship.corpus.own_columns import READ_COLUMNS, VERBATIM, from_readings
from authorship.corpus.own_words.sifting import own_words_only
from authorship.corpus.questioned import QuestionedTexts
from authorship.corpus.readers.base import Reader, Reading, Row, gather, shared_name, sifted, some_of
from authorship.corpus.readers.common.limits import Budget, LimitError, TooMuchError
from authorship.corpus.readers.common.unpacking import files_at, is_clutter, is_hidden, unpack
from authorship.corpus.sources import summarise
from authorship.errors import InputError
from authorship.text.artefacts import Artefact
from authorship.text.cells import matches
from authorship.text.normalisation import normalise_mentions

__all__ = ["ColumnError", "DateOrderError", "ReadOptions", "read", "read_questioned", "read_questioned_texts"]

READERS = (
    "parquet", "x_archive", "pan", "transcript.reader", "outlook", "spreadsheet", "slack", "telegram",
    "discord", "messenger", "mastodon", "bluesky", "convokit", "reddit", "zeeschuimer", "twitter",
    "json_table", "mail", "blog_corpus", "telegram_html", "sms_backup", "file_list", "delimited", "documents",
)  # fmt: skip
"""The modules in `readers/`, in the order in which they are asked: the more particular, the earlier."""

_AS_FOUND = ReadOptions()
_MANY_FILES, _SMALL_FILE = 20, 100_000


def read(*paths: str | os.PathLike[str], options: ReadOptions = _AS_FOUND) -> Corpus:
    """Read what each author wrote themselves. The training filters are a separate step: see `clean`.

    Parameters
    ----------
    paths
        Files, folders or archives. Their format is recognised from their content.
    options
        Corrections for an ambiguous file, and filters.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "chat.txt").write_text("[09:30] <ada> tea?\\n[09:31] <bo> yes please")
    ...     read(folder)
    <Corpus: 2 messages by 2 authors, 0 rows left out>
    """
    request = Request(options, questioned=False, several_inputs=len(paths) > 1)
    readings = _read_wanted(paths, request)
    rows = _joined(readings)
    addresses = {name: min(found) for name, found in request.addresses.items() if len(found) == 1}
    if nameless := addresses.keys() & set(rows["author"].unique()):  # Outlook may give a name alone.
        rows["author"] = rows["author"].replace({name: addresses[name] for name in nameless})
    rows = normalise_mentions(rows)
    rows["reason"] = narrowed(rows, options)
    return Corpus.from_rows(rows, summarise(readings, rows))


def read_questioned(*paths: str | os.PathLike[str], options: ReadOptions = _AS_FOUND) -> pd.DataFrame:
    """Read texts whose author is in question: `text, author, time, source, reason`, then the input's own
    columns, `file` if there are several files, and `verbatim`, the text before it was mended.

    Every row stays in place, unless `options` filter it out. One that cannot be attributed has a `reason`;
    the author may be empty. A frame that keeps the first five columns is not mended again.

    Parameters
    ----------
    paths
        Files, folders or archives. A text file that is named here holds a text a line, unless it is prose.
    options
        Corrections for an ambiguous file, and filters.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "a.txt").write_text("Off to the shop\\nBack again")
    ...     read_questioned(Path(folder, "a.txt"))["text"].tolist()
    ['Off to the shop', 'Back again']
    """
    return read_questioned_texts(*paths, options=options).to_frame()


def read_questioned_texts(
    *paths: str | os.PathLike[str], options: ReadOptions = _AS_FOUND
) -> QuestionedTexts:
    """`read_questioned`, with how each file was read."""
    readings = _read_wanted(paths, Request(options, questioned=True, several_inputs=len(paths) > 1))
    rows = _joined(readings)
    rows["reason"] = rows["reason"].mask(rows["reason"].isin([reasons.NO_AUTHOR, reasons.QUESTIONED]), "")
    rows.loc[(rows["reason"] == "") & (rows["text"] == ""), "reason"] = reasons.NO_TEXT
    rows.loc[(rows["reason"] == "") & is_retweet(rows["text"]), "reason"] = reasons.REPOST
    own = from_readings(readings, rows["source"], several_inputs=len(paths) > 1)
    wanted = (rows["reason"] != reasons.OTHER_FILE) & (narrowed(rows.assign(reason=""), options) == "")
    return QuestionedTexts(
        rows.loc[wanted, [*READ_COLUMNS, VERBATIM]].reset_index(drop=True),
        own[wanted].reset_index(drop=True),
        summarise(readings, rows),
    )


def _read_wanted(paths: Sequence[str | os.PathLike[str]], request: Request) -> list[Reading]:
    """Every row if they fit the limits, so that all are accounted for; else only those that are wanted."""
    options = request.options
    try:
        return read_all(paths, request)
    except TooMuchError:
        if not options.narrows:
            raise
    census = Sieve(options, counting=True)
    try:
        if options.min_messages:
            read_all(paths, replace(request, sieve=census, budget=Budget()))
        return read_all(paths, replace(request, sieve=Sieve(options, counts=census.counts), budget=Budget()))
    except TooMuchError as error:
        advice = "These filters do not suffice. If it is too large, and not CSV or JSON Lines, split it."
        raise TooMuchError(f"{error} {advice}") from error


def read_all(paths: Sequence[str | os.PathLike[str]], request: Request) -> list[Reading]:
    """A reading for each file or export, and for the files that gave no messages."""
    if not paths or not all(map(os.fspath, paths)):
        raise InputError("No file was given. Name a file, a folder or an archive.")
    readings: list[Reading] = []
    with ExitStack() as handles:
        for files in bundles([Path(path) for path in paths], request, handles):
            readings += _read_bundle(files)
    return readings


def _joined(readings: list[Reading]) -> pd.DataFrame:
    rows = pd.concat([reading.rows for reading in readings], ignore_index=True)
    keys = rows.loc[(rows["key"] != "") & (rows["reason"] == ""), "key"]
    rows.loc[keys.index[keys.duplicated()], "reason"] = reasons.DUPLICATE
    return rows


def bundles(paths: Sequence[Path], request: Request, handles: ExitStack) -> list[list[InputFile]]:
    """The files of each folder or archive. Loose files in a row form one bundle, as a folder's would."""
    grouped: list[list[InputFile]] = []
    for path in paths:
        with explained(str(path)):
            found = list(files_at(path, request))
        files = []
        for file in found:
            try:
                with explained(file.name):
                    files += unpack(file, handles)
            except InputError as error:
                if file.given or isinstance(error, LimitError):
                    raise
                files.append(file)  # It fails again when it is read, and is then accounted for.
        if len(paths) == 1 and path.is_file() and found[0].size == 0:
            raise InputError(f"{path} is empty. Choose a file with messages in it.")
        if not files:
            raise InputError(f"{path} has no files in it. Choose a folder or an archive with messages.")
        if grouped and files[0].given and grouped[-1][0].given:
            grouped[-1] += files
        else:
            grouped.append(files)
    return grouped


def _read_bundle(files: list[InputFile]) -> list[Reading]:
    """Offer the files to each reader in turn. In a folder, one bad file does not stop the others."""
    waiting = dict.fromkeys(file for file in files if not is_clutter(file))
    readings: dict[InputFile, Reading] = {}
    failures: dict[InputFile, InputError] = {}
    for name in READERS:
        if not waiting:
            break
        reader: Reader = import_module(f"authorship.corpus.readers.{name}").READER
        readings |= _small_tables(reader, waiting)
        for file in list(waiting):
            try:
                if file in waiting and (reading := _offer(reader, file, waiting)):
                    readings[file] = reading
            except InputError as error:
                if file.given or isinstance(error, LimitError | DateOrderError | DirectionError):
                    raise
                failures[file] = error
                waiting.pop(file, None)
    _check_recognised(files, readings, failures, list(waiting))
    found = [readings[file] for file in files if file in readings]
    accounted = [*found, *(_unreadable(file, error) for file, error in failures.items())]
    if len(accounted) == len(files):
        return accounted
    used = {name for reading in found for name in reading.rows["source"].unique()}
    others = [file for file in files if not (file in readings or file in failures or file.name in used)]
    # Pictures beside an export are its attachments. Beside documents, they may be someone's scanned letters.
    scans = any(reading.source.format == "Documents" for reading in found)
    unclaimed = [file for file in others if file in waiting or (scans and is_clutter(file))]
    return [*accounted, _other_files(others, unclaimed, used)] if others else accounted


def _small_tables(reader: Reader, waiting: dict[InputFile, None]) -> dict[InputFile, Reading]:
    """Whatever makes trouble stays in `waiting`, to be read by itself. So do phones, which may be several."""
    if not (reader.shape and reader.together) or len(waiting) < _MANY_FILES:
        return {}
    groups: dict[Hashable, list[InputFile]] = {}
    for file in waiting:
        if not (file.given or file.request.sieve) and 0 < (file.size or 0) < _SMALL_FILE:
            with suppress(InputError), explained(file.name):
                groups.setdefault(reader.recognises(file) and reader.shape(file), []).append(file)
    readings = {}
    for files in (files for shape, files in groups.items() if shape and len(files) >= _MANY_FILES):
        reading = None
        with suppress(InputError), explained(files[0].name):
            reading = reader.together(files)
        files[0].parsed.clear()
        if reading and not reading.from_phone:
            read = set(reading.rows["source"].unique())
            done = [file for file in files if file.name in read]
            source = replace(reading.source, name=shared_name(reading.rows["source"], done[0]))
            readings[done[0]] = own_words_only(replace(reading, source=source))
            done[0].request.budget.spend(source.name, rows=len(reading.rows))
            for file in done:
                del waiting[file]
                file.release()
    return readings


def _offer(reader: Reader, file: InputFile, waiting: dict[InputFile, None]) -> Reading | None:
    """Read `file` if it is this reader's, and take it and the files that it owns out of `waiting`."""
    with explained(file.name):
        if not reader.recognises(file):
            return None
        others = list(waiting) if reader.owns else []
        # Before reading: a damaged export's other files must not be taken for an author's documents.
        for done in [file, *(other for other in others if reader.owns and reader.owns(file, other))]:
            waiting.pop(done, None)
        sieve = file.request.sieve
        before = sieve.dropped if sieve else 0
        reading = _with_damage_noted(file, sifted(file, [own_words_only(reader.read(file, others))]))
    if sieve and sieve.take:
        sieve.take(reading.rows)
        reading = replace(reading, rows=reading.rows.head(0))
    file.request.budget.spend(file.name, rows=len(reading.rows))
    file.release()
    if sieve and sieve.dropped > before:
        return reading.noting(
            f"{sieve.dropped - before:,} more rows did not pass the filters and are not listed."
        )
    return reading


def _with_damage_noted(file: InputFile, reading: Reading) -> Reading:
    rows = reading.rows
    damaged = rows.index[rows["reason"] == reasons.MALFORMED]
    if len(damaged) and reading.source.format != "CSV":  # That reader names the lines.
        note = f"Damaged rows were left out: {len(damaged):,} in all, the first being row {damaged[0] + 1}."
        reading = reading.noting(note)
    named = file.request.options.encoding
    if not (named or file.request.sieve or (rows["artefacts"] & Artefact.MOJIBAKE.value).any()):
        return reading
    cells = rows["author"] + rows["text"]
    broken = cells[matches(cells, "\ufffd")]
    # A few bad bytes spoil a few texts. In a wrong encoding, hardly a letter beyond ASCII comes out right.
    whole = matches(cells, r"[^\x00-\x7f\x{fffd}]").sum()
    if named and len(broken) > max(whole, len(rows) / 100) and broken.str.count("\ufffd").sum() > 2:
        raise InputError(f"{file.name} is not valid {named} text. Choose another encoding.")
    if len(broken):
        note = f"Texts with a damaged character: {len(broken):,}, the first in row {broken.index[0] + 1}."
        return reading.noting(note)
    return reading


def _check_recognised(
    files: list[InputFile],
    readings: dict[InputFile, Reading],
    failures: dict[InputFile, InputError],
    waiting: list[InputFile],
) -> None:
    unknown = [file for file in waiting if file.given]
    if not readings and failures:
        # A package's side files fail too. The largest file that asks something is the one with the messages.
        raise failures[
            max(failures, key=lambda file: (isinstance(failures[file], UnclearFileError), file.size or 0))
        ]
    if unknown or not readings:
        for file in unknown or waiting:
            if kind := markup_kind(file):
                raise InputError(
                    f"{file.name} is {kind} of a kind that has no reader. Export the messages as CSV or "
                    "JSON, or save a document as txt, docx or pdf."
                )
        problem = f"{unknown[0].name} is in no" if unknown else f"Nothing in {files[0].path.parts[0]} is in a"
        raise InputError(
            f"{problem} format that can be read. Give a table (CSV, Excel, Parquet, JSON), "
            "a platform's export, or documents (txt, md, docx, odt, rtf, pdf). "
            "If it is text, name its encoding."
        )


def _unreadable(file: InputFile, error: InputError) -> Reading:
    return gather(file, "Unreadable", [Row(reason=reasons.UNREADABLE)], note=str(error))


def _other_files(others: Sequence[InputFile], unclaimed: Sequence[InputFile], read: set[str]) -> Reading:
    """A left-out row for each of `others`, so that no file vanishes.

    The note names the `unclaimed`, which are no part of any export. `read` names the files that gave rows.
    """
    used = {folder for name in read for folder in PurePosixPath(name).parents}
    shown = [file for file in unclaimed if not is_hidden(file)]
    note = []
    if shown:
        names = [_inside(file.path) for file in sorted(shown, key=is_clutter)]
        note.append(f"Not read, for being in no format of messages: {some_of(names)}.")
    if empty := [file.path.parent for file in shown if file.path.parent not in used]:
        note.append(f"Nothing was read from {some_of([_inside(folder) for folder in dict.fromkeys(empty)])}.")
    rows = [Row(reason=reasons.OTHER_FILE, source=file.name) for file in others]
    source = Source(others[0].path.parts[0], "Other files", len(rows), note=" ".join(note))
    return Reading(gather(others[0], "Other files", rows).rows, source)


def _inside(path: PurePosixPath) -> str:
    return "/".join(path.parts[1:]) or str(path)
