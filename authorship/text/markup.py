"""Platforms' escaping and HTML, made plain."""

import re
from html.parser import HTMLParser

_VOID = {"br", "hr", "img", "meta", "link", "input", "wbr", "col", "area", "base", "source"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "ul", "ol", "table"}
_LINES = {"div", "li", "tr"}
_UNSEEN = {"head", "style", "script", "title"}
_NOT_OWN = re.compile(r"gmail_(quote|signature)|yahoo_quoted|moz-(cite|signature|forward)|quote-inline")
_REST_IS_QUOTED = re.compile("divRplyFwdMsg|appendonsend|OLK_SRC_BODY")


def unescape(text: str) -> str:
    """Undo, once, the three escapes of Twitter, Reddit and Slack. `html.unescape` would garble links."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def html_text(html: str, *, quote_mark: str = "") -> str:
    """The writer's own visible text. Each quotation is replaced by `quote_mark` on a line of its own.

    >>> html_text("<blockquote>Tea?</blockquote><p>Yes &amp; <b>cake</b></p><p>too</p>")
    'Yes & cake\\n\\ntoo'
    """
    parser = _VisibleText(quote_mark)
    parser.feed(html)
    parser.close()
    lines = (line.strip(" ") for line in "".join(parser.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


class _VisibleText(HTMLParser):
    def __init__(self, quote_mark: str) -> None:
        super().__init__()
        self.parts = ["\n"]
        self._quote_mark = quote_mark
        self._skipped_tag = ""
        self._skipped_depth = 0
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped_depth:
            self._skipped_depth += tag == self._skipped_tag
            return
        labels = " ".join(value or "" for name, value in attrs if name in {"class", "id"})
        if _REST_IS_QUOTED.search(labels):
            self._skipped_tag, self._skipped_depth = "", 1
        elif tag not in _VOID and (tag in _UNSEEN or tag == "blockquote" or _NOT_OWN.search(labels)):
            self._skipped_tag, self._skipped_depth = tag, 1
            if tag == "blockquote":
                self.parts.append(f"\n{self._quote_mark}\n")
        elif tag == "br":
            self.parts.append("\n")
        else:
            self._preformatted |= tag == "pre"
            self._break(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= tag == self._skipped_tag
        else:
            self._preformatted &= tag != "pre"
            self._break(tag)

    def handle_data(self, data: str) -> None:
        if not self._skipped_depth:
            self.parts.append(data if self._preformatted else re.sub(r"\n[ \t\n]*", " ", data))

    def _break(self, tag: str) -> None:
        if tag in _PARAGRAPHS:
            self.parts.append("\n\n")
        elif tag in _LINES and not "".join(self.parts[-2:]).rstrip(" ").endswith("\n"):
            self.parts.append("\n")


def without_chat_quotes(text: str, mark: str) -> str:
    """Drop the lines that begin with `mark`, and everything from a line that begins with `>>>`."""
    own = re.split(r"(?m)^>>" + re.escape(mark), text, maxsplit=1)[0]
    return "\n".join(line for line in own.split("\n") if not (line.startswith(mark) or line == ">"))
