"""Platforms' escaping and HTML, made plain."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import groupby
from operator import itemgetter

_VOID = {"br", "hr", "img", "meta", "link", "input", "wbr", "col", "area", "base", "source"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "ul", "ol", "table", "blockquote"}
_LINES = {"div", "li", "tr"}
_UNSEEN = {"head", "style", "script", "title"}
_NOT_OWN = re.compile(
    r"gmail_(quote|signature)|yahoo_quoted|moz-(cite|signature|forward)|quote-inline|^quote\b"
)
_QUOTATIONS = {"blockquote", "quote"}
_UNCLOSED = re.compile(r"<(?!!--)(?![^<>]*+>)")
_REST_IS_QUOTED = re.compile("divRplyFwdMsg|appendonsend|OLK_SRC_BODY")


def unescape(text: str) -> str:
    """Undo, once, the three escapes of Twitter, Reddit and Slack. `html.unescape` would garble links."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def html_text(html: str, *, with_quotations: bool = False) -> str:
    """The visible text, by default only the writer's own.

    >>> html_text("<blockquote>Tea?</blockquote><p>Yes &amp; <b>cake</b></p><p>too</p>")
    'Yes & cake\\n\\ntoo'
    """
    return _joined(line for line, quoted in _lines(html) if with_quotations or not quoted or not line)


def html_as_plain_mail(html: str) -> str:
    """The visible text, with ">" before each line that is quoted or is a signature."""
    return _joined(f"> {line}" if quoted and line else line for line, quoted in _lines(html))


def _joined(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _lines(html: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is someone else's."""
    parser = _VisibleText()
    # The parser would search the rest of the text for the end of each tag or comment that has none.
    closed, end, rest = html.rpartition("-->")
    html = _UNCLOSED.sub("&lt;", closed + end + rest.replace("<!--", "&lt;!--"))
    parser.feed(html)
    parser.close()
    for quoted, parts in groupby(parser.parts, key=itemgetter(1)):
        for line in "".join(part for part, _ in parts).split("\n"):
            yield line.strip(" "), quoted


@dataclass
class _Element:
    """The outermost element of some kind that the parser is in, if its `depth` is above 0."""

    tag: str = ""
    depth: int = 0

    def open(self, tag: str, of_the_kind: bool) -> None:
        if self.depth:
            self.depth += tag == self.tag
        elif of_the_kind:
            self.tag, self.depth = tag, 1

    def close(self, tag: str) -> None:
        if self.depth and tag == self.tag:
            self.depth -= 1


class _VisibleText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts = [("\n", False)]
        self._unseen, self._quoted = _Element(), _Element()
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        labels = " ".join(value or "" for name, value in attrs if name in {"class", "id"})
        self._unseen.open(tag, tag in _UNSEEN)
        if _REST_IS_QUOTED.search(labels):
            self._quoted = _Element("", 1)
        self._quoted.open(tag, tag in _QUOTATIONS or (tag not in _VOID and bool(_NOT_OWN.search(labels))))
        self._preformatted |= tag == "pre"
        if tag == "br":
            self._add("\n")
        self._break(tag)

    def handle_endtag(self, tag: str) -> None:
        self._preformatted &= tag != "pre"
        self._break(tag)
        self._unseen.close(tag)
        self._quoted.close(tag)

    def handle_data(self, data: str) -> None:
        self._add(data if self._preformatted else re.sub(r"\n[ \t\n]*", " ", data))

    def _add(self, text: str) -> None:
        if not self._unseen.depth:
            self.parts.append((text, self._quoted.depth > 0))

    def _break(self, tag: str) -> None:
        if tag in _PARAGRAPHS:
            self._add("\n\n")
        elif tag in _LINES and not "".join(part for part, _ in self.parts[-2:]).rstrip(" ").endswith("\n"):
            self._add("\n")


def without_chat_quotes(text: str, mark: str) -> str:
    """Drop the lines that begin with `mark`, and everything from a line that begins with `>>>`."""
    own = re.split(r"(?m)^>>" + re.escape(mark), text, maxsplit=1)[0]
    return "\n".join(line for line in own.split("\n") if not (line.startswith(mark) or line == ">"))
