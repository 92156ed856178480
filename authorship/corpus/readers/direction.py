"""Which rows of a phone's table its owner sent. Such a table often names the contact on both sides' rows."""

import re
from typing import NamedTuple

import pandas as pd

from authorship.corpus.input_file import InputFile
from authorship.corpus.options import NO_DIRECTION, DirectionError
from authorship.corpus.ranks import is_plain_author
from authorship.corpus.readers.base import some_of
from authorship.corpus.readers.common.column_names import (
    is_contact_column,
    names_a_contact,
    plain_name,
    rank,
    words_of,
)
from authorship.corpus.readers.owner import OWNER_NAMES
from authorship.corpus.readers.table_marks import FALSE, lowered
from authorship.text.cells import as_strings

_SAMPLE_ROWS, _MOST_VALUES = 500, 12
_OUT = (
    "sent|send|outgoing|outbound|out|outbox|gesendet|ausgehend|envoyé|sortant|enviad[oa]|saliente|inviat[oa]"
    "|verzonden|uitgaand|исходящ\\w+|отправлен\\w*|发送|发出|送信|발신|→|->"
)
_IN = (
    "received|receive|recv|incoming|inbound|in|inbox|empfangen|eingehend|reçu|entrant|recibid[oa]|entrante"
    "|recebid[oa]|ricevut[oa]|ontvangen|inkomend|входящ\\w+|получен\\w*|接收|收到|受信|수신|←|<-"
)
_SIDES = re.compile(rf"(?:\w+\W+)?(?:(?P<out>{_OUT})|{_IN})(?:\W+\w+)?\W*|(?P<letter>o)|i")
_UNSENT = re.compile(r"drafts?|failed|queued|unsent|undelivered|pending|scheduled|entwurf|borrador|brouillon")
_FLAG = re.compile(
    r"(?:z?is|key)?(?:fromme|sentbyme|outgoing|outbound)|is(?:sender|send|sent|me|mine|self|out)"
    r"|(?P<reversed>(?:is)?(?:incoming|inbound)|isreceived)|(?P<weak>out|mine)"
)
_DIRECTION = re.compile(
    r".*(?:direction|richtung|richting|direzione|kierunek|направление|方向).*|dir|inout|sens|sentreceived"
)
_KIND = re.compile(r"(?:message|msg|sms)?(?:typ[eo]?|tipo|тип|kind|folder|box)")
_TRUE = {"1", "1.0", "true", "t", "yes", "y", "x"}
_PARTY = r"^(?:From|To): +"
"""A forensic report of SMS has one column for both."""


class Direction(NamedTuple):
    sent: pd.Series
    unknown: pd.Series
    """The rows whose value is blank or not understood."""
    values: tuple[str, ...]
    column: str


