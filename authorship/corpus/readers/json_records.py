"""The records in a JSON value, at any depth, each flattened to cells and with the path of its list."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from authorship.corpus.readers.common.column_names import rank, words_of
from authorship.corpus.readers.json_values import Record

KEY = "key"
"""The column for a record's key, where an object lists its records by their keys."""
_MAX_DEPTH = 5
_PIECES = {"segment", "segments", "runs", "parts", "fragments", "spans", "blocks", "elements", "lines"}
_PARAGRAPHS = {"lines", "blocks", "parts", "content"}
_MANY_KEYS, _MOST_FIELDS = 5, 100
Keys = defaultdict[str, set[str]]
"""The keys seen so far in the objects under each name. Past `_MOST_FIELDS` they are members, not fields."""


class Found(NamedTuple):
    path: str
    """The keys that lead to the record's list, such as "conversations/events". Empty at the top."""
    cells: Record
    above: Record
    """The cells of the record that holds that list."""


def records(
    value: Any, keys: Keys, path: str = "", above: Record | None = None, key: str | None = None
) -> Iterator[Found]:
    """A record, then those inside it.

    >>> post = {"id": 1, "replies": [{"by": {"name": "bo"}, "text": "hi"}]}
    >>> [(one.path, one.cells) for one in records(post, Keys(set))]
    [('', {'id': 1}), ('replies', {'by.name': 'bo', 'text': 'hi'})]
    """
    above = above or {}
    if isinstance(value, list):
        for item in value:
            yield from records(item, keys, path, above, key)
    elif not isinstance(value, dict):
        cells = {"text": value} if isinstance(value, str) else {}
        yield Found(path, cells if key is None else {KEY: key} | cells, above)
    elif _is_keyed(value):
        for name, item in value.items():
            yield from records(item, keys, path, above, name)
    else:
        cells = {} if key is None else {KEY: key}
        lists: list[tuple[str, Any]] = []
        _flatten(value, "", cells, lists, keys, 0)
        yield Found(path, cells, above)
        for name, inner in lists:
            # Replies to replies are of one kind, however deep they lie.
            is_nested = f"/{path}".endswith(f"/{name}")
            yield from records(
                inner, keys, path if is_nested else f"{path}/{name}".lstrip("/"), cells or above
            )


def _flatten(
    record: Record, prefix: str, cells: Record, lists: list[tuple[str, Any]], keys: Keys, depth: int
) -> None:
    """`cells` gains the record's own values, and `lists` what holds other records."""
    for key, value in record.items():
        name = prefix + key
        if prefix and key not in keys[prefix]:
            first = value[0] if isinstance(value, list) and value else value
            if len(keys[prefix]) >= _MOST_FIELDS and not _holds_text({key: 0}) and not _holds_text(first):
                continue
            keys[prefix].add(key)
        if not isinstance(value, dict | list):
            cells[name] = value
        elif not value:
            continue
        elif isinstance(value, dict):
            if depth >= _MAX_DEPTH or _is_keyed(value):
                lists.append((name, value))
            else:
                _flatten(value, f"{name}.", cells, lists, keys, depth + 1)
        elif _is_in_pieces(key, value):
            cells[name if rank("text", name) is not None else f"{name}.text"] = _joined(key, value)
        elif len(value) == 1 and rank("author", key) is not None and not _holds_text(value[0]):
            _flatten({key: value[0]}, prefix, cells, lists, keys, depth + 1)
        elif isinstance(value[0], dict | list) or rank("text", key.removesuffix("s")) is not None:
            lists.append((name, value))


@lru_cache(maxsize=10_000)
def _may_be_in_pieces(key: str) -> bool:
    return not _PIECES.isdisjoint(words_of(key)[-1:]) or (rank("text", key) is not None and key[-1] != "s")


def _is_in_pieces(key: str, items: list[Any]) -> bool:
    """Whether a list is one text, in runs of plain words, links and the like."""
    if not _may_be_in_pieces(key):
        return False
    names = {name for item in items if isinstance(item, dict) for name in item}
    has_words = "text" in names or any(isinstance(item, str) for item in items)
    return has_words and all(rank(role, name) is None for name in names for role in ("author", "time"))


def _joined(key: str, pieces: list[Any]) -> str:
    def words(piece: Any) -> str:
        if not isinstance(piece, dict):
            return piece if isinstance(piece, str) else ""
        kind = str(piece.get("type")).lower()
        return "" if "quote" in kind else words(piece.get("text")) or ("\n" if "break" in kind else "")

    return ("\n" if key in _PARAGRAPHS else "").join(map(words, pieces))


def _holds_text(item: Any) -> bool:
    return isinstance(item, dict) and any(rank("text", name) is not None for name in item)


def _is_keyed(value: Record) -> bool:
    """Whether an object's keys are ids or names, each with a record or a list of them, all of one kind."""
    items = value.values()
    if not value or not all(isinstance(item, dict | list) for item in items):
        return False
    if all(re.search(r"\d|\s", key) for key in value):
        return True
    firsts = [item[0] if isinstance(item, list) else item for item in items if item]
    if len(value) < 2 or not firsts or any(rank("text", key.removesuffix("s")) is not None for key in value):
        return False
    if not all(isinstance(first, dict) for first in firsts):
        return all(isinstance(first, str) for first in firsts) and len(value) >= _MANY_KEYS
    shared = set.intersection(*map(set, firsts))
    in_lists = all(isinstance(item, list) for item in items)
    alike = 2 * len(shared) > max(map(len, firsts))
    return alike and (len(value) >= _MANY_KEYS or (in_lists and _holds_text(dict.fromkeys(shared))))
