"""The artefacts that tools leave on the texts that they collect: how each is found, and how it is undone.

The patterns are in RE2's dialect. `normalisation` decides where they apply.
"""

import codecs
import enum
import html
import re
import unicodedata
import warnings

from authorship.text.markup import html_text


class Artefact(enum.IntFlag):
    BYTE_LITERAL = enum.auto()
    ESCAPE_CODES = enum.auto()
    MOJIBAKE = enum.auto()
    HTML_TAGS = enum.auto()
    HTML_ENTITIES = enum.auto()
    INVISIBLE = enum.auto()
    LIGATURES = enum.auto()
    WORD_LAYOUT = enum.auto()
    GUTENBERG = enum.auto()
    SPLIT_MENTION = enum.auto()
    LOOSE_ACCENTS = enum.auto()
    QUOTATION = enum.auto()
    BOILERPLATE = enum.auto()
    PLACEHOLDER = enum.auto()
    SPACING = enum.auto()


LABELS = {
    Artefact.BYTE_LITERAL: "Python byte literals (b'…')",
    Artefact.ESCAPE_CODES: "escape codes in place of characters",
    Artefact.MOJIBAKE: "letters garbled by a wrong encoding",
    Artefact.HTML_TAGS: "HTML tags",
    Artefact.HTML_ENTITIES: "HTML entities (&amp;)",
    Artefact.INVISIBLE: "invisible characters (U+FEFF and others)",
    Artefact.LIGATURES: "ligatures (ﬁ)",
    Artefact.WORD_LAYOUT: "Word's bullets, symbols and doubled text",
    Artefact.GUTENBERG: "Project Gutenberg's header and licence",
    Artefact.SPLIT_MENTION: "mentions that were not one word",
    Artefact.LOOSE_ACCENTS: "accents saved apart from their letters",
    Artefact.QUOTATION: "other people's words cut out",
    Artefact.BOILERPLATE: "signatures, banners and footers cut out",
    Artefact.PLACEHOLDER: "a program's notes on attachments and edits cut out",
    Artefact.SPACING: "line ends, and spaces at either end",
}

LITERAL = r"""^\s*(?:[bu]'(?:[^'\\]|\\.)*'|[bu]"(?:[^"\\]|\\.)*")\s*$"""
NO_LITERAL = r"^\s*u'(?:ll|re|ve|d|r)\b|^\s*b'(?:day|cause|cos|coz|fast|ham|room)\b|[^\x00-\x7f]"
"""What only looks like one. Python would have escaped anything beyond ASCII."""
TYPED_CODE = r"(?:\b[A-Za-z]:|\\\\[\w.-]+|%\w+%|(?:^|\s)\.\.?)\\[^\s\\]"
"""A Windows path, whose folders may begin with "u" and four of the letters a to f."""
TYPED_TAG = r"^[^<]*\b(?:a|an|the|use|uses|using|used|with|for|of|or|and|add|put|type) <\w+> [a-z][^<]*$"
"""One tag that is a word of the sentence."""
# Python's, R's and Excel's ways to write a character.
ESCAPE_CODE = (
    r"\\x[c-fC-F][0-9a-fA-F](?:\\x[89abAB][0-9a-fA-F])+|(?:\\u[0-9a-fA-F]{4})+|\\U000[0-9a-fA-F]{5}"
    r"|(?:<U\+(?:000[0-9A-F])?[0-9A-F]{4}>)+|_x000[9AD]_"
)
_FOLLOWING = r"[\x{80}-\x{bf}ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]"
MOJIBAKE = (
    rf"[Â-ß]{_FOLLOWING}|[à-ôğđ]{_FOLLOWING}{{2}}|Ã |[\x80-\x9f]|[âβв][€Ђ]|đź|рџ|[ĂĹÄĐŃ][^\x00-\x7f]"
    r"|(?:[РСΞΟ][^\x00-\x7f]){2}|‚[Äúùô]|[√¬–—][^\x00-\x7f]|\x{f8ff}ü|ΓÇ|≡ƒ|[├┬╨╤][^\x00-\x7f]"
)
"""UTF-8 read in a Windows, Mac or DOS code page. It only picks the texts that ftfy is asked about."""
SURE_MOJIBAKE = (
    rf"Ã{_FOLLOWING}[a-z]|(?:^|\PL)[â-çð]{_FOLLOWING}{{2}}"
    r"|[\x80-\x9f]|â€|ðŸ|ï¸|‚Ä|\x{f8ff}ü|[a-z]Ã|[a-z]√[^\x00-\x7f]|(?:[–—][^\x00-\x7f–—]){3}"
)
LAYOUT_TAG = (
    r"""(?i:<br ?/?>|<p>|<(?:block)?quote[ >]|<a (?:[a-z-]+=\S+ )*href=["'][^<>]*>"""
    r"|<(?:p|div|span) class=[^<>]*>|</(?:p|div|li)>"
    r"|^<(?:b|i|em|strong|span|font)\b[^<>]*>.*</[a-z]+>(?:&nbsp;)?$)"
)
"""What shows that a file's texts are HTML. People type "<i>" for emphasis, but hardly these."""
TAG = rf"{LAYOUT_TAG}|(?i:</(?:a|b|i|u|s|em|strong|span|font|code|blockquote)>)"
AMPERSAND = "&amp;"
OTHER_ENTITY = (
    r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[lg]t|quot|apos|nbsp|hellip|[lr][sd]quo|[mn]dash|pound|euro"
    r"|[a-zA-Z](?:acute|grave|uml|tilde|circ|cedil|zlig));"
)
ENTITY = r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[a-zA-Z]{2,8}\d{0,2});"
INVISIBLE = "[\ufeff\0]|\x1b\\[[0-9;]*m"
FIXED_SPACES = r"^[^ ]*\x{a0}[^ ]*\x{a0}[^ ]*$"
"""Every space is a no-break one, as in text copied from some web pages."""
LIGATURE = "[ﬀ-ﬆ]"
BULLET = "(?m:^[•·▪\uf0b7\uf0a7\uf0d8\uf0fc]\t)"
GUTENBERG = r"(?i:\*\*\* ?(?:START|END) OF TH(?:E|IS) PROJECT GUTENBERG|\*END\* ?THE SMALL PRINT)"
FORUM_QUOTATION = r"(?i:\[/quote[\]:])"
ISOLATED_NAME = r"@\x{2068}"

