"""Discord channels as DiscordChatExporter saves them, in JSON or CSV, and as the API gives them."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import (
    Reader,
    Reading,
    Row,
    collect,
    gather,
    has_columns,
    records_of,
    written_times,
)
from authorship.corpus.readers.json_values import Record, dig, messages_in, objects, sample, values
from authorship.text.addresses import as_mention, join_names
from authorship.text.artefacts import Artefact
from authorship.text.cells import as_strings
from authorship.text.markup import without_chat_quotes

_WRITTEN = {"Default", "Reply", "0", "19"}
_CSV_COLUMNS = ("authorid", "author", "date", "content", "attachments")
# The CSV has no type, so the exporter's English wording is all that marks an event.
EVENT = re.compile(
    r"(Joined the server|Pinned a message|Started a thread|Changed the channel (name|icon)|Left the group"
    r"|(Added|Removed) a recipient|Added .{1,40} to the group|Removed .{1,40} from the group"
    r"|Started a call( that lasted [\d,.]+ minutes)?)\.|Changed the channel name: .*"
)


def read_table(file: InputFile, table: pd.DataFrame) -> Reading | None:
    if not has_columns(table, *_CSV_COLUMNS):
        return None

    def rows() -> Iterator[Row]:
        for cells in records_of(table, *_CSV_COLUMNS):
            account = "" if _is_deleted(cells["author"]) else cells["author"]
            reason = reasons.SYSTEM if EVENT.fullmatch(cells["content"].strip()) else ""
            yield _own(Row(account, cells["content"], reason=reason))

    note = "This export does not mark bots; the JSON export does."
    reading = gather(file, "Discord CSV", rows(), note=note)
    # Older exports, and any that a spreadsheet saved, spell dates in the computer's own order.
    dates = as_strings(cells["date"] for cells in records_of(table, "date"))
    reading.rows["time"], _ = written_times(file, dates, "Date")
    return _with_whole_nicknames(reading)


def _with_whole_nicknames(reading: Reading) -> Reading:
    """The exporter spells a mention as the nickname, spaces and all, and only the file says whose."""
    rows = reading.rows
    return reading.changing(join_names(rows["text"], rows["author"].unique()), Artefact.SPLIT_MENTION)


def _is_deleted(name: str) -> bool:
    """Many people end up under this one name, and even under one id."""
    return name.partition("#")[0] == "Deleted User"


def _own(row: Row) -> Row:
    row = row._replace(text=re.sub(r"<a?(:\w{1,64}:)\d+>", r"\1", row.text.replace("\r\n", "\n")))
    return row.cut(without_chat_quotes(row.text, "> "), Artefact.QUOTATION)


def _whole_mentions(message: Record) -> str:
    """The exporter writes a mention as the nickname, spaces and all. The API writes the account's number."""
    content = str(message.get("content") or "")
    for user in objects(message.get("mentions")):
        name = user.get("name") or user.get("username") or ""
        for shown in sorted(filter(None, {user.get("nickname"), name}), key=len, reverse=True):
            content = content.replace(f"@{shown}", as_mention(shown))
        if name:
            content = re.sub(rf"<@!?{re.escape(str(user.get('id')))}>", as_mention(name), content)
    return content


def _recognises(file: InputFile) -> bool:
    first = (message for value in sample(file) for message in messages_in(value)[:1])
    return any("content" in one and dig(one, "author", "discriminator") is not None for one in first) or any(
        {"guild", "channel", "messages"} <= value.keys() for value in sample(file)
    )


def _reason(message: Record) -> str:
    if dig(message, "author", "isBot") or dig(message, "author", "bot") or message.get("webhook_id"):
        return reasons.BOT
    if str(message.get("type", "Default")) not in _WRITTEN:
        return reasons.SYSTEM
    forwarded = message.get("forwardedMessage") or message.get("message_snapshots")
    return reasons.FORWARD if forwarded and not message.get("content") else ""


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    names: dict[str, str] = {}

    def rows() -> Iterator[Row]:
        for message in (one for value in values(file) for one in messages_in(value) if "author" in one):
            name = dig(message, "author", "name") or dig(message, "author", "username") or ""
            account = "" if _is_deleted(name) else str(dig(message, "author", "id") or name)
            names[account] = account and name
            row = Row(
                account,
                _whole_mentions(message),
                message.get("timestamp"),
                _reason(message),
                message.get("id"),
            )
            yield _own(row)

    return _with_whole_nicknames(collect(file, "Discord", rows(), names=names))


READER = Reader(_recognises, _read)
