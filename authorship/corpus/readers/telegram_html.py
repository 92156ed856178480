"""Telegram Desktop's HTML export: messages.html, messages2.html and so on."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile, explained
from authorship.corpus.readers import telegram
from authorship.corpus.readers.base import Reader, Reading, Row, collect_files
from authorship.text.addresses import as_link, as_mention
from authorship.text.markup import html_text

# A program writes these pages and escapes all text in them, so each part is found by its opening tag.
_MESSAGE = re.compile(r'<div class="message ([^"]*)"(?: id="message(-?\d+)")?')
_TIME = re.compile(r'<div class="pull_right date details" title="([^"]*)"')
_LINK = re.compile(r'<a href="([^"]*)"([^<>]*)>([^<>]*)</a>')
_PAGE = re.compile(r"messages(\d*)\.html")


def _recognises(file: InputFile) -> bool:
    return file.head.lstrip().startswith("<") and bool(_MESSAGE.search(file.head) and _TIME.search(file.head))


def _owns(file: InputFile, other: InputFile) -> bool:
    beside = other.path.parent == file.path.parent and bool(_PAGE.fullmatch(other.path.name))
    return beside or telegram.owns(file, other) or other.lies_in(file.path.parent / "js")


def _part(message: str, name: str) -> str:
    return message.partition(f'<div class="{name}">')[2].partition("</div>")[0]


def _address(link: re.Match[str]) -> str:
    target, attributes, shown = link.groups()
    if "ShowMentionName" in attributes:
        return as_mention(unescape(shown))
    return as_link(shown) if shown == target.partition("://")[2] or shown == target else shown


def _rows(pages: Sequence[InputFile]) -> Iterator[Row]:
    name = ""  # Only the first of a run of messages by one sender names them.
    for page in pages:
        with explained(page.name):
            _, *pieces = _MESSAGE.split(page.text())
        page.release()
        for kinds, id, message in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            if "service" in kinds:
                yield Row(
                    text=html_text(_part(message, "body details")), reason=reasons.SYSTEM, source=page.name
                )
                continue
            own, forwarded, _ = message.partition('<div class="forwarded body">')
            shown, _, bot = html_text(_part(own, "from_name")).partition(" via @")
            name = name if "joined" in kinds and not shown else shown.strip()
            signature = html_text(_part(own, "signature details"))
            author = "" if name == "Deleted Account" else f"{name}/{signature}" if signature else name
            reason = reasons.BOT if bot or "bot_buttons_table" in message else ""
            time = found[1] if (found := _TIME.search(own)) else ""
            text = _LINK.sub(_address, _part(message, "text"))
            key = id and f"{id} {author} {time} {text}"
            yield Row(
                author, text, time, reasons.FORWARD if forwarded else reason, key, page.name
            ).from_html()


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    beside = (other for other in files if other.path.parent == file.path.parent)
    pages = [other for other in beside if other is file or _PAGE.fullmatch(other.path.name)]
    pages.sort(key=lambda page: (len(page.name), page.name))
    note = "This export cannot tell two people of one name apart, nor bots from people; the JSON export can."
    return collect_files(file, "Telegram HTML", _rows(pages), note=note)


READER = Reader(_recognises, _read, _owns)