_ANY_TAG = (
    r"/?(?:a|b|i|u|s|p|br|hr|em|strong|span|div|font|img|ul|ol|li|code|pre|blockquote|h[1-6]|sup|sub|del"
    r"|strike|wbr|small|center|quote|legacyquote|aside|table|tbody|tr|td|th)(?:\s*/?>|\s+[\w-]+=)"
)
_PILE = r"([^\w\s\x00-\u02ff]{31,})"
_OPENING = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,400}\*\*\*|\*END\* ?THE SMALL PRINT.*",
    re.IGNORECASE,
)
_CREDITS = re.compile(
    r"\A\s*(?:(?:This )?e-?(?:text|book) (?:was )?)?"
    r"(?:produced|prepared|transcribed) (?:by|from)(?:.+\n){1,8}",
    re.IGNORECASE,
)
_CLOSING = re.compile(r"^(?:\*\*\* ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.IGNORECASE | re.MULTILINE)


def from_literal(text: str) -> str:
    r"""
    >>> from_literal(r"b'It\xe2\x80\x99s here'")
    'It’s here'
    """
    literal = text.strip()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # About a backslash that escapes nothing.
        try:
            inside = codecs.decode(literal[2:-1].encode(), "unicode_escape")
            return inside.encode("latin-1").decode(errors="replace") if literal[0] == "b" else paired(inside)
        except UnicodeError:
            return text


def from_escape_codes(text: str) -> str:
    r"""
    >>> from_escape_codes(r"It\xe2\x80\x99s caf\u00e9 <U+0001F327>")
    'It’s café 🌧'
    """

    def character(match: re.Match[str]) -> str:
        numbers = [int(digits, 16) for digits in re.findall("[0-9a-fA-F]{2,8}", match[0])]
        if match[0].startswith("\\x"):
            return bytes(numbers).decode(errors="replace")
        return paired("".join(map(chr, numbers)))

    return re.sub(ESCAPE_CODE, character, text)


def paired(text: str) -> str:
    """An emoji may have been written as its two UTF-16 halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def from_mojibake(text: str, encoding: str, *, damaged: bool = False) -> str:
    """The text as it was written, if it is UTF-8 read in `encoding`, perhaps with `damaged` bytes."""
    try:
        return text.encode(encoding).decode(errors="replace" if damaged else "strict")
    except UnicodeError:
        return text


def from_tags(text: str) -> str:
    """Tags go. Entities stay for the step that undoes them, and so does a typed "<sigh>"."""
    kept = re.sub(f"(?i)<(?!{_ANY_TAG})", "&lt;", text.replace("&", "&amp;"))
    return html_text(re.sub(r"(?<![>\n])\n+", lambda ends: "<br>" * len(ends[0]), kept))


def from_entities(text: str) -> str:
    """Once, and only with their semicolon: `html.unescape` alone would garble "?a=1&copy=2"."""

    def character(match: re.Match[str]) -> str:
        plain = html.unescape(match[0])
        return plain if len(plain) == 1 else match[0]

    return re.sub(ENTITY, character, text)


def without_forum_quotations(text: str) -> str:
    """BBCode's quotations, which may lie inside each other.

    >>> without_forum_quotations('[quote="bo"][quote]Tea?[/quote]Yes[/quote]Me too')
    'Me too'
    """
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for tag in re.finditer(r"(?i)\[(/?)quote(?:[=: ][^\[\]\n]{0,300})?\]", text):
        if not tag[1]:
            opened.append(tag.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, tag.end()))
    bounds = [0, *(bound for span in spans for bound in span), len(text)]
    parts = [text[start:end].strip() for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    return "\n".join(filter(None, parts)) if spans else text


def composed(text: str) -> str:
    """NFC. Sorting a pile of accents takes quadratic time, and no language has one, so piles stay."""
    parts = re.split(_PILE, text)
    parts[::2] = [unicodedata.normalize("NFC", part) for part in parts[::2]]
    return "".join(parts)


def without_gutenberg(text: str) -> str:
    """A book without the header, the transcribers' credits and the licence."""
    if opening := _OPENING.search(text):
        text = _CREDITS.sub("", text[opening.end() :])
    return _CLOSING.split(text, maxsplit=1)[0]
