"""Telling a file of HTML, XML or RTF from plain text."""

import re

from authorship.corpus.input_file import InputFile

_HTML = {".html", ".htm", ".xhtml"}
_PLAIN = {".txt", ".md", ".csv", ".tsv"}


def markup_kind(file: InputFile) -> str:
    """ "HTML", "XML" or "RTF" if the file is one, and else nothing."""
    start = re.sub(r"\A(?:\s|<!--.*?-->)*+", "", file.head[:2_000], flags=re.DOTALL).lower()
    if start.startswith(("<!doctype html", "<html", "<head", "<body")) or (
        start[:1] == "<" and file.suffix in _HTML
    ):
        return "HTML"
    if start.startswith(("<?xml", "<!doctype")) or (start[:1] == "<" and file.suffix == ".xml"):
        return "XML"
    rooted = re.match(r"<([\w:-]+)(?:\s[^<>]*)?>\s*<[\w:-]+[\s/>]", start) and file.suffix not in _PLAIN
    return "XML" if rooted else "RTF" if start.startswith("{\\rtf") else ""
