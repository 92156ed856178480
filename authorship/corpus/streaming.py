"""Reading a dump of any size in one pass, a part at a time."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pandas as pd

from authorship.corpus.input_file import Request
from authorship.corpus.narrowing import Sieve
from authorship.corpus.options import ReadOptions
from authorship.corpus.reading import read_all
from authorship.errors import AuthorshipError
from authorship.progress import Progress, silent
from authorship.text.normalisation import normalise_mentions

_AS_FOUND = ReadOptions()


class _CallerError(AuthorshipError):
    """Carries what the caller's own code raised past the readers, which would blame the file."""


def read_in_parts(
    *paths: str | os.PathLike[str],
    take: Callable[[pd.DataFrame], None],
    options: ReadOptions = _AS_FOUND,
    progress: Progress = silent,
) -> list[str]:
    """Give `take` the kept rows (`author, text, time`), a part at a time, and return the readers' notes.

    CSV, JSON Lines and Parquet are never held whole, and may pass the limits on rows and bytes. A message
    that is listed twice comes twice, and `options.min_messages` is left to the caller.
    """

    def hand_over(rows: pd.DataFrame) -> None:
        kept = rows[(rows["reason"] == "") & (rows["author"] != "")].reset_index(drop=True)
        try:
            progress(_share_read(paths, request), "Reading")
            if len(kept):
                take(normalise_mentions(kept)[["author", "text", "time"]])
        except BaseException as error:
            raise _CallerError from error

    sieve = Sieve(options, take=hand_over)
    request = Request(options, questioned=False, several_inputs=len(paths) > 1, sieve=sieve)
    try:
        sources = [reading.source for reading in read_all(paths, request)]
    except _CallerError as carrier:
        raise carrier.__cause__ or carrier from None
    return [f"{source.name}: {source.note}" for source in sources if source.note]


def _share_read(paths: tuple[str | os.PathLike[str], ...], request: Request) -> float:
    """How far reading has come in the file that is open, counting those before it as done."""
    sizes = [Path(path).stat().st_size for path in paths]
    for place, path in enumerate(paths):
        with suppress(KeyError, ValueError):  # It has not been opened, or is closed.
            return (sum(sizes[:place]) + request.on_disk[Path(path)].tell()) / max(sum(sizes), 1)
    return 1.0
