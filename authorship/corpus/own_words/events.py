"""Whole messages that a program wrote or passed on in a sender's name."""

import re

import pandas as pd

from authorship.text.addresses import as_mention
from authorship.text.cells import matches

_PLACEHOLDER = (
    r"\[[^\W\d_]{2,20}(?: [^\W\d_]{1,20}){0,2}\]|(?s:<[?\w][^<>]{0,200}>\s{0,9}<\w[^<>]{0,999}=.*</\w+>)"
)
_MOST_NAMES = 2_000
_LONGEST_EVENT = 120
_RELAY = re.compile(
    r"(?:\[[\w -]{1,20}\] ?)?<(?P<angled>[^<>\n]{1,40})> \S"
    r"|(?:\[(?P<square>[^\]\n]{1,40})\]|(?P<bare>\S{1,30}):) \S"
)
_NEARLY_ALL = 0.8
_HANDLE = re.compile(r"(?<!\S)[a-z_][a-z\d._]{2,29}(?!\S)")
_APP_TAG = r'<(attachment|emoji|customemoji|at) id="'


def placeholders(rows: pd.DataFrame) -> list[int]:
    """A word or two in square brackets and nothing else: "[Photo]", "[dead]", "[图片]"; or an XML record."""
    texts = rows["text"][matches(rows["text"], r"^[\[<]")]
    return [place for place, text in zip(texts.index, texts, strict=True) if re.fullmatch(_PLACEHOLDER, text)]


def named_events(rows: pd.DataFrame) -> list[int]:
    """Sentences that open with their sender's name, and that another sender has too: "Ada sent a link."."""
    senders = rows["author"].unique()
    if not 1 < len(senders) <= _MOST_NAMES:
        return []
    words = {word for sender in senders for word in sender.split() if word.isalnum()}
    found = rows[matches(rows["text"], rf"^(?:{'|'.join(words)}) ")] if words else rows.head(0)
    wordings: dict[tuple[str, ...], dict[int, str]] = {}
    for place, sender, text in zip(found.index, found["author"], found["text"], strict=True):
        name = next((one for one in (sender, *sender.split()) if text.startswith(f"{one} ")), None)
        if name and len(text) <= _LONGEST_EVENT and len(text[len(name) :].split()) > 1:
            rest = re.sub(r"\d+", "0", text[len(name) :]).split()
            # After a whole name, the middle or the end may vary: "Ada Quill shared Bo's post."
            loose = [(rest[0], rest[-1]), (rest[0], rest[1])] if name == sender and text.endswith(".") else []
            for wording in [(" ".join(rest),), *loose]:
                wordings.setdefault(wording, {})[place] = sender
    usual = [
        alike for key, alike in wordings.items() if len(set(alike.values())) > 1 and len(alike) > len(key)
    ]
    return [place for alike in usual for place in alike]


def events_by_handle(rows: pd.DataFrame) -> list[int]:
    """Sentences that differ only in a word that is each sender's handle: "wren.h liked a message"."""
    found = rows[rows["text"].str.len() <= _LONGEST_EVENT]
    wordings: dict[tuple[str, str], dict[int, tuple[str, str]]] = {}
    for place, sender, text in zip(found.index, found["author"], found["text"], strict=True):
        for word in _HANDLE.finditer(text) if 3 <= len(text.split()) <= 10 else []:
            wordings.setdefault((text[: word.start()], text[word.end() :]), {})[place] = sender, word[0]

    def is_event(pairs: set[tuple[str, str]]) -> bool:
        one_each = len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values())) > 1
        return one_each and 2 * sum(_may_be_handle(*pair) for pair in pairs) > len(pairs)

    return [place for alike in wordings.values() if is_event(set(alike.values())) for place in alike]


def _may_be_handle(sender: str, word: str) -> bool:
    return bool(re.search(r"[._\d]\w", word)) or any(
        len(part) > 2 and part in word != part for part in sender.lower().split()
    )


def without_app_tags(rows: pd.DataFrame) -> pd.Series:
    """The texts that lose the tags which a program adds to HTML, for an attachment, an emoji or a mention."""

    def plain(tag: re.Match[str]) -> str:
        shown = re.search(r' alt="([^"]*)"', tag[0])
        return as_mention(tag[2]) if tag[1] == "at" else shown[1] if shown else ""

    texts = rows["text"][matches(rows["text"], _APP_TAG)]
    return texts.map(lambda text: re.sub(rf"{_APP_TAG}[^<>]*>([^<>]*)</\1>", plain, text).strip())


def relayed(rows: pd.DataFrame, *, is_chat: bool) -> list[int]:
    """Lines that open with a member's name as IRC shows it, and all those of a bridge to another network.

    A bridge's lines nearly all open with the names of people who are not in the chat.
    """
    found = rows[matches(rows["text"], r"^(?:[<\[]|\S+: )" if is_chat else "^<")]
    if found.empty:
        return []
    members, counts = set(rows["author"].unique()), rows["author"].value_counts()
    pasted: list[int] = []
    strangers: dict[str, list[re.Match[str]]] = {}
    for place, sender, text in zip(found.index, found["author"], found["text"], strict=True):
        if (opening := _RELAY.match(text)) and opening["angled"] in members:
            pasted.append(place)
        if opening and (opening["angled"] or opening[opening.lastgroup or 0].lstrip("@") not in members):
            strangers.setdefault(sender, []).append(opening)
    bridges = [sender for sender, openings in strangers.items() if _is_bridge(openings, counts[sender])]
    return [*pasted, *rows.index[rows["author"].isin(bridges)]]


def _is_bridge(openings: list[re.Match[str]], count: int) -> bool:
    """People open with "[OT]" or "nick:" too, so those forms need more evidence than "<nick>"."""
    names = {opening[opening.lastgroup or 0] for opening in openings}
    if len(openings) < _NEARLY_ALL * count:
        return False
    if all(opening["angled"] for opening in openings):
        return len(openings) > 1
    fewest = 5 if any(opening["bare"] for opening in openings) else 2
    return len(openings) >= fewest and len(names) > 1
