"""The messages that a phone's owner sent. Its export names the other party, or nobody, or "Me"."""

import re
from collections.abc import Collection
from dataclasses import replace

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reading, some_of
from authorship.plural import counted

OWNER_NAMES = ("Me", "me", "You", "Myself", "Self", "Local User", "Ich", "Moi", "Я", "我", "自分", "나")
NO_NAME = ("", "null", "(Unknown)", "Unknown")
UNNAMED = "(the phone's owner)"


def by_direction(names: Collection[str], contact: str) -> dict[str, str]:
    """The sender for each name of a transcript, which may give the direction with or in place of the name.

    >>> list(by_direction(["Sent to Ivy", "Received from Ivy", "Received", "To Lam"], "Ned").values())[1:]
    ['Ivy', 'Ned', 'To Lam']
    """
    both_ways = {"To", "From"} <= {re.split("[: ]", name)[0] for name in names}
    to, source = ("|To:? .+", "|From:?") if both_ways else ("|To: .+", "|From:")

    def sender(name: str) -> str:
        if name in OWNER_NAMES or re.fullmatch(rf"(?:Sent|Outgoing)(?: to .+)?{to}", name):
            return UNNAMED
        named = re.sub(rf"^(?:(?:Received|Incoming) from{source}) ", "", name)
        return contact if name in {"Received", "Incoming"} else named

    return {name: sender(name) for name in names}


def owner_of(file: InputFile, source: str) -> str:
    """The name that the analyst gave for this file or a folder of it, or else for all files."""
    path, options = f"/{file.folder}/{source}/", file.request.options
    for named, owner in sorted(dict(options.owners).items(), key=lambda item: -len(item[0])):
        if "/" + named.replace("\\", "/").strip("/") + "/" in path:
            return owner
    return options.owner or ""


def with_owner(reading: Reading, sent: pd.Series, file: InputFile) -> Reading:
    """Put the `sent` rows under the name that the user gave. Without one they have no author."""
    if not sent.any():
        return reading
    rows = reading.rows
    owners = {source: owner_of(file, source) for source in rows.loc[sent, "source"].unique()}
    rows = rows.assign(author=rows["author"].mask(sent, rows["source"].map(owners)))
    counts = rows.loc[sent & (rows["reason"] == ""), "author"].value_counts().to_dict()
    phones = tuple(f"{file.folder}/{source}".lstrip("/") for source in owners)
    source = replace(reading.source, owner_rows=sum(counts.values()), phones=phones)
    reading = replace(reading, rows=rows, source=source)
    about = "The phone's owner sent {}".format
    if (unnamed := counts.pop("", 0)) and not file.request.questioned:
        why = "left out because the file does not name them. Give a name (--owner)."
        reading = reading.noting(f"{about(counted(unnamed, 'message'))}, {why}")
    names = some_of(list(map(str, counts)))
    kept = f"{about(counted(sum(counts.values()), 'message'))}, kept under the name {names}."
    return reading.noting(kept) if counts else reading
