"""Recognising a transcript. Its many patterns are compiled only once a file may be one."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers import delimited, mail
from authorship.corpus.readers.base import Reader, Reading
from authorship.corpus.readers.common.markup_files import markup_kind

if TYPE_CHECKING:
    from authorship.corpus.readers.transcript.template import Template

_OTHER_FORMATS = {
    ".eml",
    ".emlx",
    ".mbox",
    ".xml",
    ".html",
    ".csv",
    ".tsv",
    ".tab",
    ".psv",
    ".json",
    ".jsonl",
    ".ndjson",
}


def _template(file: InputFile) -> "Template | None":
    if "template" not in file.parsed:
        file.parsed["template"] = _inferred(file) if _may_be_text(file) else None
    template: Template | None = file.parsed["template"]
    return template


def _inferred(file: InputFile) -> "Template | None":
    from authorship.corpus.readers.transcript.inference import infer

    found = infer(file.head)
    if found is None or markup_kind(file) or mail.recognises(file) or delimited.is_declared_table(file):
        return None
    # The user's word that this is a document or a list overrules all but an unmistakable chat.
    return found if file.request.options.one_per_line is None or found.certain else None


def _may_be_text(file: InputFile) -> bool:
    if file.suffix in _OTHER_FORMATS or not file.head:
        return False
    return not re.match(r'\s*(?:\{|\[\s*[\[{"])\s*["\[{]', file.head)


def _is_log(template: "Template | None") -> bool:
    """Logs come as a file a day, and without attachments."""
    return template is not None and (template.is_irc or not template.dated)


def _owns(file: InputFile, other: InputFile) -> bool:
    """Attachments lie beside the chat, which names them."""
    if _is_log(_template(file)):
        return other.suffix == file.suffix and _is_log(_template(other))
    beside = other.path.parent == file.path.parent and not other.given
    return beside and other.path.name.encode(file.encoding or "utf-8", "replace") in file.data


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    from authorship.corpus.readers.transcript.rows import read_transcripts

    is_log = _is_log(_template(file))
    parts = [other for other in files if other is file or (is_log and _owns(file, other))]
    return read_transcripts(file, {part: template for part in parts if (template := _template(part))})


READER = Reader(lambda file: _template(file) is not None, _read, _owns)
