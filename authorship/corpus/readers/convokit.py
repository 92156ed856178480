"""A ConvoKit corpus: utterances.jsonl, beside files that describe its speakers and conversations."""

from collections.abc import Sequence
from typing import Any

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.json_values import Record, dig, no_message, sample, values
from authorship.corpus.readers.reddit import comment_row

_COMPANIONS = {"speakers.json", "users.json", "conversations.json", "corpus.json", "index.json"}


def _is_utterance(value: Record) -> bool:
    """Older releases say user and root."""
    spoken = {"speaker", "conversation_id"} <= value.keys() or {"user", "root"} <= value.keys()
    return spoken and {"text", "meta"} <= value.keys()


def _is_from_reddit(value: Record) -> bool:
    meta = value["meta"]
    return isinstance(meta, dict) and bool(
        {"subreddit", "top_level_comment", "author_flair_text"} & meta.keys()
    )


def _row(value: Any) -> Row:
    if not isinstance(value, dict) or not _is_utterance(value):
        return no_message(value)
    speaker = value.get("speaker", value.get("user"))
    speaker = dig(speaker, "id") or speaker
    if _is_from_reddit(value):
        return comment_row({"author": speaker, "body": value["text"], "created_utc": value.get("timestamp")})
    reason = reasons.NOT_A_POST if dig(value, "meta", "is_section_header") else ""
    return Row(speaker, value["text"], value.get("timestamp"), reason)


def _owns(file: InputFile, other: InputFile) -> bool:
    name = other.path.name
    return other.path.parent == file.path.parent and (name in _COMPANIONS or name.startswith("info."))


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    from_reddit = any(_is_utterance(value) and _is_from_reddit(value) for value in sample(file))
    return collect(file, "ConvoKit", map(_row, values(file)), as_typed=from_reddit)


READER = Reader(lambda file: any(map(_is_utterance, sample(file))), _read, _owns)
