"""The text of an OpenDocument file: its body with tracked changes accepted, and no notes or comments."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from authorship.corpus.input_file import InputFile

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_PARAGRAPHS = {f"{_TEXT}p", f"{_TEXT}h"}
_NOT_TEXT = {"note", "annotation", "tracked-changes", "table-of-content", "ruby-text", "title", "desc"}
_SIGNS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MOST_SPACES = 1_000


def open_document_text(file: InputFile) -> str:
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        root = ElementTree.fromstring(archive.read("content.xml"))
    return "\n\n".join(filter(str.strip, _paragraphs(root)))


def _is_text(element: ElementTree.Element) -> bool:
    return element.tag.rpartition("}")[2] not in _NOT_TEXT


def _paragraphs(parent: ElementTree.Element) -> Iterator[str]:
    """A frame's paragraphs follow the one that holds it."""
    for element in filter(_is_text, parent):
        if element.tag in _PARAGRAPHS:
            yield _text(element)
        yield from _paragraphs(element)


def _text(element: ElementTree.Element) -> str:
    if element.tag in _SIGNS:
        return _SIGNS[element.tag] * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    parts = [element.text or ""]
    for child in element:
        parts += [_text(child) if _is_text(child) and child.tag not in _PARAGRAPHS else "", child.tail or ""]
    return "".join(parts)
