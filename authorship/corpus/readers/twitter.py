"""Tweets as the API gives them, versions 1.1 and 2, and as twarc flattens them to JSON Lines or CSV."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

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
)
from authorship.corpus.readers.json_values import Record, dig, no_message, objects, sample, values
from authorship.text.markup import unescape

_V2_FIELDS = {"edit_history_tweet_ids", "referenced_tweets", "public_metrics"}
_TWARC_COLUMNS = ("id", "text", "referenced_tweets.retweeted.id")


def tweet_row(tweet: Record, author: Any, replaced: set[str]) -> Row:
    """One tweet of any version. `replaced` gains its earlier versions, for `without_replaced`."""
    replaced.update(_earlier_versions(tweet))
    whole = dig(tweet, "note_tweet", "text") or dig(tweet, "extended_tweet", "full_text")
    text = unescape(whole or tweet.get("full_text") or tweet.get("text") or "")
    kinds = [reference.get("type") for reference in objects(tweet.get("referenced_tweets"))]
    reason = ""
    if tweet.get("retweeted_status") or "retweeted" in kinds or text.startswith("RT @"):
        reason = reasons.REPOST
    elif tweet.get("truncated") is True and not (whole or "full_text" in tweet):
        reason = reasons.TRUNCATED
    return Row(author, text, tweet.get("created_at"), reason, _id(tweet))


def _earlier_versions(tweet: Record) -> list[str]:
    """The ids of the versions that this tweet replaced."""
    history = (
        tweet.get("edit_history_tweet_ids")
        or dig(tweet, "edit_history", "edit_tweet_ids")
        or dig(tweet, "edit_info", "edit", "editControlInitial", "editTweetIds")
        or dig(tweet, "edit_info", "initial", "editTweetIds")
    )
    ids = [str(version) for version in history or []]
    first = dig(tweet, "edit_info", "edit", "initialTweetId")
    return ids[: ids.index(_id(tweet))] if _id(tweet) in ids else [first] if first else []


def without_replaced(reading: Reading, replaced: set[str]) -> Reading:
    """Leave out the tweets that a later version replaced."""
    keys = reading.rows["key"].str.removeprefix(reading.source.format)
    reading.rows.loc[keys.isin(replaced), "reason"] = reasons.SUPERSEDED
    reading.rows["key"] = keys.where(keys == "", "tweet " + keys)  # An id is the same in every format.
    return reading


def read_twarc_table(file: InputFile, table: pd.DataFrame) -> Reading | None:
    if not has_columns(table, *_TWARC_COLUMNS):
        return None
    replaced: set[str] = set()

    def rows() -> Iterator[Row]:
        others = ("author.username", "author_id", "created_at", "edit_history_tweet_ids")
        for cells in records_of(table, *_TWARC_COLUMNS, *others):
            # A spreadsheet rounds ids to 1.76E+18, and would make all tweets one.
            exact = cells["id"].isdecimal() and not cells["id"].endswith("000")
            tweet: Record = {
                "id": cells["id"] if exact else "",
                "text": cells["text"].replace("\\n", "\n"),
                "created_at": cells["created_at"],
                "retweeted_status": cells["referenced_tweets.retweeted.id"].strip() not in {"", "NA", "nan"},
                "edit_history_tweet_ids": re.findall(r"\d+", cells["edit_history_tweet_ids"]),
            }
            yield tweet_row(tweet, cells["author.username"] or cells["author_id"], replaced)

    return without_replaced(gather(file, "twarc CSV", rows()), replaced)


def _id(tweet: Record) -> str:
    return str(tweet.get("id_str") or tweet.get("id") or "")


def _tweets(value: Any) -> list[Record]:
    """The tweets on a page, or the lone tweet. Those under `includes` are only context."""
    page = dig(value, "data") or dig(value, "statuses") or dig(value, "results") or value
    return [tweet for tweet in objects(page) if "text" in tweet or "full_text" in tweet]


def _version(value: Record) -> str:
    for tweet in _tweets(value)[:1]:
        if _id(tweet) and (dig(tweet, "user", "screen_name") or dig(tweet, "user", "id_str")):
            return "1.1"
        in_page = tweet is not value and bool(dig(value, "includes") or dig(value, "meta", "result_count"))
        flat = "author_id" in tweet and ("__twarc" in tweet or dig(tweet, "author", "username"))
        if _id(tweet) and (in_page or flat or _V2_FIELDS & tweet.keys()):
            return "2"
    return ""


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    names: dict[str, str] = {}
    replaced: set[str] = set()

    def account(user: Any) -> str:
        if not isinstance(user, dict):
            return str(user or "")
        name = user.get("username") or user.get("screen_name") or ""
        if name and _id(user):
            names[_id(user)] = name
        return _id(user) or name

    def rows() -> Iterator[Row]:
        for value in values(file):
            for user in objects(dig(value, "includes", "users")):
                account(user)
            tweets = _tweets(value)
            if not tweets:
                yield no_message(value)
            for tweet in tweets:
                inline = account(tweet.get("user") or tweet.get("author") or tweet.get("username"))
                yield tweet_row(tweet, inline or tweet.get("author_id"), replaced)

    version = next(filter(None, map(_version, sample(file))))
    return without_replaced(collect(file, f"Twitter API {version}", rows(), names=names), replaced)


READER = Reader(lambda file: any(map(_version, sample(file))), _read)
