"""The archive that X (Twitter) gives its users. Only the account, its posts and its long posts are opened."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.json_values import Record, dig, values
from authorship.corpus.readers.twitter import tweet_row, without_replaced
from authorship.errors import InputError

_POSTS = {"tweet", "tweets", "deleted_tweet", "deleted_tweets", "community_tweet"}
_REPLY_TO = re.compile(r"(?:@\w+ +)*")
_OPENING = 40


def _kind(file: InputFile) -> str:
    """What a data file calls itself in its first line."""
    found = re.search(rb"^\W{0,8}window\.YTD\.(\w+)\.part", file.magic.replace(b"\0", b""))
    return found[1].decode() if found else ""


def _owns(file: InputFile, other: InputFile) -> bool:
    folder = file.path.parent
    if folder.name == "data" and other.lies_in(folder.parent):
        return True
    return other.path.parent == folder and bool(_kind(other))


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    parts = [(other, _kind(other)) for other in files if other.path.parent == file.path.parent]
    accounts = [record for part, kind in parts if kind == "account" for record in values(part)]
    author = dig(accounts[0], "account", "username") if len(accounts) == 1 else ""
    if not author and not file.request.questioned:
        raise InputError(
            f"{file.name} does not say whose posts it holds. Give the whole X archive, as a zip or a folder, "
            "or add its one account.js."
        )
    notes = [dig(note, "noteTweet") for part, kind in parts if kind == "note_tweet" for note in values(part)]
    long_posts = _LongPosts(notes)
    replaced: set[str] = set()

    def rows() -> Iterator[Row]:
        for part in (part for part, kind in parts if kind in _POSTS):
            for record in values(part):
                row = tweet_row(record.get("tweet", record), author, replaced)
                yield long_posts.complete(row)._replace(source=part.name)
            part.release()

    return without_replaced(collect(file, "X archive", rows()), replaced)


class _LongPosts:
    """The full texts of long posts, which have ids of their own and are matched by opening and time."""

    def __init__(self, notes: Sequence[Record]) -> None:
        self._by_opening: dict[str, list[Record]] = defaultdict(list)
        for note in notes:
            self._by_opening[_letters(dig(note, "core", "text") or "")[:_OPENING]].append(note)

    def complete(self, row: Row) -> Row:
        if not self._by_opening or row.reason:
            return row
        start = _letters(row.text)
        for note in self._by_opening.get(start[:_OPENING], []):
            text = note["core"]["text"]
            close = abs(pd.Timestamp(note["createdAt"]) - pd.Timestamp(row.time)) <= pd.Timedelta(minutes=1)
            if close and _letters(text).startswith(start):
                # A note lacks the mentions that make the post a reply, but has those that were typed.
                mentions = _mentions(row.text).removesuffix(_mentions(text))
                return row._replace(text=mentions + text)
        return row


def _mentions(text: str) -> str:
    found = _REPLY_TO.match(text)
    return found[0] if found else ""


def _letters(text: str) -> str:
    """What a post and its note share: links are shortened differently, and the cut adds an ellipsis."""
    return re.sub(r"https?://\S*|\W", "", text.removeprefix(_mentions(text)))


READER = Reader(lambda file: _kind(file) in _POSTS, _read, _owns)
