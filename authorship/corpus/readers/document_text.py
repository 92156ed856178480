"""The text of one document: plain, Markdown, Word, OpenDocument, RTF or PDF."""

import io
import logging
import re
from statistics import median

from authorship.corpus.input_file import InputFile
from authorship.corpus.options import ConversationError
from authorship.corpus.readers.common.markup_files import markup_kind
from authorship.corpus.readers.common.unpacking import office_kind
from authorship.corpus.readers.office import office_text
from authorship.corpus.readers.transcript.resemblance import looks_like_conversation
from authorship.errors import InputError
from authorship.text.marks import Mark, without_gutenberg
from authorship.text.rtf import rtf_text

_PLAIN_SUFFIXES = {".txt", ".text", ".md", ".markdown", ""}
_MARKDOWN = {".md", ".markdown"}
_LAID_OUT = {"pdf", "docx", "odt", "rtf"}
_LONG_LINE = 280


def is_document(file: InputFile) -> bool:
    if file.suffix == ".txt" or _laid_out_kind(file):
        return True
    return (
        (file.given or file.suffix in _PLAIN_SUFFIXES) and file.encoding is not None and not markup_kind(file)
    )


def document_texts(file: InputFile) -> tuple[list[str], Mark]:
    """The whole text, or its lines where each is a message; and the marks that were undone on the way."""
    whole, marks = _whole_text(file)
    by_line = file.request.options.one_per_line
    # Labels and people addressed open lines too. But nobody addresses themselves, or writes "<ada>".
    speaker = rf"(?im)^(?:<\S+> |{re.escape(file.folder_name)}\b[^\n:]{{0,30}}: )"
    by_names = not file.request.questioned and (not file.in_authors_folder or bool(re.search(speaker, whole)))
    if by_line is None and looks_like_conversation(whole, by_names=by_names):
        raise ConversationError(
            f"{file.name} looks like a conversation, but who wrote which line is not clear. Say how a "
            "message is written, as in “[TIME] NAME: TEXT” (--layout). If it is no conversation, say what it "
            "holds: one document (--no-one-per-line) or a message a line (--one-per-line)."
        )
    if not _is_plain(file):
        return [whole], marks
    text = without_gutenberg(whole)  # Before the lines are parted, after which none would show it.
    marks = Mark(0) if text == whole else Mark.GUTENBERG
    if by_line is False or not (by_line or (file.given and file.request.questioned and not marks)):
        return [text], marks
    file.request.expect(file.name, text.count("\n"))
    lines = text.rstrip().split("\n")
    return [text] if by_line is None and _is_prose(lines) else lines, marks


def _is_plain(file: InputFile) -> bool:
    return not (_laid_out_kind(file) or file.suffix in _MARKDOWN)


def _laid_out_kind(file: InputFile) -> str:
    """ "pdf", "docx", "odt" or "rtf", by the content or else by the name; or nothing."""
    start = file.magic.lstrip()
    found = (
        "pdf" if start.startswith(b"%PDF-") else "rtf" if start.startswith(b"{\\rtf") else office_kind(file)
    )
    return next((kind for kind in (found, file.suffix[1:]) if kind in _LAID_OUT), "")


def _whole_text(file: InputFile) -> tuple[str, Mark]:
    kind = _laid_out_kind(file)
    if kind in {"docx", "odt"}:
        return office_text(file.data, kind)
    if kind:
        return {"pdf": _pdf_text, "rtf": _rtf_text}[kind](file), Mark(0)
    if file.suffix in _MARKDOWN:  # Front matter names the author.
        return re.sub(r"\A---\n(?:[\w -].*\n)+?---\n", "", file.text()), Mark(0)
    return file.text(), Mark(0)


def _is_prose(lines: list[str]) -> bool:
    """Long paragraphs with blank lines between, or lines wrapped at one width in mid-sentence."""
    lengths = [len(line) for line in lines if line.strip()]
    if len(lengths) < 2:
        return False
    full = [line for line in lines if len(line) >= max(45, max(lengths) - 15) and line[-1] not in ".!?"]
    wrapped = max(lengths) <= 100 and len(full) >= max(4, 0.55 * len(lengths))
    paragraphs = median(lengths) > _LONG_LINE and len(lines) - len(lengths) >= len(lengths) / 2
    return paragraphs or (wrapped and lines[-1].rstrip("\"'”’)").endswith((".", "!", "?")))


def _rtf_text(file: InputFile) -> str:
    if not file.data.rstrip(b"\0 \r\n").endswith(b"}"):
        raise InputError(
            f"{file.name} is damaged or incomplete (it does not end as RTF does). Save it again."
        )
    return rtf_text(file.data)


def _pdf_text(file: InputFile) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    document = pypdf.PdfReader(io.BytesIO(file.data))
    if document.is_encrypted and not document.decrypt(""):
        raise InputError(f"{file.name} is protected by a password. Save a copy without one.")
    text = "\n".join(page.extract_text() for page in document.pages)
    text = text.replace("\t\r \xa0", " ")  # Word for Mac maps its one space to all four.
    if not text.strip():
        raise InputError(f"{file.name} has no text in it. If it is a scan, run text recognition on it first.")
    return text
