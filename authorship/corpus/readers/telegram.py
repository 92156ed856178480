"""Telegram Desktop's JSON export, of one chat or of a whole account."""

from collections.abc import Iterator, Sequence
from typing import Any

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.json_values import Record, dig, objects, sample
from authorship.text.addresses import as_link, as_mention
from authorship.text.artefacts import Artefact

_MEDIA_FOLDERS = (
    "chats",
    "files",
    "photos",
    "stickers",
    "video_files",
    "voice_messages",
    "contacts",
    "lists",
)


def _chats(file: InputFile) -> list[Record]:
    return [
        chat
        for export in sample(file)
        for chat in objects(dig(export, "chats", "list")) + objects(dig(export, "left_chats", "list"))
        or [export]
    ]


def _recognises(file: InputFile) -> bool:
    first = (message for chat in _chats(file) for message in objects(chat.get("messages"))[:5])
    return any({"type", "date"} <= one.keys() and {"from_id", "actor_id"} & one.keys() for one in first)


def owns(file: InputFile, other: InputFile) -> bool:
    return any(other.lies_in(file.path.parent / folder) for folder in _MEDIA_FOLDERS)


def _text(message: Record, *, quoting: bool) -> str:
    blocks = objects(dig(message, "rich_message", "blocks"))
    plain = _piece(message.get("text") or message.get("text_entities"), quoting)
    return plain or "\n\n".join(filter(None, (_piece(block, quoting) for block in blocks)))


def _piece(piece: Any, quoting: bool) -> str:
    """A text is a string, a list of pieces, or a piece of some type that holds more of them."""
    if isinstance(piece, list):
        return "".join(_piece(one, quoting) for one in piece)
    if not isinstance(piece, dict):
        return "" if piece is None else str(piece)
    kind = str(piece.get("type"))
    if "quote" in kind and not quoting:
        return ""
    parts = (_piece(one, quoting) for one in objects(piece.get("items") or piece.get("blocks")))
    text = _piece(piece.get("text"), quoting) or "\n".join(filter(None, parts))
    return as_mention(text) if kind == "mention_name" else as_link(text) if kind == "link" else text


def _reason(message: Record, chat: Record) -> str:
    if message.get("type") != "message":
        return reasons.SYSTEM
    if "forwarded_from" in message or "saved_from" in message:  # Null when that account is gone.
        return reasons.FORWARD
    from_bot = chat.get("type") == "bot_chat" and message.get("from_id") == f"user{chat.get('id')}"
    return reasons.BOT if from_bot or "via_bot" in message or "inline_bot_buttons" in message else ""


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    names: dict[str, str] = {}

    def rows() -> Iterator[Row]:
        for chat in _chats(file):
            for message in objects(chat.get("messages")):
                name = message.get("from") or message.get("actor") or ""
                account = str(message.get("from_id") or message.get("actor_id") or name)
                if signature := message.get("author"):  # Several people post under a channel's name.
                    account, name = f"{account} {signature}", f"{name}/{signature}"
                names[account] = name or names.get(account, "")
                time = message.get("date_unixtime") or message.get("date")
                key = f"{chat.get('id')} {message.get('id')} {account} {time}"
                row = Row(account, _text(message, quoting=True), time, _reason(message, chat), key)
                yield row.cut(_text(message, quoting=False), Artefact.QUOTATION)

    return collect(file, "Telegram", rows(), names=names)


READER = Reader(_recognises, _read, owns)
