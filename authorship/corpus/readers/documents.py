"""Documents whose author is in their path: a folder an author, or names such as Author_Title.txt."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile, explained
from authorship.corpus.options import FILE_NAME, FOLDER_NAME, ColumnError
from authorship.corpus.readers.base import Reader, Reading, Row, collect, shared_name, some_of
from authorship.corpus.readers.common.limits import LimitError
from authorship.corpus.readers.document_text import document_texts, is_document
from authorship.errors import InputError
from authorship.text.marks import Mark

NAME_PREFIX = "(file name up to _)"
_CHOICES = (FOLDER_NAME, NAME_PREFIX, FILE_NAME)

_ABOUT = re.compile(r"readme.*|licen[cs]e|copying|truth|ground[-_ ]?truth|contents", re.IGNORECASE)
_UNKNOWN = re.compile(r"(unknown|questioned|disputed)([\W_\d].*)?", re.IGNORECASE)
_SPLIT = re.compile(
    r"(c\d+)?(train(ing)?|test(ing)?|known|primary|secondary|reference)(_?set)?", re.IGNORECASE
)
_NOT_A_NAME = re.compile(
    r"(note|doc|document|text|file|post|message|msg|mail|letter|essay|chapter|part|sample|known"
    r"|tweets?)?[\d-]*",
    re.IGNORECASE,
)


def collect_documents(
    anchor: InputFile, format: str, documents: Iterable[tuple[InputFile, str, str]]
) -> Reading:
    """Read each (file, author, reason). In a folder, a file that cannot be read is left out and named."""
    problems: dict[str, str] = {}
    encodings: set[str | None] = set()

    def rows() -> Iterator[Row]:
        for file, author, reason in documents:
            try:
                with explained(file.name):
                    texts, marks = document_texts(file)
            except InputError as error:
                if file.given or isinstance(error, LimitError):
                    raise
                problems[file.name] = str(error)
                texts, marks, reason = [""], Mark(0), reasons.UNREADABLE
            encodings.add(file.known_encoding)
            file.release()
            yield from (Row(author, text, reason=reason, source=file.name, marks=marks) for text in texts)

    reading = collect(anchor, format, rows(), as_typed=False)
    more = f" Nor could these be read: {some_of(list(problems)[1:])}." if len(problems) > 1 else ""
    source = replace(
        reading.source,
        name=shared_name(reading.rows["source"], anchor),
        encoding=", ".join(sorted(filter(None, encodings))) or None,
        note=next(iter(problems.values()), "") + more,
    )
    return Reading(reading.rows, source)


def _folders(documents: Sequence[InputFile]) -> dict[InputFile, str]:
    """Each document's author folder: the first level, below any wrappers, at which the paths part."""
    below = {
        file: [name for name in file.path.parts[1:-1] if not _SPLIT.fullmatch(name)] for file in documents
    }
    depth = 0
    while names := {parts[depth] for parts in below.values() if len(parts) > depth}:
        if len(names) > 1:
            return {file: parts[depth] for file, parts in below.items() if len(parts) > depth}
        depth += 1
    return {}


def _prefix(file: InputFile) -> str:
    prefix, underscore, _ = file.path.stem.partition("_")
    return prefix if underscore else ""


def _layout(documents: Sequence[InputFile]) -> str | None:
    first = documents[0]
    if first.request.options.author_column in _CHOICES:
        return first.request.options.author_column
    if _folders(documents):
        return FOLDER_NAME
    names = [prefix for prefix in map(_prefix, documents) if not _NOT_A_NAME.fullmatch(prefix)]
    if len(names) > len(documents) / 2 and (first.given or len(documents) > 1):
        return NAME_PREFIX
    # Several folders given side by side are an author each.
    return FOLDER_NAME if first.request.several_inputs and not first.given else None


def _authors(documents: Sequence[InputFile], layout: str | None) -> dict[InputFile, str]:
    if layout == FOLDER_NAME:
        return _folders(documents) or {file: file.folder_name for file in documents}
    if layout is None:
        return {}
    return {file: _prefix(file) if layout == NAME_PREFIX else file.path.stem for file in documents}


def _is_unknown(file: InputFile) -> bool:
    return any(_UNKNOWN.fullmatch(name) for name in (*file.path.parts[1:-1], file.path.stem))


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    found = [other for other in files if other is file or is_document(other)]
    documents = [one for one in found if one.given or not _ABOUT.fullmatch(one.path.stem)] or found
    layout = _layout(documents)
    authors = _authors(documents, layout)
    if file.request.questioned:
        chosen = [one for one in documents if _is_unknown(one) and not one.given] or documents
        entries = [(one, "" if _is_unknown(one) else authors.get(one, ""), "") for one in chosen]
    elif layout is None:
        if len(documents) == 1:
            document_texts(documents[0])  # If it is a conversation, that is the fault to name.
        raise ColumnError(
            f"{file.path.parts[0]} does not say who wrote it. Use a table with an author and a text column, "
            f'a folder for each author, or names such as Author_Title.txt; or choose "{FILE_NAME}" '
            f'or "{FOLDER_NAME}" as the author column.',
            "author",
            _CHOICES,
        )
    else:
        entries = [
            (one, authors.get(one, ""), reasons.QUESTIONED if _is_unknown(one) else "") for one in found
        ]
    reading = collect_documents(file, "Documents", entries)
    nameless = [
        one.name
        for one, author, reason in entries
        if not (author or reason or _ABOUT.fullmatch(one.path.stem))
    ]
    if nameless and not file.request.questioned:
        reading = reading.noting(f"Left out, since their paths name no author: {some_of(nameless)}.")
    return Reading(reading.rows, replace(reading.source, columns=_CHOICES, author_column=layout))


READER = Reader(is_document, _read, lambda file, other: is_document(other))
