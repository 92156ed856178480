"""Mentions and links: writing them so that masking takes them whole, and reading whom and what they name."""

import re
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from authorship.text.cells import matches
from authorship.text.masking import TAGS, UNSPACED_LETTERS, addresses, has_unspaced, mask

_SHORTENERS = {"t.co", "bit.ly", "tinyurl.com", "ow.ly", "is.gd", "goo.gl", "buff.ly", "j.mp", "dlvr.it"}
_HOST = re.compile(r"(?:https?://)?(?:[^/@\s]*@)?(?:www\.|m\.(?=[^/]*\.))?([\w-]+(?:\.[\w-]+)*)")
_MENTION_MARKUP = re.compile(r"^(?:<@[!&]?|/?u/|[@＠])|(?:\|.*)?>$")
_NOT_IN_A_NAME = re.compile(r"[^\w\u0300-\u036f\u0900-\u0dff\u0e30-\u0e4e]+")
_GOES_ON = rf"[^\W_{UNSPACED_LETTERS}]"
_CHANGE_OF_SCRIPT = rf"(?<=[^_{UNSPACED_LETTERS}])(?=[{UNSPACED_LETTERS}])"
_ISOLATED = re.compile("@\u2068([^\u2069\n]{1,80})\u2069")
_OPENING_NAME = re.compile(r"\A([^\s:,@]{2,40})(?=([:,])\s)")
_TWO_WORDS = re.compile(r"(?<!\w)@([^\W\d_]{2,30})\b(?: ([^\W\d_]{2,30})\b)?")
_SAMPLE = 30_000
_MOST_SOUGHT = 2_000
"""RE2 picks out the texts with one of so many words at once."""
_USUAL_SHARE = 0.05


def as_mention(name: str) -> str:
    """A mention of `name` that is masked whole.

    >>> as_mention("wren.hale"), as_mention("Wren Hale")
    ('@wren.hale', '@Wren_Hale')
    """
    name = name.removeprefix("@")
    if mask(f"@{name}") == TAGS["REF"]:
        return f"@{name}"
    name = _NOT_IN_A_NAME.sub("_", name).strip("_") or "_"
    # In a script without spaces, one underscore marks where a name goes on, and two where a long one ends.
    name = re.sub(_CHANGE_OF_SCRIPT, "_", name) if has_unspaced(name) else name
    return f"@{name}" if mask(f"@{name}") == TAGS["REF"] else f"@{name}__"


def as_link(shown: str) -> str:
    """What a platform marks as a link, with a scheme if masking would not know it without one."""
    return shown if mask(shown) == TAGS["URL"] else f"https://{shown}"


def handle(name: str) -> str:
    """An author's name as `addressees` gives it.

    >>> handle("Wren Hale")
    'wren_hale'
    """
    return as_mention(name)[1:].casefold()


def addressees(texts: Iterable[str]) -> list[tuple[str, ...]]:
    """The people whom each text mentions, in lower case and each once.

    >>> addressees(["@Pim.Oster ask @wren@social.example", "nobody"])
    [('pim.oster', 'wren@social.example'), ()]
    """
    found = (addresses(text, "REF") for text in texts)
    return [tuple(dict.fromkeys(_MENTION_MARKUP.sub("", one).casefold() for one in own)) for own in found]


def linked_sites(texts: Iterable[str]) -> list[tuple[str, ...]]:
    """The sites that each text links to, each once. A link shortener says nothing and is left out.

    >>> linked_sites(["see https://www.Example.org/a, example.net/b and https://t.co/c"])
    [('example.org', 'example.net')]
    """

    def sites(text: str) -> tuple[str, ...]:
        hosts = (_HOST.match(link.lower()) for link in addresses(text, "URL"))
        return tuple(dict.fromkeys(host[1] for host in hosts if host and host[1] not in _SHORTENERS))

    return list(map(sites, texts))


def join_isolated(text: str) -> str:
    """WhatsApp sets a mentioned name between two invisible marks."""
    return _ISOLATED.sub(lambda match: as_mention(match[1]), text)


