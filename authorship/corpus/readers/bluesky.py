"""Bluesky posts as its API gives them: feeds, search results and a repository's records."""

from collections.abc import Iterator, Sequence
from typing import Any

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.json_values import DAMAGED, Record, dig, objects, sample, values


def _items(value: Any) -> list[Record]:
    """A page's entries, or the lone entry. A reply's parent and a quoted post are not among them."""
    pages = [value[key] for key in ("feed", "posts", "records") if isinstance(value, dict) and key in value]
    return objects(pages[0] if pages else value)


def _row(item: Record) -> Row:
    post = item["post"] if isinstance(item.get("post"), dict) else item
    record = post.get("record") or post.get("value")
    uri = str(post.get("uri") or "")
    if not uri.startswith("at://") or not isinstance(record, dict):
        return Row(reason=reasons.NOT_A_POST)
    repost = "repost" in f"{dig(item, 'reason', '$type')} {record.get('$type')}".lower()
    author = dig(post, "author", "handle")
    if author in (None, "handle.invalid"):  # Every account whose handle has lapsed shows as this.
        author = uri.split("/")[2]
    return Row(author, record.get("text"), record.get("createdAt"), reasons.REPOST if repost else "", uri)


def _recognises(file: InputFile) -> bool:
    return any(_row(item).key for value in sample(file) for item in _items(value)[:5])


def _rows(file: InputFile) -> Iterator[Row]:
    for value in values(file):
        yield from [Row(reason=reasons.MALFORMED)] if value is DAMAGED else map(_row, _items(value))


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    return collect(file, "Bluesky", _rows(file))


READER = Reader(_recognises, _read)
