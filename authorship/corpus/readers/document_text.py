"""The text of one document: plain, Markdown, Word or PDF."""

import io
import logging
import re
import warnings
from statistics import median

from authorship.corpus.input_file import InputFile
from authorship.corpus.unpacking import office_kind
from authorship.errors import InputError

_PLAIN_SUFFIXES = {".txt", ".text", ".md", ".markdown", ""}
_LONG_LINE = 280


def is_document(file: InputFile) -> bool:
    if file.suffix in {".txt", ".docx", ".pdf"} or _is_pdf(file) or office_kind(file) == "docx":
        return True
    markup = file.head.lstrip()[:15].lower().startswith(("<!doctype", "<html", "<?xml", "{\\rtf"))
    return (file.given or file.suffix in _PLAIN_SUFFIXES) and file.encoding is not None and not markup


def document_texts(file: InputFile) -> list[str]:
    """The whole text, or its lines where each is a message."""
    if _is_pdf(file) or file.suffix == ".pdf":
        return [_pdf_text(file)]
    if office_kind(file) == "docx" or file.suffix == ".docx":
        return [_docx_text(file)]
    if file.suffix in {".md", ".markdown"}:
        return [re.sub(r"\A---\n(?:[\w -].*\n)+?---\n", "", file.text())]  # Front matter names the author.
    text = file.text()
    by_line = file.request.options.one_per_line
    if by_line is False or not (by_line or (file.given and file.request.questioned)):
        return [text]
    file.request.budget.check(file.name, rows=text.count("\n"))
    lines = text.rstrip().split("\n")
    return [text] if by_line is None and _is_prose(lines) else lines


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


def _docx_text(file: InputFile) -> str:
    """The body with tracked changes accepted; no headers, notes or other people's comments."""
    from docx2python import docx2python
    from docx2python.iterators import iter_paragraphs

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with docx2python(io.BytesIO(file.data), duplicate_merged_cells=False) as document:
            text = "\n\n".join(filter(str.strip, iter_paragraphs(document.body)))
    # The library's own marks for pictures, notes and links.
    return re.sub(
        r'----(media/|footnote|endnote|Image alt text---->)[^\n]{1,300}?(----|<)|<a href="[^"]*">|</a>',
        "",
        text,
    )
