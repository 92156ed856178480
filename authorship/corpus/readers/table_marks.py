"""Columns by which a table says that a row's words are not those of the person named in it."""

from collections.abc import Iterator

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.readers.common.columns import plain_name
from authorship.text.cells import as_strings

_FLAGS = {
    name: reason
    for reason, names in {
        reasons.REPOST: "isretweet isrepost retweetedstatusid retweetedstatusidstr retweetedtweet",
        reasons.FORWARD: "isforward isforwarded forwarded forwardedfrom fwdfrom",
    }.items()
    for name in names.split()
}
# A spreadsheet saves FALSE in its own language.
_FALSE = {"", "-", "0", "0.0", "f", "false", "n", "n/a", "no", "na", "nan", "none", "null"}
_FALSE |= {"falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь", "nein", "non"}
_KIND_COLUMNS = {"type", "tweettype", "posttype", "messagetype", "direction"}
_REPOST_KINDS = {"retweet", "retweeted", "repost"}
_OUTGOING = {"sent", "outgoing"}
_INCOMING = {"received", "incoming"}
_CONTACT_COLUMNS = {"name", "contact", "contactname", "address", "number", "phone", "phonenumber"}


def marked_rows(table: pd.DataFrame, author: str | None) -> Iterator[tuple[pd.Series, str]]:
    """Each set of rows to leave out, with its reason. `author` names the author's column."""
    for column in table.columns:
        name = plain_name(column)
        if name not in _FLAGS and name not in _KIND_COLUMNS:
            continue
        cells = as_strings(table[column]).str.strip().str.lower()
        if name in _FLAGS:
            yield ~cells.isin(_FALSE), _FLAGS[name]
            continue
        yield cells.isin(_REPOST_KINDS), reasons.REPOST
        # A phone's log names the other party, also on the messages that the phone's owner wrote.
        if plain_name(author or "") in _CONTACT_COLUMNS and cells.isin(_INCOMING).any():
            yield cells.isin(_OUTGOING), reasons.NO_AUTHOR
