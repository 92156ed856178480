"""The text of one document: plain, Markdown, Word, OpenDocument, RTF or PDF."""

import io
import logging
import re
import zipfile
from collections.abc import Iterator
from statistics import median
from xml.etree.ElementTree import Element, fromstring

from authorship.corpus.input_file import InputFile, markup_kind
from authorship.corpus.options import ConversationError
from authorship.corpus.readers.common.unpacking import office_kind
from authorship.corpus.readers.transcript.resemblance import looks_like_conversation
from authorship.errors import InputError
from authorship.text.artefacts import Artefact, without_gutenberg
from authorship.text.rtf import rtf_text

_PLAIN_SUFFIXES = {".txt", ".text", ".md", ".markdown", ""}
_MARKDOWN = {".md", ".markdown"}
_LAID_OUT = {"pdf", "docx", "odt", "rtf"}
_LONG_LINE = 280


_BODIES = {"docx": "word/document.xml", "odt": "content.xml"}
_DOUBLED = {"moveFrom", "Fallback"}
"""Where moved text was, and a text box's copy for old programs."""
_NOT_TEXT = {"del", "pPr", "rPr", "rt", *_DOUBLED}
_NOT_TEXT |= {
    "note",
    "annotation",
    "tracked-changes",
    "table-of-content",
    "ruby-text",
    "title",
    "desc",
    "binary-data",
}
_PARAGRAPHS = {"p", "h"}
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "line-break": "\n", "noBreakHyphen": "\u2011", "s": " "}
_SYMBOLS = {"F04A": "☺", "F04B": "😐", "F04C": "☹", "F0E0": "→", "F0DF": "←", "F0E8": "⇒"}
"""What AutoCorrect makes of ":)" and "-->", in Wingdings."""
_MOST_SPACES = 1_000


def is_document(file: InputFile) -> bool:
    if file.suffix == ".txt" or _laid_out_kind(file):
        return True
    return (
        (file.given or file.suffix in _PLAIN_SUFFIXES) and file.encoding is not None and not markup_kind(file)
    )


def document_texts(file: InputFile) -> tuple[list[str], Artefact]:
    """The whole text, or its lines where each is a message; and the marks that were undone on the way."""
    whole, artefacts = _whole_text(file)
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
        return [whole], artefacts
    text = without_gutenberg(whole)  # Before the lines are parted, after which none would show it.
    artefacts = Artefact(0) if text == whole else Artefact.GUTENBERG
    if by_line is False or not (by_line or (file.given and file.request.questioned and not artefacts)):
        return [text], artefacts
    file.request.expect(file.name, text.count("\n"))
    lines = text.rstrip().split("\n")
    return [text] if by_line is None and _is_prose(lines) else lines, artefacts


def _is_plain(file: InputFile) -> bool:
    return not (_laid_out_kind(file) or file.suffix in _MARKDOWN)


def _laid_out_kind(file: InputFile) -> str:
    """ "pdf", "docx", "odt" or "rtf", by the content or else by the name; or nothing."""
    start = file.magic.lstrip()
    found = (
        "pdf" if start.startswith(b"%PDF-") else "rtf" if start.startswith(b"{\\rtf") else office_kind(file)
    )
    return next((kind for kind in (found, file.suffix[1:]) if kind in _LAID_OUT), "")


def _whole_text(file: InputFile) -> tuple[str, Artefact]:
    kind = _laid_out_kind(file)
    if kind in {"docx", "odt"}:
        return office_text(file.data, kind)
    if kind:
        return {"pdf": _pdf_text, "rtf": _rtf_text}[kind](file), Artefact(0)
    if file.suffix in _MARKDOWN:  # Front matter names the author.
        return re.sub(r"\A---\n(?:[\w -].*\n)+?---\n", "", file.text()), Artefact(0)
    return file.text(), Artefact(0)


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


def office_text(data: bytes, kind: str) -> tuple[str, Artefact]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        root = fromstring(archive.read(_BODIES[kind]))
    laid_out = any(_name(element.tag) in {*_DOUBLED, "numPr", "sym"} for element in root.iter())
    paragraphs = (_text(paragraph, kind) for paragraph in _paragraphs(root))
    return "\n\n".join(filter(str.strip, paragraphs)), Artefact.WORD_LAYOUT if laid_out else Artefact(0)


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _paragraphs(parent: Element) -> Iterator[Element]:
    """A text box's paragraphs follow the one that holds it."""
    for element in parent:
        if _name(element.tag) in _PARAGRAPHS:
            yield element
        if _name(element.tag) not in _NOT_TEXT:
            yield from _paragraphs(element)


def _text(element: Element, kind: str) -> str:
    """Word has text only in its elements "t". OpenDocument has it between any."""
    name, attributes = _name(element.tag), {_name(key): value for key, value in element.items()}
    if name == "sym":
        return _SYMBOLS.get(attributes.get("char", "").upper(), "")
    if name in _SIGNS:
        return _SIGNS[name] * min(int(attributes.get("c", 1)), _MOST_SPACES)
    parts = [element.text if kind == "odt" or name == "t" else ""]
    for child in element:
        is_text = _name(child.tag) not in _NOT_TEXT | _PARAGRAPHS
        parts += [_text(child, kind) if is_text else "", child.tail if kind == "odt" else ""]
    return "".join(filter(None, parts))
