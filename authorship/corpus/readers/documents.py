"""Documents whose author is in their path: a folder an author, or names such as Author_Title.txt."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile, explained
from authorship.corpus.options import FILE_NAME, FOLDER_NAME, ColumnError
from authorship.corpus.ranks import author_in
from authorship.corpus.readers.base import Reader, Reading, Row, collect, shared_name, some_of
from authorship.corpus.readers.common.limits import LimitError
from authorship.corpus.readers.document_text import document_texts, is_document
from authorship.corpus.readers.transcript.resemblance import looks_like_conversation
from authorship.errors import InputError
from authorship.text.artefacts import Artefact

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
_NUMBERED_WORK = re.compile(
    r"(?:19|20)\d\d|(?:essay|assignment|homework|hw|week|task|unit|chapter|aufgabe|tarea|devoir)[ _-]?\d+",
    re.IGNORECASE,
)
_NAME_AND_ID = re.compile(r"(?=[^_]+ |[^_]+_(?:LATE_)?\d+_\d)([^\d_]+)_(?:LATE_)?(?!(?:19|20)\d\d_)\d{3,}_")
_ID_AND_ATTEMPT = re.compile(r"[^_]+_([^_]+)_[^\W\d_]+_\d{4}-\d\d-\d\d-\d\d")


def collect_documents(
    anchor: InputFile, format: str, documents: Iterable[tuple[InputFile, str, str]]
) -> Reading:
    """Read each (file, author, reason). In a folder, a file that cannot be read is left out and named."""
    problems: dict[str, str] = {}
    labelled: list[str] = []
    encodings: set[str | None] = set()

    def rows() -> Iterator[Row]:
        for file, author, reason in documents:
            try:
                with explained(file.name):
                    texts, artefacts = document_texts(file)
            except InputError as error:
                if file.given or isinstance(error, LimitError):
                    raise
                problems[file.name] = str(error)
                texts, artefacts, reason = [""], Artefact(0), reasons.UNREADABLE
            if len(file.path.stem) > 20 and f"{file.path.stem}_" in texts[0][:3_000]:
                reason = reasons.OTHER_FILE  # A receipt, which lists the files that are named after it.
            if file.in_authors_folder and not file.request.questioned and looks_like_conversation(texts[0]):
                labelled.append(file.name)
            encodings.add(file.known_encoding)
            file.release()
            yield from (
                Row(author, text, reason=reason, source=file.name, artefacts=artefacts) for text in texts
            )

    reading = collect(anchor, format, rows(), as_typed=False)
    more = f" Nor could these be read: {some_of(list(problems)[1:])}." if len(problems) > 1 else ""
    source = replace(
        reading.source,
        name=shared_name(reading.rows["source"], anchor),
        encoding=", ".join(sorted(filter(None, encodings))) or None,
        note=next(iter(problems.values()), "") + more,
    )
    kept = f"Kept whole, though lines open with names or labels: {some_of(labelled)}. If they are chats, "
    return Reading(reading.rows, source).noting(f"{kept}give their form (--layout)." if labelled else "")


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
    """A name may have an underscore in it, where a clearer separator follows."""
    found = re.match("(.+?)(?:_-_|__)", file.path.stem) or re.match("(.*?)_", file.path.stem)
    return found[1] if found else ""


def _doubt(authors: dict[InputFile, str], layout: str) -> str:
    """Whether the paths show that these names are not people's, or that one of them stands for several."""
    if authors and all(map(_NUMBERED_WORK.fullmatch, authors.values())):
        return "they look like assignments or years"
    others: dict[str, set[str]] = {}
    for file, author in authors.items():
        if layout == FOLDER_NAME:
            found = [_NAME_AND_ID.match(part) for part in file.path.parts[2:] if part != author]
        else:
            found = [
                re.match("(.+_.+?) - ", file.path.stem)
                if _prefix(file) == file.path.stem.partition("_")[0]
                else None
            ]
        found.append(_ID_AND_ATTEMPT.match(file.path.stem))
        others.setdefault(author, set()).update(one[1] for one in found if one)
    return (
        "another part of the paths seems to name people"
        if any(len(one) > 1 for one in others.values())
        else ""
    )


def _layout(documents: Sequence[InputFile]) -> str | None:
    first = documents[0]
    if first.request.options.author_pattern:
        return first.request.options.author_pattern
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
    if layout not in _CHOICES:
        return {file: author_in(f"{file.folder}/{file.name}", layout) for file in documents if layout}
    return {file: _prefix(file) if layout == NAME_PREFIX else file.path.stem for file in documents}


def _is_unknown(file: InputFile) -> bool:
    return any(_UNKNOWN.fullmatch(name) for name in (*file.path.parts[1:-1], file.path.stem))


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    found = [other for other in files if other is file or is_document(other)]
    documents = [one for one in found if one.given or not _ABOUT.fullmatch(one.path.stem)] or found
    layout = _layout(documents)
    authors = _authors(documents, layout)
    options = file.request.options
    named = {one: author for one, author in authors.items() if author and not _is_unknown(one)}
    shown = some_of(sorted(set(named.values())), 4)
    inferred = layout is not None and not options.author_pattern and options.author_column not in _CHOICES
    if file.request.questioned:
        chosen = [one for one in documents if _is_unknown(one) and not one.given] or documents
        entries = [(one, "" if _is_unknown(one) else authors.get(one, ""), "") for one in chosen]
    elif inferred and (why := _doubt(named, str(layout))):
        raise ColumnError(
            f"By the paths in {file.path.parts[0]}, the authors would be {shown}, but {why}. Say which part "
            f'of a path is the author (--author-pattern), or confirm "{layout}" (--author-column).',
            "author",
            _CHOICES,
        )
    elif not any(authors.values()):
        if len(documents) == 1:
            document_texts(documents[0])  # If it is a conversation, that is the fault to name.
        raise ColumnError(
            f"{file.path.parts[0]} does not say who wrote it. Use a table with an author and a text column, "
            f'a folder for each author, or names such as Author_Title.txt; or choose "{FILE_NAME}" '
            f'or "{FOLDER_NAME}" as the author column, or a part of the path (--author-pattern).',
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
    if inferred and named and not file.request.questioned:
        reading = reading.noting(f"The authors are taken from the {str(layout)[1:-1]}: {shown}.")
    if nameless and not file.request.questioned:
        reading = reading.noting(f"Left out, since their paths name no author: {some_of(nameless)}.")
    return Reading(reading.rows, replace(reading.source, columns=_CHOICES, author_column=layout))


READER = Reader(is_document, _read, lambda file, other: is_document(other))
