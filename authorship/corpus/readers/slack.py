"""A Slack workspace's export: users.json, and a file for each channel and day."""

import re
from collections.abc import Iterator, Sequence

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.json_values import Record, dig, messages_in, objects, sample, values
from authorship.text.addresses import as_link, as_mention
from authorship.text.artefacts import Artefact
from authorship.text.markup import unescape, without_chat_quotes

_DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_USERS = {"users.json", "org_users.json"}
_LISTS = re.compile(
    r"(channels|groups|dms|mpims|integration_logs|canvases|lists|file_conversations|huddle_transcripts)\.json"
)
_CANVAS = "canvas_in_the_conversation.json"
"""Lies among a channel's days, and tells of a document that anyone there may edit."""
_WRITTEN = {None, "thread_broadcast", "reply_broadcast", "me_message", "file_share"}
_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")


def _recognises(file: InputFile) -> bool:
    first = (message for value in sample(file) for message in messages_in(value)[:1])
    return file.path.name != _CANVAS and any(one.get("type") == "message" and "ts" in one for one in first)


def _owns(file: InputFile, other: InputFile) -> bool:
    root, name = file.path.parent.parent, other.path.name
    if name in _USERS or _LISTS.fullmatch(name):
        return other.path.parent in (root, file.path.parent)
    in_channel = other.path.parent.parent == root and (_DAY.fullmatch(name) or name == _CANVAS)
    same_export = in_channel and _DAY.fullmatch(file.path.name)
    return bool(same_export) or other.lies_in(root / "__uploads")


def _text(marked: str, names: dict[str, str]) -> str:
    def plain(match: re.Match[str]) -> str:
        target, label = match[1], match[2]
        name = names.get(target[1:]) or label or target[1:]
        if target[0] == "#":
            return f"#{name}"
        if target[0] == "@" or (target[0] == "!" and name.startswith("@")):
            return as_mention(name)
        if label and target.partition("://")[2] == label:  # A link that was typed without its scheme.
            return as_link(label)
        return label or ("@" + target[1:] if target[0] == "!" else target.removeprefix("mailto:"))

    return unescape(_MARKUP.sub(plain, marked))


def _reason(message: Record, bots: set[str]) -> str:
    if message.get("subtype") == "bot_message" or message.get("bot_id") or message.get("user") in bots:
        return reasons.BOT
    if message.get("subtype") in {"tombstone", "message_deleted"}:
        return reasons.DELETED
    # Before 2018 a shared file's text was Slack's own sentence about it.
    announced = message.get("subtype") == "file_share" and "file" in message
    return reasons.SYSTEM if announced or message.get("subtype") not in _WRITTEN else ""


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    own = [other for other in files if other is file or _owns(file, other)]
    listed = [other for other in own if other.path.name in {*_USERS, "channels.json"}]
    entries = [entry for other in listed for entry in objects(list(values(other)))]
    names = {entry.get("id", ""): entry.get("name", "") for entry in entries}
    bots = {"USLACKBOT", *(entry["id"] for entry in entries if entry.get("is_bot"))}

    def rows() -> Iterator[Row]:
        for day in (other for other in own if other is file or _DAY.fullmatch(other.path.name)):
            for message in (one for value in values(day) for one in messages_in(value)):
                user, time = message.get("user") or "", message.get("ts")
                if name := dig(message, "user_profile", "name"):
                    names.setdefault(user, name)
                text = _text(message.get("text") or "", names)
                row = Row(user, text, time, _reason(message, bots), time and f"{user} {time}", day.name)
                yield row.cut(without_chat_quotes(text, ">"), Artefact.QUOTATION)
            day.release()

    return collect(file, "Slack", rows(), names=names)


READER = Reader(_recognises, _read, _owns)
