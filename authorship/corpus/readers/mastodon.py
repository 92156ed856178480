"""Mastodon: an account's archive (outbox.json), and statuses as its API gives them."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.json_values import Record, dig, objects, sample, values

_COMPANIONS = {"actor.json", "likes.json", "bookmarks.json"}


def _statuses(value: Record) -> list[Record]:
    """Those of a search or a conversation, or the lone status."""
    lists = [value[key] for key in ("ancestors", "descendants", "statuses") if key in value]
    return [status for found in lists for status in objects(found)] if lists else [value]


def _recognises(file: InputFile) -> bool:
    found = (status for value in sample(file) for status in _statuses(value))
    return file.path.name not in _COMPANIONS and any(
        "orderedItems" in one or dig(one, "account", "acct") for one in found
    )


def _owns(file: InputFile, other: InputFile) -> bool:
    beside = other.path.parent == file.path.parent and other.path.name in _COMPANIONS
    return beside or other.lies_in(file.path.parent / "media_attachments")


def _handle(url: Any, names: dict[str, str]) -> str:
    """name@server from an actor's address. A newer server puts a number there, which actor.json names."""
    url = dig(url, "id") or url
    if not isinstance(url, str):
        return ""
    address = urlsplit(url)
    return f"{names.get(url) or address.path.rstrip('/').rpartition('/')[2].lstrip('@')}@{address.netloc}"


def _activity(item: Record, names: dict[str, str]) -> Row:
    post = item.get("object")
    author = _handle(dig(post, "attributedTo") or item.get("actor"), names)
    if item.get("type") == "Announce":
        return Row(_handle(item.get("actor"), names), "", item.get("published"), reasons.REPOST)
    if item.get("type") != "Create" or not isinstance(post, dict):
        return Row(author, reason=reasons.NOT_A_POST)
    content = post.get("content") or next(iter((post.get("contentMap") or {}).values()), "")
    return Row(
        author, content, post.get("published") or item.get("published"), key=post.get("id")
    ).from_html()


def _status(status: Record) -> Row:
    author = dig(status, "account", "acct") or ""
    if author and "@" not in author and (server := urlsplit(dig(status, "account", "url") or "").netloc):
        author += f"@{server}"
    reason = reasons.REPOST if status.get("reblog") else ""
    return Row(
        author, status.get("content") or "", status.get("created_at"), reason, status.get("uri")
    ).from_html()


def _rows(file: InputFile, names: dict[str, str]) -> Iterator[Row]:
    for value in values(file):
        if not isinstance(value, dict):
            yield Row(reason=reasons.MALFORMED)
        elif "orderedItems" in value:
            yield from (_activity(item, names) for item in objects(value["orderedItems"]))
        else:
            yield from map(_status, _statuses(value))


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    actors = [
        actor for other in files if other.path == file.path.with_name("actor.json") for actor in sample(other)
    ]
    names = {actor.get("id", ""): actor.get("preferredUsername", "") for actor in actors}
    return collect(file, "Mastodon", _rows(file, names))


READER = Reader(_recognises, _read, _owns)
