"""The values in a JSON or JSON Lines file, for the readers of formats built on them."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile, once_per_file
from authorship.corpus.readers.base import Row
from authorship.corpus.readers.common.limits import LimitError
from authorship.errors import InputError

Record = dict[str, Any]
DAMAGED = object()
"""Stands for a line that is not JSON."""

# Comment lines and code fences come along when JSON is copied from a page.
_FILLER = r"(?:[\s,;]|```\w*|(?<![^\n])(?://|#).*)*+"
_BETWEEN = re.compile(_FILLER)
# Twitter's archives are JavaScript: one assignment of a JSON value.
_START = re.compile(_FILLER + r"""(?:(?:window\.YTD|Grailbird)[\w.]++\s*=\s*)?(?=\{\s*["}]|\[\s*[\[{"\]])""")
_DECODER = json.JSONDecoder(strict=False)
_HEX_ESCAPE = re.compile(r"\\\\|\\x([0-9a-fA-F]{2})")
_SAMPLE_VALUES = 200


def values(file: InputFile) -> Iterator[Any]:
    """Each line's value, or the file's; a list is given item by item."""
    for value in _line_values(file) if _has_lines(file) else _whole(file):
        items = value if isinstance(value, list) else [value]
        file.request.expect(file.name, len(items))
        yield from items


@once_per_file
def sample(file: InputFile) -> list[Record]:
    """The first objects of a JSON file, to recognise a format by. None for any other file."""
    return objects(list(islice(values(file), _SAMPLE_VALUES))) if is_json(file) else []


def is_json(file: InputFile) -> bool:
    if not _START.match(file.head) and file.suffix not in {".json", ".jsonl", ".ndjson"}:
        return False
    try:
        return _has_lines(file) or _whole(file) is not None
    except InputError as error:
        # Typed text may well begin with a bracket.
        if file.suffix in {".txt", ".md", ".csv", ".tsv"} and not isinstance(error, LimitError):
            return False
        raise


def dig(value: Any, *path: str) -> Any:
    """The value at a path of keys, or None where the path breaks off."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def objects(value: Any) -> list[Record]:
    """The objects in a list; a lone object is a list of one."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def messages_in(value: Any) -> list[Record]:
    """The objects under the key "messages", or else the value's own."""
    return objects(dig(value, "messages") or value)


def no_message(value: Any) -> Row:
    """The row that accounts for one of `values` in which a reader finds no message."""
    return Row(reason=reasons.MALFORMED if value is DAMAGED else reasons.NOT_A_POST)


@once_per_file
def _has_lines(file: InputFile) -> bool:
    first = list(islice((line.strip() for line in file.lines() if not _BETWEEN.fullmatch(line)), 2))
    return len(first) == 2 and all(re.match(r'\{\s*["}]', line) for line in first)


def _line_values(file: InputFile) -> Iterator[Any]:
    file.request.expect(file.name, file.start.count(b"\n{") + 1)
    for line in file.lines():
        try:
            yield from _decode(line, 0)
        except ValueError:
            yield DAMAGED


@once_per_file
def _whole(file: InputFile) -> list[Any]:
    text = file.text()
    start = _START.match(text)
    try:
        return list(_decode(text, start.end() if start else 0))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{file.name} is not valid JSON at line {error.lineno}, column {error.colno} "
            f"({error.msg}). It may be cut short: export it again."
        ) from error


def _decode(text: str, position: int) -> Iterator[Any]:
    """Values one after another, as left by a program that appends pages to a file."""
    if "\\x" in text:  # Telegram writes control characters as JavaScript does.
        text = _HEX_ESCAPE.sub(lambda found: f"\\u00{found[1]}" if found[1] else found[0], text)
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        value, position = _DECODER.raw_decode(text, gap.end())
        yield value
