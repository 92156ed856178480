"""The five tags of Schwartz et al. (section 3): REF, URL, NUM, TIME and DATE.

Each tag is one Unicode noncharacter. A noncharacter in the input is replaced, so no typed text equals a tag.
"""

import re
from functools import cache
from itertools import accumulate

TAGS = {"URL": "\ufdd0", "REF": "\ufdd1", "TIME": "\ufdd2", "DATE": "\ufdd3", "NUM": "\ufdd4"}
START, END = "\ufdd5", "\ufdd6"
"""The marks before and after a text."""

_LETTER = (
    r"[\w\u0300-\u036f\u0900-\u0dff\u0e30-\u0e4e]"  # `\w` lacks the vowel signs of Indic scripts and Thai.
)
_NAME = rf"{_LETTER}++(?:(?:[.-]|(?<=[@._-][OoDd])['’](?=\w\w)){_LETTER}++)*+"
_MENTION = (
    rf"(?<![A-Za-z0-9_])[@＠]{_NAME}(?:@[\w-]++(?:\.[\w-]++)++|#\d{{4}}\b)?"
    r"|<@[!&]?[0-9A-Z]{2,20}(?:\|[^<>\n]{1,80})?>|(?<![\w/])/?u/[\w-]{3,20}+"
)
# Without a path, only an ending that is no common word tells a site from a full stop that lacks its space.
_ENDINGS = (
    "com|org|net|edu|gov|mil|info|biz|io|co|app|dev|xyz|social|tv|fm|ly|gg|eu|uk|ca|au|nz|ie|de|fr|nl|ch|pl|cz"
    "|dk|fi|gr|hu|pt|ro|ru|ua|br|mx|ar|cn|jp|kr|tw|hk|sg|za|example"
)
_LABEL = "[A-Za-z0-9À-ɏ][A-Za-z0-9À-ɏ-]{0,62}+"
_SITE = (
    rf"(?<![A-Za-z0-9À-ɏ_@-])(?<![A-Za-z0-9À-ɏ]\.)(?:{_LABEL}\.){{1,5}}"
    rf"(?:(?:{_ENDINGS}|[a-z]{{2}}|news|blog|site|online|shop|link|page|live|club)(?::\d+)?/\S*"
    rf"|(?:{_ENDINGS})(?![A-Za-z0-9À-ɏ_@-])(?:\.[a-z]{{2}}\b)?(?:\?\w+=\S*)?)"
)
_MAY_NAME_A_SITE = re.compile(rf"\.(?:(?:{_ENDINGS})(?![a-z])|[a-z]{{2,6}}[/:])")
_WITH_SCHEME = re.compile(r"https?://\S+")
_LINK = r"(?:(?i:https?://)|(?<![\w.])[wW]{3}\.(?=\w))\S+"
_UNFIT = r"(?P<unfit>[\ufdd0-\ufdd6\ud800-\udfff])|(?P<line>\r\n?)"
_NUMBERS = (
    r"|(?P<TIME>\b\d{1,2}(?::\d\d){1,2}(?: ?(?i:[ap]m))?\b|\b\d{1,2} ?(?i:[ap]m)\b)"
    r"|(?P<DATE>\b\d{1,4}(?:/\d{1,2}/|-\d{1,2}-)\d{1,4}\b|\b\d{1,2}\.\d{1,2}\.\d{4}\b)"
    r"|(?P<NUM>\b\d++(?:[.,]\d++){0,6}\b)"
)
_REPLACEMENTS: dict[str | None, str] = {"unfit": "\ufffd", "line": "\n"}
_REPLACEMENTS.update(TAGS.items())
_NAMES = str.maketrans({tag: name for name, tag in TAGS.items()} | {START: "⟨start⟩", END: "⟨end⟩"})


@cache
def _compiled(numbers: bool, sites: bool) -> re.Pattern[str]:
    # The look-ahead lets the search skip, at little cost, the characters at which no match can start.
    starts = r"hHwWu/<@＠\r\d\ufdd0-\ufdd6\ud800-\udfff" + "A-Za-zÀ-ɏ" * sites
    links = f"{_LINK}|{_SITE}" if sites else _LINK
    return re.compile(rf"(?=[{starts}])(?:(?P<URL>{links})|(?P<REF>{_MENTION})|{_UNFIT}{_NUMBERS * numbers})")


def _pattern(text: str, numbers: bool) -> re.Pattern[str]:
    """A link without a scheme can start at any word, so it is only looked for where there may be one."""
    rest = _WITH_SCHEME.sub("", text) if "://" in text else text
    return _compiled(numbers, _MAY_NAME_A_SITE.search(rest) is not None)


def mask(text: str, *, numbers: bool = True) -> str:
    """Replace mentions and links, and with `numbers` also numbers, times and dates, by their tags.

    >>> show(mask("@ada see http://example.org at 9:30 on 1/2/2024, room 12"))
    'REF see URL at TIME on DATE, room NUM'
    """
    return _pattern(text, numbers).sub(lambda match: _REPLACEMENTS[match.lastgroup], text)


def original_offsets(text: str, *, numbers: bool = True) -> list[int]:
    """Where in `text` each character of its masked form begins, and where the last one ends.

    >>> original_offsets("a @bob!")
    [0, 1, 2, 6, 7]
    """
    widths: list[int] = []
    done = 0
    for match in _pattern(text, numbers).finditer(text):
        widths += [1] * (match.start() - done) + [match.end() - match.start()]
        done = match.end()
    return list(accumulate(widths + [1] * (len(text) - done), initial=0))


def addresses(text: str, tag: str) -> list[str]:
    """What masking replaces by `tag`, which is URL or REF."""
    return [match[0] for match in _pattern(text, False).finditer(text) if match.lastgroup == tag]


def show(masked: str) -> str:
    """Spell out the tags and marks of a masked text."""
    return masked.translate(_NAMES)