def with_whole_mentions(texts: pd.Series, authors: Iterable[str]) -> pd.Series:
    """Respell the mentions that masking would miss or end too soon, knowing who wrote these texts."""
    names = list(authors)
    return mark_opening_names(join_names(texts, [*names, *_recurring_names(texts)]), names)


def _recurring_names(texts: pd.Series) -> list[str]:
    """The "Wren Hale" of "@Wren Hale", if "Hale" follows nearly every "@Wren" and is rare elsewhere."""
    # One mention cannot show that, and is spared the time that RE2 takes to compile the pattern.
    if sum(text.count("@") for text in texts.head(2)) + len(texts[2:]) < 2:
        return []
    if not matches(texts, r"@\p{Lu}\pL+ \p{Lu}\p{Ll}").any():
        return []
    sample = "\n".join(texts.iloc[:: len(texts) // _SAMPLE + 1].str.slice(0, 1_000))
    pairs = Counter(pair for pair in _TWO_WORDS.findall(sample) if pair[0].istitle())
    firsts = Counter(first for first, _ in pairs.elements())
    found = {
        pair: n for pair, n in pairs.items() if n > 1 and pair[1].istitle() and n > 0.8 * firsts[pair[0]]
    }
    words = Counter(re.findall(r"\w+", sample.lower()) if found else [])
    lasts: Counter[str] = Counter()
    for (_, last), count in found.items():
        lasts[last] += count
    return [f"{first} {last}" for first, last in found if lasts[last] > 0.8 * words[last.lower()]]


def join_names(texts: pd.Series, names: Iterable[str]) -> pd.Series:
    """One word for each mention of these names. The account wren_hale may be shown as "Wren Hale"."""
    plain = [name.removeprefix("@").lower() for name in names if not name.isalnum() or has_unspaced(name)]
    spellings = {one for name in plain for one in (name, re.sub(r"(?<=\w)[._](?=\w)", " ", name))}
    loose = {name for name in spellings if as_mention(name)[1:] != name}
    if not loose:
        return texts
    longest = max(map(len, loose))

    def whole(match: re.Match[str]) -> str:
        rest = match[1]
        ends = (
            end
            for end in range(min(len(rest), longest), 0, -1)
            if not re.match(_GOES_ON, rest[end : end + 1])
        )
        end = next((end for end in ends if rest[:end].lower() in loose), 0)
        return as_mention(rest[:end]) + rest[end:] if end else match[0]

    pattern = re.compile(rf"(?<![A-Za-z0-9_])@([^@\n]{{1,{longest + 1}}})")
    first_words = {re.split(r"\W", name, maxsplit=1)[0] for name in loose}
    sought = f"@(?i:{'|'.join(first_words)})(?:[^A-Za-z0-9_]|$)" if len(first_words) <= _MOST_SOUGHT else "@"
    found = matches(texts, sought)
    return texts.mask(found, texts[found].map(lambda text: pattern.sub(whole, text)))


def mark_opening_names(texts: pd.Series, names: Iterable[str], *, chat_room: bool = False) -> pd.Series:
    """Write IRC's "nick: ..." as a mention. "nick, ..." counts only in a chat room, or where many texts
    open with the colon: elsewhere it is a person's way of speaking.
    """
    if not (found := matches(texts, r"^[^\s:,@]+[:,]\s")).any():
        return texts
    opening = texts[found].str.extract(_OPENING_NAME).dropna()
    known = {name.casefold() for name in names if not name.isdecimal()}
    opening = opening[[name.casefold() in known for name in opening[0]]] if len(opening) else opening
    if not (chat_room or (opening[1] == ":").sum() >= max(3, _USUAL_SHARE * len(texts))):
        opening = opening[opening[1] == ":"]
    if opening.empty:
        return texts
    marked = texts[opening.index].map(lambda text: _OPENING_NAME.sub(lambda one: as_mention(one[1]), text))
    return texts.mask(texts.index.isin(opening.index), marked)
