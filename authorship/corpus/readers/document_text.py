"""The text of one document: plain, Markdown, Word or PDF."""

import io
import logging
import re
from statistics import median

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.common.unpacking import office_kind
from authorship.corpus.readers.word import word_text
from authorship.errors import InputError
from authorship.text.marks import Mark, without_gutenberg

_PLAIN_SUFFIXES = {".txt", ".text", ".md", ".markdown", ""}
_HTML = {".html", ".htm", ".xhtml"}
_LONG_LINE = 280


def is_document(file: InputFile) -> bool:
    if file.suffix in {".txt", ".docx", ".pdf"} or _is_pdf(file) or office_kind(file) == "docx":
        return True
    return (
        (file.given or file.suffix in _PLAIN_SUFFIXES) and file.encoding is not None and not markup_kind(file)
    )


def markup_kind(file: InputFile) -> str:
    """ "HTML", "XML" or "RTF" if the file is one, and else nothing."""
    start = re.sub(r"\A(?:\s|<!--.*?-->)*+", "", file.head[:2_000], flags=re.DOTALL).lower()
    if start.startswith(("<!doctype html", "<html", "<head", "<body")) or (
        start[:1] == "<" and file.suffix in _HTML
    ):
        return "HTML"
    if start.startswith(("<?xml", "<!doctype")) or (start[:1] == "<" and file.suffix == ".xml"):
        return "XML"
    rooted = re.match(r"<([\w:-]+)(?:\s[^<>]*)?>\s*<[\w:-]+[\s/>]", start) and file.suffix not in {
        ".txt",
        ".md",
        ".csv",
        ".tsv",
    }
    return "XML" if rooted else "RTF" if start.startswith("{\\rtf") else ""


def document_texts(file: InputFile) -> tuple[list[str], Mark]:
    """The whole text, or its lines where each is a message; and the marks that were undone on the way."""
    if _is_pdf(file) or file.suffix == ".pdf":
        return [_pdf_text(file)], Mark(0)
    if office_kind(file) == "docx" or file.suffix == ".docx":
        text, marks = word_text(file.data)
        return [text], marks
    if file.suffix in {".md", ".markdown"}:  # Front matter names the author.
        return [re.sub(r"\A---\n(?:[\w -].*\n)+?---\n", "", file.text())], Mark(0)
    whole = file.text()
    text = without_gutenberg(whole)  # Before the lines are parted, after which none would show it.
    marks = Mark(0) if text == whole else Mark.GUTENBERG
    by_line = file.request.options.one_per_line
    if by_line is False or not (by_line or (file.given and file.request.questioned and not marks)):
        return [text], marks
    file.request.expect(file.name, text.count("\n"))
    lines = text.rstrip().split("\n")
    return [text] if by_line is None and _is_prose(lines) else lines, marks


def _is_prose(lines: list[str]) -> bool:
    """Long paragraphs with blank lines between, or lines wrapped at one width in mid-sentence."""
    lengths = [len(line) for line in lines if line.strip()]
    if len(lengths) < 2:
        return False
    full = [line for line in lines if len(line) >= max(45, max(lengths) - 15) and line[-1] not in ".!?"]
    wrapped = max(lengths) <= 100 and len(full) >= max(4, 0.55 * len(lengths))
    paragraphs = median(lengths) > _LONG_LINE and len(lines) - len(lengths) >= len(lengths) / 2
    return paragraphs or (wrapped and lines[-1].rstrip("\"'”’)").endswith((".", "!", "?")))


def _is_pdf(file: InputFile) -> bool:
    return file.magic.lstrip().startswith(b"%PDF-")


def _pdf_text(file: InputFile) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    document = pypdf.PdfReader(io.BytesIO(file.data))
    if document.is_encrypted and not document.decrypt(""):
        raise InputError(f"{file.name} is protected by a password. Save a copy without one.")
    text = "\n".join(page.extract_text() for page in document.pages)
    if not text.strip():
        raise InputError(f"{file.name} has no text in it. If it is a scan, run text recognition on it first.")
    return text
