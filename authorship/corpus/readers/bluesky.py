"""Bluesky posts as its API gives them: feeds, search results and a repository's records."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.json_values import DAMAGED, Record, dig, objects, sample, values
from authorship.text.addresses import as_link


def _items(value: Any) -> list[Record]:
    """A page's entries, a thread's posts, or the lone entry. In a feed, a reply's parent is only context."""
    if isinstance(value, dict) and "thread" in value:
        return [post for node in objects(value["thread"]) for post in _thread(node)]
    pages = [value[key] for key in ("feed", "posts", "records") if isinstance(value, dict) and key in value]
    return objects(pages[0] if pages else value)


def _thread(node: Record) -> Iterator[Record]:
    for parent in objects(node.get("parent")):
        yield from _thread(parent)
    yield node["value"] if dig(node, "value", "post") else node
    for reply in objects(node.get("replies")):
        yield from _thread(reply)


def _text(record: Record) -> str:
    """A link is shown cut short and without its scheme. Its place is given in bytes."""
    data = str(record.get("text") or "").encode(errors="surrogatepass")
    links = [
        (dig(facet, "index", "byteStart") or 0, dig(facet, "index", "byteEnd") or 0)
        for facet in objects(record.get("facets"))
        if any("uri" in feature for feature in objects(facet.get("features")))
    ]
    for start, end in sorted(links, reverse=True):
        if re.fullmatch(rb"[\w-]+(\.[\w-]+)+([/?]\S*)?", data[start:end]):  # Not words that stand for a link.
            data = data[:start] + as_link(data[start:end].decode(errors="replace")).encode() + data[end:]
    return data.decode(errors="surrogatepass")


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
    return Row(author, _text(record), record.get("createdAt"), reasons.REPOST if repost else "", uri)


def _recognises(file: InputFile) -> bool:
    return any(_row(item).key for value in sample(file) for item in _items(value)[:5])


def _rows(file: InputFile) -> Iterator[Row]:
    for value in values(file):
        yield from [Row(reason=reasons.MALFORMED)] if value is DAMAGED else map(_row, _items(value))


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    return collect(file, "Bluesky", _rows(file))


READER = Reader(_recognises, _read)
