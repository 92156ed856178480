"""Tags kept on disk, because tagging is slow.

The cache holds no text: an entry has a text's hash, and its words' tags and offsets.
"""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

CACHE_VARIABLE = "AUTHORSHIP_CACHE"


class TaggedText(NamedTuple):
    """The words of one text: their tags, their spans, and how many of them each sentence has."""

    tags: list[str]
    begins: list[int]
    ends: list[int]
    sentence_lengths: list[int]


def cache_path() -> Path:
    """The cache's file, which may be deleted at any time."""
    folder = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("authorship", appauthor=False)
    return Path(folder) / "tags.sqlite"


def recall(tagger: str, texts: Iterable[str]) -> dict[str, TaggedText]:
    """Those of the texts that this version of a tagger has seen."""
    found = {}
    with suppress(OSError, sqlite3.Error), _database() as database:
        for text in texts:
            if row := database.execute(
                "SELECT tags FROM texts WHERE key = ?", [_key(tagger, text)]
            ).fetchone():
                found[text] = TaggedText(*json.loads(row[0]))
    return found


def remember(tagger: str, tagged: Mapping[str, TaggedText]) -> None:
    """Keep the tags. A cache that cannot be written costs time and nothing else, so that is no error."""
    rows = [(_key(tagger, text), json.dumps(tags, separators=(",", ":"))) for text, tags in tagged.items()]
    with suppress(OSError, sqlite3.Error), _database() as database:
        database.executemany("INSERT OR REPLACE INTO texts VALUES (?, ?)", rows)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = cache_path()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS texts (key BLOB PRIMARY KEY, tags TEXT)")
        yield database


def _key(tagger: str, text: str) -> bytes:
    return hashlib.blake2b(f"{tagger}\0{text}".encode("utf-8", "surrogatepass"), digest_size=16).digest()
