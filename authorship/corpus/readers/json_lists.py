"""Choosing, among the lists of a JSON file, those that hold its messages."""

import re
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.options import ALL_RECORDS, ReadOptions, RecordsError
from authorship.corpus.readers.base import some_of
from authorship.corpus.readers.common.column_names import ID_RANK, rank, words_of
from authorship.corpus.readers.common.columns import ColumnChooser
from authorship.corpus.readers.json_records import KEY

TOP = "(top level)"
_REPLIES = re.compile(r"repl(?:y|ies)|comments?|children|answers|kids|responses|thread")
_NOT_MESSAGES = re.compile(
    r"reactions?|reacts|likes|attachments?|embeds?|mentions|entities|edits|history|revisions|versions|quotes?"
    r"|quoted|includes|referenced|forwarded|fwd|media|links|previews?|captions|subtitles|options|polls?|trail"
)
_PEOPLE = re.compile(r"(?:user|participant|member|author|contact|profile|account|sender|recipient)s?|people")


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
