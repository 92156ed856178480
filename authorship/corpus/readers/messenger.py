"""Facebook Messenger's and Instagram's conversations, as Meta's download gives them in JSON."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect_files, rows_of_each
from authorship.corpus.readers.json_values import Record, dig, objects, sample
from authorship.text.artefacts import Artefact, composed, from_mojibake

_EVENT_TYPES = {"call", "subscribe", "unsubscribe", "payment", "plan", "placeholder"}
_GONE = {"Facebook user", "Facebook User", "Instagram user", "Instagram User"}
"""Everyone whose account has been deleted."""
_ATTACHED = {"share", "photos", "videos", "audio_files", "files", "gifs", "sticker"}
_EDITED = " (edited)"
_MOST_EDIT_MS = 15 * 60_000
_PART = re.compile(r"message_\d+\.json")
_ATTACHMENTS = ("files", "photos", "videos", "audio", "gifs", "media")
# Newer downloads have no type, so Meta's English wording is all that marks an event.
_EVENT = (
    r"(sent (an attachment|a (link|photo|video|sticker|GIF|voice message|live location|location))"
    r"|shared a (story|post|reel)|unsent a message|pinned a message|(left|created|joined) the (group|call)"
    r"|(added|removed) .{1,80} (to|from) the group|named the group .{1,100}|created a poll.{0,200}"
    r"|(voted for|removed (their|your) vote for|changed (their|your) vote to) .{1,200} in the poll.{0,100}"
    r"|changed the (group photo|(chat )?theme.{0,40})|set (the|your|his|her"
    r"|their) (own )?(nickname|emoji|quick).+"
    r"|(started|joined|missed) (an?|the|your) (audio |video )?(call|chat)( from .{1,60})?|waved at .{1,60})\."
    r"|reacted .{1,12} to your message|liked a message"
)
_NOTICE = re.compile(
    r"Reacted .{1,12} to your message|Liked a message|The (video )?(call|chat) ended\."
    r"|(Audio call|Video chat) ended"
    r"|You are now connected on Messenger\.?|Say hi to your new Facebook friend, .{1,60}"
)
_DONE_BY = re.compile(rf"(.{{1,80}}?) (?:{_EVENT})")


def _sender(message: Record) -> str:
    return _written(message.get("sender_name") or message.get("senderName"))


def _written(value: object) -> str:
    """Meta writes each byte of a letter as a character of its own."""
    return from_mojibake(composed(str(value or "")), "latin-1")


def _threads(file: InputFile) -> list[Record]:
    return [
        value
        for value in sample(file)
        if any(
            _sender(one) and {"timestamp_ms", "timestamp"} & one.keys()
            for one in objects(value.get("messages"))[:5]
        )
        and ("participants" in value or "timestamp_ms" in objects(value["messages"])[0])
    ]


def _reason(message: Record, sender: str, text: str) -> str:
    if message.get("is_unsent") or message.get("isUnsent"):
        return reasons.DELETED
    event = _DONE_BY.fullmatch(text[:400])
    by_sender = event and (
        event[1] == "You" or event[1].casefold() in sender.casefold().split() or event[1] == sender
    )
    if str(message.get("type")).lower() in _EVENT_TYPES or "call_duration" in message or "users" in message:
        return reasons.SYSTEM
    # In any language, Meta's line on a share or an attachment opens with the sender's name.
    attached = str(message.get("type")).lower() == "share" or not _ATTACHED.isdisjoint(message)
    first_words = {*text.split()[:1]}
    if attached and first_words & set(sender.split()) and text.endswith((".", "。")) and len(text) < 100:
        return reasons.SYSTEM
    if by_sender or (event and "share" in message) or _NOTICE.fullmatch(text):
        return reasons.SYSTEM
    if text and text == _written(dig(message, "share", "share_text")).strip():
        return reasons.FORWARD
    return reasons.BOT if sender == "Meta AI" else ""


def _rows(file: InputFile) -> Iterator[Row]:
    for thread in _threads(file):
        yield from _without_earlier_versions(list(map(_row, objects(thread["messages"]))))


def _row(message: Record) -> Row:
    saved = str(message.get("content") or message.get("text") or "")
    sender, text = _sender(message), _written(saved)
    time = message.get("timestamp_ms") or message.get("timestamp")
    reason, key = _reason(message, sender, text.strip()), time and f"{sender} {time} {text}"
    return Row("" if sender in _GONE else sender, saved, time, reason, key).cut(text, Artefact.MOJIBAKE)


def _without_earlier_versions(rows: list[Row]) -> list[Row]:
    """Instagram lists each version of an edited message, and marks all but the original."""
    for place in [place for place, row in enumerate(rows) if row.text.endswith(_EDITED)]:
        edited = rows[place] = rows[place].cut(rows[place].text.removesuffix(_EDITED), Artefact.PLACEHOLDER)
        near = range(max(place - 10, 0), min(place + 11, len(rows)))
        likeness = {
            other: SequenceMatcher(None, rows[other].text[:1_000], edited.text[:1_000]).ratio()
            for other in near
            if rows[other].author == edited.author
            and 0 < int(edited.time or 0) - int(rows[other].time or 0) <= _MOST_EDIT_MS
        }
        if likeness and max(likeness.values()) >= 0.6:
            earlier = max(likeness, key=likeness.__getitem__)
            rows[earlier] = rows[earlier]._replace(reason=reasons.SUPERSEDED)
    return rows


def _download(file: InputFile) -> PurePosixPath | None:
    """The top of the whole download, whose other files hold searches, likes and other people's names."""
    parts = file.path.parts[:-1]
    tops = [place for place, part in enumerate(parts) if re.fullmatch(r"your_\w*activity\w*", part)]
    tops += [
        place for place, part in enumerate(parts[:-1]) if (part, parts[place + 1]) == ("messages", "inbox")
    ]
    return PurePosixPath(*parts[: max(tops[0], 1)]) if tops else None


def _owns(file: InputFile, other: InputFile) -> bool:
    top = _download(file)
    if top and other.lies_in(top) and (other.suffix == ".json" or "messages" in other.path.parts):
        return True
    near = other.lies_in(file.path.parent.parent) or other.lies_in(file.path.parent)
    return near and bool(_PART.fullmatch(other.path.name) or other.path.parent.name in _ATTACHMENTS)


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    parts = (
        part for part in files if part is file or (_PART.fullmatch(part.path.name) and _owns(file, part))
    )
    return collect_files(file, "Messenger or Instagram", rows_of_each(parts, _rows))


READER = Reader(lambda file: bool(_threads(file)), _read, _owns)
