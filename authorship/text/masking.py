"""The five tags of Schwartz et al. (section 3): REF, URL, NUM, TIME and DATE.

Each tag is one Unicode noncharacter. A noncharacter in the input is replaced, so no typed text equals a tag.
"""

import re
from functools import cache
from itertools import accumulate

TAGS = {"URL": "\ufdd0", "REF": "\ufdd1", "TIME": "\ufdd2", "DATE": "\ufdd3", "NUM": "\ufdd4"}
START, END = "\ufdd5", "\ufdd6"
"""The marks before and after a text."""

UNSPACED_LETTERS = r"\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u30fc\u3400-\u9fff"
"""Thai, Lao, Burmese, Khmer, Japanese and Chinese, in which no space ends a mention or a link."""
_UNSPACED = f"[{UNSPACED_LETTERS}]"
_LETTER = (
    rf"(?:[^\W{UNSPACED_LETTERS}]|[\u0300-\u036f\u0900-\u0dff])"  # `\w` lacks Indic scripts' vowel signs.
)
# Such a name is known whole only if it is set off, or too short to hold a sentence. Else it counts as three.
_UNSPACED_NAME = (
    rf"{_UNSPACED}(?:{_UNSPACED}{{0,14}}+(?=[\s:：@＠_])|{_UNSPACED}{{0,4}}+(?!{_UNSPACED})"
    rf"|{_UNSPACED}{{2}})"
)
_PART = rf"(?:{_UNSPACED_NAME}|{_LETTER})(?:[A-Za-z0-9_]++|{_LETTER}|(?<=[^_]_){_UNSPACED_NAME})*+"
_NAME = rf"{_PART}(?:(?:[.-]|(?<=[@._-][OoDd])['’](?=\w\w)){_LETTER}++)*+"
# In "thank u/love u", "u" is "you".
_YOU = "".join(rf"(?<!\b(?i:{verb}) )" for verb in ("thank", "love", "luv", "miss", "see", "c"))
_REDDITOR = (
    rf"(?<![\w/])(?:/u/|u/(?![a-z]{{3,20}}+(?![\w-]))|{_YOU}u/(?!(?:your?|him|her|them|[a-z]+ (?:u|ya))\b))"
    r"[\w-]{3,20}+"
)
_MENTION = (
    rf"(?<![A-Za-z0-9_])[@＠]{_NAME}(?:@[\w-]++(?:\.[\w-]++)++|#\d{{4}}\b)?"
    rf"|<@[!&]?[0-9A-Z]{{2,20}}(?:\|[^<>\n]{{1,80}})?>|{_REDDITOR}"
)
# A link goes on in such a script only where a part of its path or a value begins in it.
_REST_OF_LINK = rf"(?:[^\s{UNSPACED_LETTERS}\u3000-\u303f！（），：；？]++|(?<=[/=#]){_UNSPACED}++)"
# Without a path, only an ending that is no common word tells a site from a full stop that lacks its space.
_ENDINGS = (
    "com|org|net|edu|gov|mil|info|biz|io|co|app|dev|xyz|social|tv|fm|ly|gg|eu|uk|ca|au|nz|ie|de|fr|nl|ch|pl|cz"
    "|dk|fi|gr|hu|pt|ro|ru|ua|br|mx|ar|cn|jp|kr|tw|hk|sg|za|example"
)
_WORD_ENDINGS = "de|eu|au|co|za|ar"
"""Words in other languages, as in "Hola.de nada". They end a site only if no other word follows."""
_LABEL = "[A-Za-z0-9À-ɏ][A-Za-z0-9À-ɏ-]{0,62}+"
_SITE = (
    rf"(?<![A-Za-z0-9À-ɏ_@-])(?<![A-Za-z0-9À-ɏ]\.)(?![A-Za-zÀ-ɏ]{{1,63}}+\.(?:{_WORD_ENDINGS}) [^\W\d])"
    rf"(?:{_LABEL}\.){{1,5}}"
    rf"(?:(?:{_ENDINGS}|[a-z]{{2}}|news|blog|site|online|shop|link|page|live|club)(?::\d+)?/{_REST_OF_LINK}*+"
    rf"|(?:{_ENDINGS})(?![A-Za-z0-9À-ɏ_@-])(?:\.[a-z]{{2}}\b)?(?:\?\w+={_REST_OF_LINK}*+)?)"
)
_MAY_NAME_A_SITE = re.compile(rf"\.(?:(?:{_ENDINGS})(?![a-z])|[a-z]{{2,6}}[/:])")
_UNSPACED_LETTER = re.compile(_UNSPACED)
_WITH_SCHEME = re.compile(r"https?://[!-~]+")
_LINK = rf"(?:(?i:https?://)|(?<![^\W{UNSPACED_LETTERS}])(?<!\.)[wW]{{3}}\.(?=\w)){_REST_OF_LINK}++"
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
def _compiled(numbers: bool, sites: bool, unspaced: bool) -> re.Pattern[str]:
    # The look-ahead lets the search skip, at little cost, the characters at which no match can start.
    starts = r"hHwWu/<@＠\r\ufdd0-\ufdd6\ud800-\udfff" + r"\d" * numbers + "A-Za-z0-9À-ɏ" * sites
    links = f"{_LINK}|{_SITE}" if sites else _LINK
    others = _UNFIT + _NUMBERS if numbers else _UNFIT
    no_link = "" if sites else "(?![hHwWu][^tTwW/])"
    pattern = rf"(?=[{starts}]){no_link}(?:(?P<URL>{links})|(?P<REF>{_MENTION})|{others})"
    # Each class of so many letters takes a millisecond to compile, which most corpora are spared.
    return re.compile(pattern if unspaced else pattern.replace(UNSPACED_LETTERS, "好"))


def has_unspaced(text: str) -> bool:
    """Whether a text has a letter of a script without spaces."""
    return not text.isascii() and _UNSPACED_LETTER.search(text) is not None


def _pattern(text: str, numbers: bool) -> re.Pattern[str]:
    """A link without a scheme can start at any word, so it is only looked for where there may be one."""
    rest = _WITH_SCHEME.sub("", text) if "://" in text else text
    return _compiled(numbers, _MAY_NAME_A_SITE.search(rest) is not None, has_unspaced(text))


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
