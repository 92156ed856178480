"""Documents with a table beside them that gives each one's path and author."""

import csv
import re
from collections.abc import Sequence
from posixpath import normpath

from authorship.corpus.input_file import InputFile, once_per_file
from authorship.corpus.readers.base import Reader, Reading
from authorship.corpus.readers.common.column_names import rank
from authorship.errors import InputError

_PATH = re.compile(r"[^\n,;\t]{1,300}\.(?:txt|md|docx|odt|rtf|pdf)", re.IGNORECASE)


@once_per_file
def _authors(file: InputFile) -> dict[str, str]:
    """By path. Without a header, the author is the first other cell. Empty if this is no such list."""
    if file.given or file.suffix not in {".csv", ".tsv"} or not _PATH.search(file.head[:1_000]):
        return {}
    rows = list(filter(None, csv.reader(file.lines(), delimiter=max(",;\t", key=file.head.count))))
    path = next((place for place, cell in enumerate(rows[-1]) if _PATH.fullmatch(cell)), None)
    others = [place for place in range(len(rows[0])) if place != path]
    if path is None or any(rank("text", rows[0][place]) is not None for place in others):
        return {}
    if path < len(rows[0]) and not _PATH.fullmatch(rows[0][path]):
        others = [place for place in others if rank("author", rows[0][place]) is not None]
    return {
        normpath(file.path.parent / row[path].replace("\\", "/")): row[others[0]].strip()
        for row in rows
        if others and len(row) > max(path, others[0])
    }


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    from authorship.corpus.readers.documents import collect_documents

    by_path = {one.name: one for one in files}
    listed = [(by_path[path], author, "") for path, author in _authors(file).items() if path in by_path]
    if not listed:
        raise InputError(f"{file.name} lists documents that are not beside it.")
    return collect_documents(file, "Documents", listed).noting(f"The authors are taken from {file.name}.")


READER = Reader(lambda file: bool(_authors(file)), _read, lambda file, other: other.name in _authors(file))
