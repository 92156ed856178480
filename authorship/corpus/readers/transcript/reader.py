"""Recognising a transcript. Its many patterns are compiled only once a file may be one."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from authorship.corpus.input_file import InputFile, markup_kind, once_per_file
from authorship.corpus.options import ConversationError
from authorship.corpus.ranks import doubt
from authorship.corpus.readers import delimited, mail
from authorship.corpus.readers.base import Reader, Reading, some_of
from authorship.errors import InputError

if TYPE_CHECKING:
    from authorship.corpus.readers.transcript.template import Template

_OTHER_FORMATS = re.compile(r"\.(emlx?|mbox|xml|html|[ctp]sv|tab|jsonl?|ndjson)")
_CUE = re.compile(r"\A\s*(?:WEBVTT|\d+\s+\d\d:\d\d:\d\d[,.]\d+ --> )")
_NAMES_A_FILE = re.compile(rb"(?i)\w\.(?:txt|md|docx?|odt|rtf|pdf|csv|xlsx?|json|eml|zip)\b")


@once_per_file
def template_of(file: InputFile) -> "Template | None":
    """The analyst's layout where it fits, or else the one that is inferred."""
    return _told(file) or (_inferred(file) if _may_be_text(file) else None)


def _told(file: InputFile) -> "Template | None":
    if not (layout := file.request.options.layout) or not (file.given or _may_be_text(file)):
        return None
    from authorship.corpus.readers.transcript.template import laid_out, visible

    found = laid_out(layout, visible(file.head))
    if found is None and not file.is_one_of_several:
        raise ConversationError(f"No line of {file.name} has the form “{layout}”. Correct it (--layout).")
    return found


def _inferred(file: InputFile) -> "Template | None":
    from authorship.corpus.readers.transcript.inference import infer

    found = infer(file.head)
    if found is None or markup_kind(file) or mail.recognises(file) or delimited.is_declared_table(file):
        return None
    # Without stamps, "dave: try this" may as well address someone, and "Note: …" be a label.
    if not found.stamp and (file.request.questioned or file.may_name_its_author):
        return None
    # The user's word that this is a document or a list overrules all but an unmistakable chat.
    return found if file.request.options.one_per_line is None or found.certain else None


def _may_be_text(file: InputFile) -> bool:
    if _OTHER_FORMATS.fullmatch(file.suffix) or not file.head:
        return False
    return not re.match(r'\s*(?:\{|\[\s*[\[{"])\s*["\[{]', file.head)


def _recognises(file: InputFile) -> bool:
    options = file.request.options
    if not options.layout and options.one_per_line is None and _may_be_text(file) and _CUE.match(file.head):
        raise InputError(
            f"{file.name} holds captions, which are speech as a program or a typist wrote it down. They do "
            "not show how the speakers write. Give texts that they typed themselves."
        )
    if (template := template_of(file)) and (question := _question(file, template)):
        raise ConversationError(question)
    return template is not None


def _question(file: InputFile, template: "Template") -> str:
    """What to ask if the inferred authors are implausible."""
    if template.told or template.known or (template.is_irc and template.stamp):
        return ""
    headers = template.headers(file.head)
    names = [one.name for one in headers if one.name]
    why = doubt(names, len(headers) - len(names))
    return why and (
        f"{file.name} looks like a conversation in the form “{template}”, by "
        f"{some_of(list(dict.fromkeys(names)), 3)}, but {why}. Confirm or correct how a message is written "
        "(--layout), or say that it is one document (--no-one-per-line)."
    )


def _is_log(template: "Template | None") -> bool:
    """Logs come as a file a day, and without attachments."""
    return template is not None and (template.is_irc or not template.dated)


def _as_sibling(file: InputFile, other: InputFile) -> "Template | None":
    """The template of a file that is read with `file`. A quiet day has too few lines to show its own."""
    ours = template_of(file)
    if ours is None or other.suffix != file.suffix or not _may_be_text(other):
        return None
    if not _is_log(ours) and (other.given or _NAMES_A_FILE.search(other.data)):
        return None
    headers = ours.headers(other.head) if ours.stamp else []
    covered = len(headers) >= 0.7 * sum(map(bool, other.head.split("\n"))) > 0
    if covered and all(one.name for one in headers):
        return ours
    own = template_of(other)
    if covered and not (own and own.certain) and (own is None or any(one.name for one in headers)):
        return ours
    alike = own == ours or (_is_log(own) and _is_log(ours))
    return own if own and alike and not _question(other, own) else None


def _owns(file: InputFile, other: InputFile) -> bool:
    """Attachments lie beside the chat, which names them."""
    if other is not file and (template := _as_sibling(file, other)):
        file.parsed.setdefault("siblings", {})[other] = template
        return True
    beside = other.path.parent == file.path.parent and not other.given and not _is_log(template_of(file))
    return beside and other.path.name.encode(file.encoding or "utf-8", "replace") in file.data


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    from authorship.corpus.readers.transcript.rows import read_transcripts

    templates = {file: template_of(file)} | file.parsed.get("siblings", {})
    return read_transcripts(file, {part: templates[part] for part in files if part in templates})


READER = Reader(_recognises, _read, _owns)
