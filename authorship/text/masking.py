"""The five tags of Schwartz et al. (section 3): REF, URL, NUM, TIME and DATE.

Each tag is one Unicode noncharacter. A noncharacter in the input is replaced, so no typed text equals a tag.
"""

import re
from itertools import accumulate

TAGS = {"URL": "\ufdd0", "REF": "\ufdd1", "TIME": "\ufdd2", "DATE": "\ufdd3", "NUM": "\ufdd4"}
START, END = "\ufdd5", "\ufdd6"
"""The marks before and after a text."""

_ADDRESSES = (
    r"(?P<URL>(?:(?i:https?://)|(?<![\w.])(?:[wW]{3}\.(?=\w)|pic\.twitter\.com/))\S+)"
    r"|(?P<REF>(?<![A-Za-z0-9_])@\w+(?:@[\w-]+(?:\.[\w-]+)+|\.bsky\.social\b)?)"
    r"|(?P<unfit>[\ufdd0-\ufdd6\ud800-\udfff])|(?P<line>\r\n?)"
)
_NUMBERS = (
    r"|(?P<TIME>\b\d{1,2}(?::\d\d){1,2}(?: ?(?i:[ap]m))?\b|\b\d{1,2} ?(?i:[ap]m)\b)"
    r"|(?P<DATE>\b\d{1,4}(?:/\d{1,2}/|-\d{1,2}-)\d{1,4}\b|\b\d{1,2}\.\d{1,2}\.\d{4}\b)"
    r"|(?P<NUM>\b\d++(?:[.,]\d++){0,6}\b)"
)
# The look-ahead lets the search skip, at little cost, the characters at which no match can start.
_PATTERNS = {
    numbers: re.compile(rf"(?=[hHwWp@\r\d\ufdd0-\ufdd6\ud800-\udfff])(?:{_ADDRESSES}{_NUMBERS * numbers})")
    for numbers in (False, True)
}
_REPLACEMENTS: dict[str | None, str] = {"unfit": "\ufffd", "line": "\n"}
_REPLACEMENTS.update(TAGS.items())
_NAMES = str.maketrans({tag: name for name, tag in TAGS.items()} | {START: "⟨start⟩", END: "⟨end⟩"})


def mask(text: str, *, numbers: bool = True) -> str:
    """Replace mentions and links, and with `numbers` also numbers, times and dates, by their tags.

    >>> show(mask("@ada see http://example.org at 9:30 on 1/2/2024, room 12"))
    'REF see URL at TIME on DATE, room NUM'
    """
    return _PATTERNS[numbers].sub(lambda match: _REPLACEMENTS[match.lastgroup], text)


def original_offsets(text: str, *, numbers: bool = True) -> list[int]:
    """Where in `text` each character of its masked form begins, and where the last one ends.

    >>> original_offsets("a @bob!")
    [0, 1, 2, 6, 7]
    """
    widths: list[int] = []
    done = 0
    for match in _PATTERNS[numbers].finditer(text):
        widths += [1] * (match.start() - done) + [match.end() - match.start()]
        done = match.end()
    return list(accumulate(widths + [1] * (len(text) - done), initial=0))


def show(masked: str) -> str:
    """Spell out the tags and marks of a masked text."""
    return masked.translate(_NAMES)
