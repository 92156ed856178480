"""Reactions that arrive as text: someone else's message in quotation marks, in a frame of a few words."""

import re
from itertools import repeat
from typing import NamedTuple

import pandas as pd

from authorship.text.cells import matches

_FRAMED = re.compile(r'([^"“„«「\n]{0,50})(["“„«「])\s?(.+?)\s?["”“»」]([^"”“»\n]{0,40})', re.DOTALL)
_FRAME_WORDS = 5
_OPENING, _SHORT_OPENING = 30, 19
"""A phone shortens a long message, so only its opening is compared."""
# The message that a reaction repeats may be missing from the file. Then only the frame's wording is left.
_KNOWN_FRAME = re.compile(
    r"(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Removed an? [\w ]{1,20} from"
    r"|(?:Reacted |Removed )?[^\w\s.,!?]{1,8} (?:to|from)) \||Reacted to \| with|Replying to \|"
)


class _Framed(NamedTuple):
    place: int
    sender: str
    frame: str
    quoted: str
    typeset: bool
    """Whether the quotation marks are those of a program, and not a keyboard's."""
    shortened: bool


def reactions(rows: pd.DataFrame, *, is_chat: bool) -> list[int]:
    """One reaction shows others: those with the same frame, and those to the same message."""
    found = rows[matches(rows["text"], '["“„«「]')]
    framed = list(filter(None, map(_framed, found.index, found["author"], found["text"])))
    if not framed:
        return []
    writers = _writers(rows, framed)

    def is_sure(one: _Framed) -> bool:
        if is_chat and (_KNOWN_FRAME.fullmatch(one.frame) or (one.shortened and one.quoted in writers)):
            return True
        by_others = writers.get(one.quoted, set()) - {one.sender}
        # Anyone may have written "no" before someone types: I said "no".
        return bool(by_others) and (len(one.quoted) >= 15 or (is_chat and one.typeset and " " in one.quoted))

    sure = list(filter(is_sure, framed))
    if not is_chat:
        return [one.place for one in sure if one.typeset and one.frame != "|"]
    frames, messages = {one.frame for one in sure} - {"|"}, {one.quoted for one in sure} | writers.keys()
    unseen = messages - writers.keys()
    alike = [
        one for one in framed if (one.frame in frames and one.quoted in messages) or one.quoted in unseen
    ]
    return [one.place for one in [*sure, *alike]]


def _writers(rows: pd.DataFrame, framed: list[_Framed]) -> dict[str, set[str]]:
    """Who wrote a message that opens with each of the quotations."""
    writers: dict[str, set[str]] = {}
    for length, shortened in ((_OPENING, False), (_SHORT_OPENING, True)):
        openings = rows["text"].str.slice(0, length)
        repeated = openings.isin({one.quoted for one in framed if one.shortened == shortened})
        for opening, sender in zip(openings[repeated], rows["author"][repeated], strict=True):
            writers.setdefault(opening, set()).add(sender)
    return writers


def without_reply_lines(rows: pd.DataFrame) -> pd.Series:
    """The texts whose first line is a program's: `Replying to "Shall we start with …"`."""
    texts = rows["text"][matches(rows["text"], r'^[^\n]{0,50}["“„«「][^\n]+["”“»」][^\n]{0,40}\n')]
    firsts = (text.partition("\n")[0] for text in texts)
    framed = list(filter(None, map(_framed, texts.index, repeat(""), firsts)))
    writers = _writers(rows, framed) if framed else {}
    frames = {one.frame for one in framed if one.shortened and one.quoted in writers} - {"|"}
    replies = [one.place for one in framed if one.frame in frames or _KNOWN_FRAME.fullmatch(one.frame)]
    return texts.loc[replies].map(lambda text: text.partition("\n")[2].strip())


def _framed(place: int, sender: str, text: str) -> _Framed | None:
    if len(text) > 2_000 or not (parts := _FRAMED.fullmatch(text)):
        return None
    before, sign, quoted, after = parts.groups()
    frame = re.sub("[\u200a\u200b]", "", f"{before}|{after}")
    if len(frame.replace("|", " ").split()) > _FRAME_WORDS:
        return None
    if not _KNOWN_FRAME.fullmatch(frame):
        frame = re.sub(r"(?<=\w) [^\w\s|!-~]+(?= |$)", "", frame)  # The emoji varies.
    quoted = quoted.strip("\u200a\u200b")
    whole = quoted.removesuffix("…").removesuffix("...")
    shortened = whole != quoted and _SHORT_OPENING <= len(whole) < _OPENING
    return _Framed(
        place, sender, frame, whole[: _SHORT_OPENING if shortened else _OPENING], sign != '"', shortened
    )
