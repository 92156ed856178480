"""The text of a Word document: its body with tracked changes accepted, and no headers, notes or comments."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from authorship.text.marks import Mark

_DOUBLED = {"moveFrom", "Fallback"}
"""Where moved text was, and a text box's copy for old programs."""
_NOT_TEXT = {"del", "pPr", "rPr", "rt", *_DOUBLED}
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_SYMBOLS = {"F04A": "☺", "F04B": "😐", "F04C": "☹", "F0E0": "→", "F0DF": "←", "F0E8": "⇒"}
"""What AutoCorrect makes of ":)" and "-->", in Wingdings."""


def word_text(data: bytes) -> tuple[str, Mark]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        root = ElementTree.fromstring(archive.read("word/document.xml"))
    laid_out = any(_name(element.tag) in {*_DOUBLED, "numPr", "sym"} for element in root.iter())
    return "\n\n".join(filter(str.strip, _paragraphs(root))), Mark.WORD_LAYOUT if laid_out else Mark(0)


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _paragraphs(parent: ElementTree.Element) -> Iterator[str]:
    """A text box's paragraphs follow the one that holds it."""
    for element in parent:
        if _name(element.tag) == "p":
            yield _text(element)
        if _name(element.tag) not in _NOT_TEXT:
            yield from _paragraphs(element)


def _text(element: ElementTree.Element) -> str:
    name = _name(element.tag)
    if name == "t":
        return element.text or ""
    if name == "sym":
        code = next((value for key, value in element.items() if _name(key) == "char"), "")
        return _SYMBOLS.get(code.upper(), "")
    inner = (child for child in element if _name(child.tag) not in {"p", *_NOT_TEXT})
    return _SIGNS.get(name) or "".join(map(_text, inner))