def direction(file: InputFile, table: pd.DataFrame, author: str | None, text: str = "") -> Direction | None:
    """None if no column gives it. Beside a plainly named author, only one that is named for it can."""
    told = file.request.options.sent_value or ""
    if told == NO_DIRECTION:
        return None
    names = {column: plain_name(column.rpartition(".")[2]) for column in table.columns if column != text}
    sample = table.iloc[:: len(table) // _SAMPLE_ROWS + 1]
    overrules = not is_plain_author(author) or (author is not None and names_a_contact(author))
    is_contact = author is not None and is_contact_column(author)
    named, _, told = told.rpartition("=")
    chosen = {value.strip().lower() for value in told.split(",")} - {""}
    unclear = None
    # A status is "Sent" only until the message is delivered, so it comes last.
    for column in sorted(names, key=lambda column: (-_weight(names[column]), "status" in names[column])):
        name, weight = names[column], _weight(names[column])
        if column != named if named else not (weight or overrules):
            continue
        values = set(lowered(sample[column]).unique())
        if values and not chosen and all(re.match("from: |to: ", one) for one in values):
            sent = lowered(table[column]).str.startswith("to: ")
            return Direction(sent, sent & False, (), column)
        if len(values) > _MOST_VALUES or (column == author and not named):
            continue
        cells = lowered(table[column])
        is_android = name in {"type", "msgbox"} and {"address", "date"} <= set(names.values())
        sides = _sides(cells, name, is_android)
        if not chosen.isdisjoint(cells.unique()) or (chosen and weight > 1 and file.is_one_of_several):
            return _direction(cells, _with_chosen(sides, cells, chosen), column)
        both = len(set(sides.values())) == 2
        clear = sides and (True in sides.values() or values <= {"", *sides} or weight < 2)
        telling = weight or is_android or both or {"outgoing", "incoming"} & sides.keys()
        odd = _FLAG.fullmatch(name) and values - {"", *sides}
        if clear and telling and not odd and cells.isin(list(sides)).mean() >= 0.3:
            return _direction(cells, sides, column)
        # Beside a contact, who did not write both sides, any column of few values may be the direction.
        may_be = is_contact and 1 < len(values) <= min(4, len(table) - 1) and (weight or len(table) > 5)
        if (weight > 1 or may_be) and unclear is None and _needs_direction(table, author, cells):
            unclear = _direction(cells, {}, column)
    if unclear and not file.request.questioned:
        firsts = table.groupby(lowered(table[unclear.column]))[text or unclear.column].first()
        shown = some_of([f"{value} (as for “{str(firsts[value])[:60]}”)" for value in unclear.values])
        raise DirectionError(
            f"{file.name} may say in its column {unclear.column} who sent each message, but its values are "
            f"not understood: {shown}. Say which means sent by the phone's owner, or "
            f'"{NO_DIRECTION}" if it is no phone\'s table (--sent-value).',
            unclear.values,
        )
    return None


def _weight(name: str) -> int:
    """2 for a column that is named as a direction, and 1 for a kind, which may be one."""
    flag = _FLAG.fullmatch(name)
    return (
        2 if (flag and not flag["weak"]) or _DIRECTION.fullmatch(name) else int(bool(_KIND.fullmatch(name)))
    )


def _sides(cells: pd.Series, name: str, is_android: bool) -> dict[str, bool]:
    """For each value that is understood, whether it means that the owner wrote the message."""
    values = set(cells.unique())
    if flag := _FLAG.fullmatch(name):
        no = values & FALSE - {""} or values & {""}  # Some tables leave the cell empty for a no.
        # A spreadsheet saves TRUE in its own language.
        yes = values & _TRUE or (others if len(others := values - FALSE) == 1 else set())
        return dict.fromkeys(yes, not flag["reversed"]) | dict.fromkeys(no, bool(flag["reversed"]))
    if is_android and values <= set("123456"):  # 1 is the inbox.
        return {value: value != "1" for value in values}
    found = {value: side for value in values if (side := _SIDES.fullmatch(value.replace("_", " ")))}
    exact = {value for value in found if re.fullmatch(f"{_OUT}|{_IN}", value)}
    sides = {value: bool(side["out"] or side["letter"]) for value, side in found.items()}
    if _weight(name) < 2 and len(set(sides.values())) < 2:  # "Opt out" is a kind, and no direction.
        sides = {value: sides[value] for value in exact}
    return sides and sides | dict.fromkeys(filter(_UNSENT.fullmatch, values), True)


def _with_chosen(sides: dict[str, bool], cells: pd.Series, chosen: set[str]) -> dict[str, bool]:
    """If no value is known to mean received, the commonest of the others does. A third may be a draft."""
    others = [value for value in cells.value_counts().index if value and value not in chosen]
    received = [value for value in others if sides.get(value) is False] or others[:1]
    return sides | dict.fromkeys(received, False) | dict.fromkeys(chosen, True)


def _direction(cells: pd.Series, sides: dict[str, bool], column: str) -> Direction:
    sent = cells.isin([value for value, is_sent in sides.items() if is_sent])
    return Direction(sent, ~cells.isin(list(sides)), tuple(sorted(set(cells.unique()) - {""})), column)


def _needs_direction(table: pd.DataFrame, author: str | None, cells: pd.Series) -> bool:
    """Not if each name keeps to one direction, as a true sender's does."""
    if not cells.ne("").any() or (author in table and _names_the_writer(table, str(author))):
        return False
    if author not in table or names_a_contact(str(author)):
        return True
    names = as_strings(table[author]).str.strip()
    return bool(cells.groupby(names).nunique().max() > 1 or names.isin(["", *OWNER_NAMES]).any())


def _names_the_writer(table: pd.DataFrame, author: str) -> bool:
    has_recipient = any(
        {"to", "recipient", "recipients", "receiver"} & set(words_of(one)[:1]) for one in table
    )
    plainly = "author" in words_of(author) or rank("author", author) == 0
    return plainly or (has_recipient and not names_a_contact(author))


def without_party(authors: pd.Series) -> pd.Series:
    return authors.str.replace(_PARTY, "", regex=True)


def owners_rows(table: pd.DataFrame, author: str, sent: pd.Series, *, named: bool) -> tuple[pd.Series, bool]:
    """The `sent` rows on which the column `author` lacks the writer, or all if the user has `named` them.

    Also whether it names the contact: it is called so, or one name stands on the rows of both directions.
    """
    if author not in table:  # A file of one conversation is named after the contact.
        return sent & (not sent.all()), True
    names = as_strings(table[author]).str.strip()
    nameless = sent & names.isin(["", *OWNER_NAMES])
    senders = set(names[sent & ~nameless].unique())
    on_both_sides = not senders.isdisjoint(names[~sent].unique())
    if not _names_the_writer(table, author) and (
        names_a_contact(author) or (not sent.all() and (on_both_sides or len(senders) > 1))
    ):
        return sent, True
    return sent if named and len(senders) <= 1 else nameless, False
