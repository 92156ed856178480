"""Documents with a table beside them that gives each one's path and author."""

import csv
import re
from collections.abc import Sequence
from posixpath import normpath

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading
from authorship.corpus.readers.common.column_names import rank
from authorship.errors import InputError

_PATH = re.compile(r"[^\n,;\t]{1,300}\.(?:txt|md|docx|odt|rtf|pdf)", re.IGNORECASE)


def _authors(file: InputFile) -> dict[str, str]:
    """By path. Without a header, the author is the first other cell. Empty if this is no such list."""
    if "listed" not in file.parsed:
        file.parsed["listed"] = {}
        if not file.given and file.suffix in {".csv", ".tsv"} and _PATH.search(file.head[:1_000]):
            rows = list(filter(None, csv.reader(file.lines(), delimiter=max(",;\t", key=file.head.count))))
            paths = [place for place, cell in enumerate(rows[-1]) if _PATH.fullmatch(cell)]
            others = [place for place in range(len(rows[0])) if place not in paths[:1]]
            has_text = any(
                rank("text", cell) is not None for place, cell in enumerate(rows[0]) if place in others
            )
            if paths and paths[0] < len(rows[0]) and not _PATH.fullmatch(rows[0][paths[0]]):
                others = [place for place in others if rank("author", rows[0][place]) is not None]
            for row in rows if paths and others and not has_text else []:
                if len(row) > max(paths[0], others[0]):
                    path = normpath(file.path.parent / row[paths[0]].replace("\\", "/"))
                    file.parsed["listed"][path] = row[others[0]].strip()
    listed: dict[str, str] = file.parsed["listed"]
    return listed


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    from authorship.corpus.readers.documents import collect_documents

    by_path = {one.name: one for one in files}
    listed = [(by_path[path], author, "") for path, author in _authors(file).items() if path in by_path]
    if not listed:
        raise InputError(f"{file.name} lists documents that are not beside it.")
    return collect_documents(file, "Documents", listed).noting(f"The authors are taken from {file.name}.")


READER = Reader(lambda file: bool(_authors(file)), _read, lambda file, other: other.name in _authors(file))
