"""Columns by which a table says that a row's words are not those of the person named in it."""

import re
from collections.abc import Iterator

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.readers.common.column_names import plain_name, words_of
from authorship.text.cells import as_strings

# A spreadsheet saves FALSE in its own language.
FALSE = {"", "-", "0", "０", "0.0", "f", "false", "n", "n/a", "no", "na", "nan", "none", "null"}
FALSE |= {"falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь", "nein", "non"}
_FLAGS = {
    reasons.REPOST: re.compile(r"isretweet|isrepost|retweetedstatusid(?:str)?|retweetedtweet"),
    reasons.FORWARD: re.compile(
        r"(?:is|was)?(?:forward(?:ed)?|fwd)(?:(?:from|origin|sender|name|source|by).*)?"
    ),
    reasons.SYSTEM: re.compile(r"is(?:system|service)(?:message)?|system(?:message|event)"),
    reasons.BOT: re.compile(r"(?:author|user|sender|from)isbot"),
}
_KIND_COLUMNS = {"type", "kind", "subtype", "direction"}
_KINDS = {
    reasons.REPOST: re.compile(r"retweet(?:ed)?|repost"),
    reasons.FORWARD: re.compile(r"forwarded(?: message)?"),
    reasons.SYSTEM: re.compile(
        r"(?:system|service|notification|notice|tapback|reaction)(?:[ _-]?message)?|call(?:[ _-]\w+)?"
        r"|(?:threadactivity|event)/.*|group[ _-].*(?:change|update)"
        r"|系统消息|1000[02]"  # WeChat's.
    ),
}
_MESSAGE_KIND = re.compile("message|text|[sm]ms|chat|incoming|outgoing|sent|received|default|regular|文本")
_SYSTEM_SENDERS = ("System Message", "System Message System Message", "System", "SYSTEM", "系统消息")


def lowered(cells: pd.Series) -> pd.Series:
    return as_strings(cells).str.strip().str.lower()


def marked_rows(
    table: pd.DataFrame, authors: pd.Series, *, from_phone: bool
) -> Iterator[tuple[pd.Series, str]]:
    """Each set of rows to leave out, with its reason."""
    yield authors.isin(_SYSTEM_SENDERS), reasons.SYSTEM
    for column in table.columns:
        name = plain_name(column)
        if reason := next((reason for reason, flag in _FLAGS.items() if flag.fullmatch(name)), ""):
            cells = lowered(table[column])
            flagged = ~cells.isin(FALSE)
            if "forward" in name or "fwd" in name:  # Several numbers count how often others passed it on.
                is_flag = "from" in name or cells.nunique() <= 3 or not cells.str.fullmatch(r"\d*").all()
            else:
                is_flag = reason == reasons.REPOST or cells[flagged].nunique() == 1
            if is_flag:
                yield flagged, reason
        elif _is_kind(column):
            cells = lowered(table[column])
            kinds = cells.unique()[:1_000]
            # Among reviews or topics, "service" is no event.
            of_messages = from_phone or any(map(_MESSAGE_KIND.search, kinds))
            for reason, kind in _KINDS.items():
                if of_messages or reason != reasons.SYSTEM:
                    yield cells.isin(list(filter(kind.fullmatch, kinds))), reason


def _is_kind(column: str) -> bool:
    words = words_of(column)
    about_the_row = set(words[:-1]) <= {"message", "msg", "tweet", "post", "event", "item", "data"}
    return plain_name(column) == "messagetype" or (about_the_row and not _KIND_COLUMNS.isdisjoint(words[-1:]))
