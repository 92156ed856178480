"""The visible text of Rich Text Format, with tracked changes accepted and no headers, notes or comments."""

import codecs
import re
from dataclasses import dataclass, field, replace

from authorship.text.artefacts import paired

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<byte>[0-9a-fA-F]{2})|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<plain>[^\\{}\r\n]+)",
    re.DOTALL,
)
_NOT_TEXT = re.compile(
    r"(?:font|color|file|rev)tbl|stylesheet|info|(?:header|footer)[lrf]?|footnote|annotation|pict|objdata|fldinst"
    r"|listtext|pntext|nonshppict|shprslt|sp|xe|tc|listtable|listoverridetable|nonesttables|NeXTGraphic"
)
_HOLDS_TEXT = {"shpinst", "do", "ud"}
"""Optional groups that hold a text box, or the Unicode form of a text."""
_UNSEEN = {"deleted", "v", "mvf"}
_SIGNS = {
    "par": "\n", "line": "\n", "sect": "\n", "page": "\n", "cell": "\n", "nestcell": "\n", "tab": "\t",
    "\n": "\n", "\r": "\n", "~": "\xa0", "_": "\u2011", "emdash": "—", "endash": "–", "bullet": "•",
    "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ",
    "zwj": "\u200d", "zwnj": "\u200c", "shptxt": "\n", "dptxbxtext": "\n",
}  # fmt: skip
_CODE_PAGES = {
    77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255,
    178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
}  # fmt: skip
"""By a font's character set. Any other, such as 1 for "default", has the document's code page."""


@dataclass(frozen=True)
class _Group:
    """What holds until the closing brace."""

    skipped: bool = False
    unseen: frozenset[str] = frozenset()
    font: int | None = None
    fallback_length: int = 1
    """How many characters follow a Unicode one, for programs that lack it."""


@dataclass
class _Document:
    groups: list[_Group] = field(default_factory=lambda: [_Group()])
    code_page: int = 1252
    default_font: int = 0
    fonts: dict[int | None, int] = field(default_factory=dict)
    parts: list[str] = field(default_factory=list)
    undecoded: bytearray = field(default_factory=bytearray)
    """One character's bytes may come as several tokens."""
    to_skip: int = 0

    @property
    def is_visible(self) -> bool:
        return not (self.groups[-1].skipped or self.groups[-1].unseen)

    def add_bytes(self, data: bytes) -> None:
        if self.is_visible:
            self.undecoded += data[self.to_skip :]
        self.to_skip = max(self.to_skip - len(data), 0)

    def decode(self) -> None:
        if self.undecoded:
            font = self.groups[-1].font
            page = self.fonts.get(self.default_font if font is None else font, self.code_page)
            self.parts.append(self.undecoded.decode(_codec(page), "replace"))
            self.undecoded.clear()

    def obey(self, word: str, number: int | None, *, optional: bool) -> None:
        group = self.groups[-1]
        if _NOT_TEXT.fullmatch(word) or (optional and word not in _HOLDS_TEXT):
            group = replace(group, skipped=True)
        elif word in _UNSEEN:
            group = replace(group, unseen=group.unseen - {word} if number == 0 else group.unseen | {word})
        elif word == "plain":
            group = replace(group, unseen=frozenset(), font=None)
        elif number is None:
            self.parts.append(_SIGNS.get(word, "") if self.is_visible else "")
        elif word == "u":
            self.parts.append(chr(number % 0x10000) if self.is_visible else "")
            self.to_skip = group.fallback_length
        elif word == "uc":
            group = replace(group, fallback_length=max(number, 0))
        elif word == "f":
            group = replace(group, font=number)
        elif word == "deff":
            self.default_font = number
        elif word == "ansicpg":
            self.code_page = number
        elif word == "cpg" or (word == "fcharset" and number in _CODE_PAGES):
            self.fonts[group.font] = number if word == "cpg" else _CODE_PAGES[number]
        self.groups[-1] = group


def rtf_text(data: bytes) -> str:
    r"""
    >>> rtf_text(rb"{\rtf1 I will {\deleted never }pay the caf\'e9.}")
    'I will pay the café.'
    """
    document, position, optional = _Document(), 0, False
    while token := _TOKEN.search(data, position):
        position, symbol = token.end(), token["symbol"] or b""
        if token["plain"] or token["byte"] or symbol in (b"\\", b"{", b"}"):
            document.add_bytes(token["plain"] or symbol or bytes.fromhex(token["byte"].decode()))
            continue
        document.decode()
        document.to_skip = 0
        if token["brace"] == b"{":
            document.groups.append(document.groups[-1])
        elif token["brace"] and len(document.groups) > 1:
            document.groups.pop()
        elif token["word"] == b"bin":
            position += max(int(token["number"] or 0), 0)
        elif not token["brace"]:
            number = int(token["number"]) if token["number"] else None
            document.obey((token["word"] or symbol).decode("latin-1"), number, optional=optional)
        optional = symbol == b"*"
    return paired("".join(document.parts))  # The format spells an emoji as its two UTF-16 halves.


def _codec(code_page: int) -> str:
    try:
        return codecs.lookup({10000: "mac_roman", 65001: "utf-8"}.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return "cp1252"
