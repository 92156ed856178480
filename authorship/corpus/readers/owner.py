"""The messages that a phone's owner sent. Its export names the other party, or nobody, or "Me"."""

import re
from dataclasses import replace

import pandas as pd

from authorship.corpus.input_file import Request
from authorship.corpus.readers.base import Reading
from authorship.plural import counted

OWNER_NAMES = ("Me", "me", "You", "Myself", "Self", "Local User", "Ich", "Moi", "Я", "我", "自分", "나")


def by_direction(name: str, contact: str) -> str:
    """The sender, where a transcript gives the direction with or in place of the name.

    >>> [by_direction(name, "Ned") for name in ("Sent to Ivy", "Received from Ivy", "Received")]
    ['Me', 'Ivy', 'Ned']
    """
    if re.fullmatch(r"(?:Sent|Outgoing)(?: to .+)?|To:? .+", name):
        return OWNER_NAMES[0]
    if name in {"Received", "Incoming"}:
        return contact
    return re.sub(r"^(?:(?:Received|Incoming) from|From:?) ", "", name)


def with_owner(reading: Reading, sent: pd.Series, request: Request) -> Reading:
    """Put the `sent` rows under the name that the user gave. Without one they have no author."""
    rows, owner = reading.rows, request.options.owner
    if not sent.any():
        return reading
    count = int((sent & (rows["reason"] == "")).sum())
    reading = replace(reading, rows=rows.assign(author=rows["author"].mask(sent, owner or "")))
    if not count or (request.questioned and not owner):
        return reading
    reading = replace(reading, source=replace(reading.source, owner_rows=count))
    about = f"The phone's owner sent {counted(count, 'message')}"
    if owner:
        return reading.noting(f"{about}, kept under the name {owner}.")
    return reading.noting(f"{about}, left out because the file does not name them. Give a name (--owner).")
