"""Which rows of a phone's table its owner sent. Such a table often names the contact on both sides' rows."""

import re

import pandas as pd

from authorship.corpus.readers.common.column_names import names_a_contact, plain_name, words_of
from authorship.corpus.readers.owner import OWNER_NAMES
from authorship.corpus.readers.table_marks import FALSE, lowered
from authorship.errors import InputError
from authorship.text.cells import as_strings

_SAMPLE_ROWS = 500
_OUT = (
    "sent|send|outgoing|outbound|out|outbox|gesendet|ausgehend|envoyé|sortant|enviad[oa]|saliente|inviat[oa]"
    "|verzonden|uitgaand|исходящ\\w+|отправлен\\w*|发送|发出|送信|발신|→|->"
)
_IN = (
    "received|receive|recv|incoming|inbound|in|inbox|empfangen|eingehend|reçu|entrant|recibid[oa]|entrante"
    "|recebid[oa]|ricevut[oa]|ontvangen|inkomend|входящ\\w+|получен\\w*|接收|收到|受信|수신|←|<-"
)
_SIDES = re.compile(
    rf"(?:(?:sms|mms|imessage|message)[ _-])?(?:(?P<out>{_OUT})|{_IN})(?:[ _-](?:sms|mms|message|items))?"
)
_FLAG = re.compile(
    r"(?:z?is|key)?(?:fromme|sentbyme|outgoing|outbound)|is(?:sender|send|sent|me|mine|self|out)|out|mine"
)
_REVERSED_FLAG = re.compile(r"(?:is)?(?:incoming|inbound)|isreceived")
_TRUE = {"1", "1.0", "true", "yes"}
_PARTY = r"^(?:From|To): +"
"""A forensic report of SMS has one column for both."""


def outgoing(table: pd.DataFrame) -> pd.Series | None:
    """For each row, whether the owner sent it. None if no column gives the direction."""
    names = {column: plain_name(column.rpartition(".")[2]) for column in table.columns}
    sample = table.iloc[:: len(table) // _SAMPLE_ROWS + 1]
    for column, name in names.items():
        if _FLAG.fullmatch(name) or _REVERSED_FLAG.fullmatch(name):
            cells = lowered(table[column])
            if cells.isin(FALSE | {"1"}).mean() > 0.5 or cells.nunique() <= 3 or "me" in name:
                _check_flags(cells, column)
                return ~cells.isin(FALSE) if _FLAG.fullmatch(name) else cells.isin(FALSE - {""})
    # A status is "Sent" only until the message is delivered, so it comes last.
    for column in sorted(
        names, key=lambda column: ("direction" not in names[column], "status" in names[column])
    ):
        values = lowered(sample[column])
        if values.str.match(r"(?:from|to): ").all() and len(values):
            return lowered(table[column]).str.startswith("to: ")
        if values.nunique() <= 12 and _holds_sides(values, names[column]):
            cells = lowered(table[column])
            return cells.isin(
                [one for one in cells.unique() if (side := _SIDES.fullmatch(one)) and side["out"]]
            )
    box = next((column for column, name in names.items() if name in {"type", "msgbox"}), None)
    if box and {"address", "date"} <= set(names.values()):  # Android's own table, in which 1 is the inbox.
        return lowered(table[box]).isin(["2", "3", "4", "5", "6"])
    return None


def _check_flags(cells: pd.Series, column: str) -> None:
    """Any word but a no is taken for a yes, so a third value would give one side's message to the other."""
    values = set(cells.unique()) - FALSE
    if values & _TRUE and (odd := sorted(values - _TRUE)):
        raise InputError(
            f"The column {column} says who sent each message, but holds {odd[0][:40]!r} beside yes and no. "
            "Correct that cell, or delete its row."
        )


def _holds_sides(values: pd.Series, name: str) -> bool:
    sides = {value: side for value in values.unique() if (side := _SIDES.fullmatch(value))}
    both = len({bool(side["out"]) for side in sides.values()}) == 2
    telling = (
        "direction" in name
        or name in {"type", "folder", "box"}
        or bool({"outgoing", "incoming"} & sides.keys())
    )
    return bool(sides) and (both or telling) and values.isin(list(sides)).mean() >= 0.3


def without_party(authors: pd.Series) -> pd.Series:
    return authors.str.replace(_PARTY, "", regex=True)


def owners_rows(table: pd.DataFrame, author: str, sent: pd.Series, *, named: bool) -> pd.Series:
    """The `sent` rows on which the column `author` lacks the writer, or all if the user has `named` them.

    It names the contact if it is called so, or if one name stands on the rows of both directions.
    """
    names = as_strings(table[author]).str.strip()
    nameless = sent & names.isin(["", *OWNER_NAMES])
    senders = set(names[sent & ~nameless].unique())
    has_recipient = any(
        {"to", "recipient", "recipients", "receiver"} & set(words_of(one)[:1]) for one in table
    )
    trusted = "author" in words_of(author) or has_recipient or sent.all()
    on_both_sides = not senders.isdisjoint(names[~sent].unique())
    if names_a_contact(author) or (not trusted and (on_both_sides or len(senders) > 1)):
        return sent
    return sent if named and len(senders) <= 1 else nameless
