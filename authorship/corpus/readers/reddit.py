"""Reddit comments and submissions: the dumps, the API's listings, and tables with the same fields."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect, gather, has_columns, records_of
from authorship.corpus.readers.json_values import Record, no_message, objects, sample, values
from authorship.text.artefacts import Artefact
from authorship.text.cells import as_strings
from authorship.text.markup import unescape

_GONE = re.compile(r"\[ ?(deleted|removed)( by .{1,150})? ?\]", re.IGNORECASE)
# Tools that wipe an account's history write other words over each comment, and sign them.
_OVERWRITTEN = re.compile(
    r"(?i:mass (deleted|edited)|anonymi[sz]ed|overwritten|(edited|deleted|removed) (with|by|using|via))"
    r".{0,80}(?i:redact(\.dev|\])|power ?delete ?suite|shreddit|ereddicator|open source script)"
)
_PICTURE = re.compile(r"!\[(?:gif|img|video)\]\([^()\s]{1,200}\)")
# As in Markdown, a quotation runs on to the next blank line. ">!" opens a spoiler.
_QUOTATION = re.compile(r"^ {0,3}>(?!!).*(?:\n[ \t]*+\S.*)*+\n*", re.MULTILINE)
_BOTS = {"automoderator", "remindmebot", "sneakpeekbot", "wikitextbot", "savevideo", "repostsleuthbot"}


def read_table(file: InputFile, table: pd.DataFrame) -> Reading | None:
    has_text = has_columns(table, "body") or has_columns(table, "selftext")
    if not (has_text and has_columns(table, "author", "subreddit", "created_utc")):
        return None
    posts = records_of(table, "author", "body", "title", "selftext", "created_utc", "id")
    return gather(file, "Reddit", map(comment_row, posts))


def tidy_comments(
    file: InputFile, authors: pd.Series, texts: pd.Series, times: pd.Series | None
) -> pd.DataFrame:
    """The rows of comments in a table whose columns are named otherwise than in the dumps."""
    pairs = zip(as_strings(authors), texts, strict=True)
    rows = gather(
        file, "Reddit", (comment_row({"author": author, "body": text}) for author, text in pairs)
    ).rows
    return rows if times is None else rows.assign(time=times)


def _posts(value: Any) -> Iterator[Record]:
    """The posts in a record, a page or a listing, with the replies that hang from them."""
    for item in objects(value):
        if "author" in item:
            yield item
            yield from _posts(item.get("replies"))
        else:
            yield from _posts(item.get("data") or item.get("children"))


def _is_post(post: Record) -> bool:
    return bool({"body", "selftext"} & post.keys() and {"subreddit", "link_id", "subreddit_id"} & post.keys())


def _is_overwritten(text: str) -> bool:
    ending = text[-300:].lower()
    return ("redact" in ending or "delete" in ending or "overwritten" in ending) and bool(
        _OVERWRITTEN.search(ending)
    )


def comment_row(post: Record) -> Row:
    author = str(post.get("author") or "")
    parts = [post["body"]] if post.get("body") else [post.get("title"), post.get("selftext")]
    written = [unescape(str(part)).replace("\r\n", "\n") for part in parts if part]
    kept = [part for part in written if not (_GONE.fullmatch(part.strip()) or _is_overwritten(part))]
    whole = [part.replace("&#x200B;", "") for part in kept]
    reason = ""
    if written and not kept:
        reason = reasons.DELETED
    elif author.lower() in _BOTS or author.endswith("-ModTeam"):
        reason = reasons.BOT
    elif post.get("crosspost_parent"):
        reason = reasons.REPOST
    key = post.get("id") and f"{bool(post.get('body'))} {post['id']}"  # Comments and submissions count apart.
    row = Row(
        "" if _GONE.fullmatch(author) else author, "\n\n".join(whole), post.get("created_utc"), reason, key
    )
    if ">" in row.text:
        row = row.cut("\n\n".join(_QUOTATION.sub("", part) for part in whole), Artefact.QUOTATION)
    return row.cut(_PICTURE.sub("", row.text), Artefact.PLACEHOLDER)


def _recognises(file: InputFile) -> bool:
    return any(_is_post(next(_posts(value), {})) for value in sample(file))


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    rows = (
        row for value in values(file) for row in [*map(comment_row, _posts(value))] or [no_message(value)]
    )
    return collect(file, "Reddit", rows)


READER = Reader(_recognises, _read)
