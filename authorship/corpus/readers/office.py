"""A Word or OpenDocument file's body, with tracked changes accepted and no headers, notes or comments."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from authorship.text.marks import Mark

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


def office_text(data: bytes, kind: str) -> tuple[str, Mark]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        root = fromstring(archive.read(_BODIES[kind]))
    laid_out = any(_name(element.tag) in {*_DOUBLED, "numPr", "sym"} for element in root.iter())
    paragraphs = (_text(paragraph, kind) for paragraph in _paragraphs(root))
    return "\n\n".join(filter(str.strip, paragraphs)), Mark.WORD_LAYOUT if laid_out else Mark(0)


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
