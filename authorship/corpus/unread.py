"""The files that gave no messages: each gets a left-out row and is named, so that none vanishes."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from authorship.corpus import reasons
from authorship.corpus.corpus import Source
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reading, Row, gather, some_of
from authorship.corpus.readers.common.unpacking import is_clutter, is_hidden
from authorship.errors import InputError


def unreadable(failures: Mapping[InputFile, InputError]) -> list[Reading]:
    return [
        gather(file, "Unreadable", [Row(reason=reasons.UNREADABLE)], note=str(error))
        for file, error in failures.items()
    ]


def other_files(others: Sequence[InputFile], unclaimed: Sequence[InputFile], read: set[str]) -> Reading:
    """A row for each of `others`. The note names the `unclaimed`, which are no part of any export.

    `read` names the files that gave rows.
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
