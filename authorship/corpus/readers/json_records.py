"""The records in a JSON value, flattened to cells; and which of their lists hold messages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.options import ALL_RECORDS, ReadOptions, RecordsError
from authorship.corpus.readers.base import some_of
from authorship.corpus.readers.common.column_names import ID_RANK, rank, words_of
from authorship.corpus.readers.common.columns import ColumnChooser
from authorship.corpus.readers.json_values import Record

KEY = "key"
"""The column for a record's key, where an object lists its records by their keys."""
_MAX_DEPTH = 5
_PIECES = {"segment", "segments", "runs", "parts", "fragments", "spans", "blocks", "elements", "lines"}
_PARAGRAPHS = {"lines", "blocks", "parts", "content"}
_MANY_KEYS, _MOST_FIELDS = 5, 100
Keys = defaultdict[str, set[str]]
"""The keys seen so far in the objects under each name. Past `_MOST_FIELDS` they are members, not fields."""


TOP = "(top level)"
_REPLIES = re.compile(r"repl(?:y|ies)|comments?|children|answers|kids|responses|thread")
_NOT_MESSAGES = re.compile(
    r"reactions?|reacts|likes|attachments?|embeds?|mentions|entities|edits|history|revisions|versions|quotes?"
    r"|quoted|includes|referenced|forwarded|fwd|media|links|previews?|captions|subtitles|options|polls?|trail"
)
_PEOPLE = re.compile(r"(?:user|participant|member|author|contact|profile|account|sender|recipient)s?|people")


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


@dataclass(eq=False)
class RecordList:
    """All the records under one path."""

    path: str
    table: pd.DataFrame
    """Its index gives each record's place in the file."""
    options: ReadOptions

    @property
    def name(self) -> str:
        return self.path or TOP

    def is_called(self, words: re.Pattern[str]) -> bool:
        return any(map(words.fullmatch, words_of(self.path.rpartition("/")[2])))

    @property
    def is_replies(self) -> bool:
        return self.is_called(_REPLIES)

    @cached_property
    def author(self) -> str | None:
        return self._chooser.likeliest("author", by_content=False)

    @cached_property
    def text(self) -> str | None:
        return self._chooser.likeliest("text", by_content=False)

    @property
    def has_prose(self) -> bool:
        return self._chooser.likeliest("text", by_content=True) is not None

    @cached_property
    def _chooser(self) -> ColumnChooser:
        return ColumnChooser(self.table, self.name, self.options)


def with_messages(file: InputFile, lists: list[RecordList]) -> tuple[list[RecordList], str]:
    """The lists to read, and a note on the choice. The longest list is often something else."""
    asked = file.request.options.records
    if len(lists) == 1 and asked in {None, ALL_RECORDS, lists[0].name}:
        return lists, ""
    usable = [
        one for one in lists if not one.is_called(_NOT_MESSAGES) or one.is_called(_REPLIES) or _is_chat(one)
    ]
    usable = usable or lists
    texts = [one for one in usable if one.text] or [one for one in usable if one.has_prose]
    fitting = [one for one in texts if one.author]
    # A lone record around a list is its envelope, unless the list holds the replies to it.
    top = next((one for one in texts if not one.path and len(one.table) == 1), None)
    if top and any(len(one.table) > 1 and not _goes_with(one, top, alike=True) for one in texts):
        texts, fitting = ([one for one in some if one is not top] for some in (texts, fitting))
    fitting = fitting or texts or [max(usable, key=lambda one: len(one.table))]
    choices = (*(one.name for one in dict.fromkeys([*fitting, *texts])), ALL_RECORDS)
    if asked and asked != ALL_RECORDS:
        if not (named := [one for one in lists if one.name == asked]):
            raise RecordsError(
                f"{file.name} has no list named {asked!r}. Choose from: {some_of(choices)}.", choices
            )
        chosen = [
            one for one in fitting if one not in named and _goes_with(one, named[0], alike=False)
        ] + named
    else:
        chosen = fitting
        first = min(fitting, key=lambda one: one.path.count("/") if one.path else -1)
        if not asked and not all(_goes_with(one, first, alike=True) for one in fitting):
            found = some_of([f"{one.name} ({len(one.table):,})" for one in fitting])
            raise RecordsError(
                f"{file.name} has several lists that could hold the messages: {found}. "
                f'Choose one, or "{ALL_RECORDS}" (--records).',
                choices,
            )
    return chosen, _note(chosen, [one for one in lists if one not in chosen and one.text])


def _is_chat(records: RecordList) -> bool:
    """ "ChatHistory" holds messages, unlike an "edit_history"."""
    return (
        re.search(r"(?i)(?:chat|message)\W?history", records.path.rpartition("/")[2].replace("_", " "))
        is not None
    )


def _goes_with(one: RecordList, first: RecordList, *, alike: bool) -> bool:
    """Replies go with what they answer; and if `alike`, so does any list with the same columns."""
    inside = not first.path or one.path.startswith(f"{first.path}/")
    same_columns = (one.author, one.text) == (first.author, first.text) and one.author is not None
    return one is first or (inside and one.is_replies) or ((alike or inside) and same_columns)


def _note(chosen: list[RecordList], passed_over: list[RecordList]) -> str:
    notes = []
    if any(one.path for one in chosen):
        notes.append(f"The messages are taken from {some_of([repr(one.name) for one in chosen])}.")
    if passed_over:
        counts = [f"{one.name!r} ({len(one.table):,})" for one in passed_over]
        notes.append(f"Other records with a text were not read: {some_of(counts)}.")
    return " ".join(notes)


def names_for(ids: pd.Series, lists: list[RecordList]) -> dict[str, str]:
    """The names that a list of people elsewhere in the file gives to these `ids`."""
    wanted = set(ids.unique()) - {""}
    for people in (one.table for one in lists if one.is_called(_PEOPLE)):
        names = [name for name in people.columns if "".join(words_of(name)[-1:]).endswith(("name", "handle"))]
        keys = [name for name in people.columns if name == KEY or words_of(name)[-1:] in {("id",), ("uid",)}]
        key = max(keys, key=lambda key: len(wanted.intersection(people[key])), default=None)
        if names and key and 2 * len(wanted.intersection(people[key])) >= len(wanted) > 0:
            best = min(names, key=lambda name: rank("author", name) or ID_RANK)
            named = people[people[best] != ""]
            return dict(zip(named[key], named[best], strict=True))
    return {}
