"""Quotations and forwards, known by repeating an earlier message of someone else in the same file."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from authorship.text.cells import matches

_MARKED = re.compile(r"^ {0,3}>+ ?(?=[^\W_]|[\"'“(\[@#])(.*)\n?", re.MULTILINE)
_TEXTS_TRIED, _LOOKING_BACK, _CONFIRMED_SHARE = 50, 300, 0.5
_KEY = 20
"""So many characters open a line that counts as repeated. Anyone may write a shorter one."""
_LONG = 80
"""So many characters in a row are not written twice by chance, or as a set phrase."""
_ANNOUNCED = r"(?m):\s*$|(?:said|wrote|schrieb|écrit|dijo|escribió|scritto|schreef|Quote)[^\n:]*: |Posted by"
_START = re.compile(r'(?:^|: )[ \t>|"“„«↑]{0,8}(?=\S)', re.MULTILINE)
_WORD = re.compile(r"\S+")
_CLOSING = re.compile(r'["”“»]?\s{0,4}(?:Click to expand\.*…?)?')
_LABEL = re.compile(r"(?:Quote|Zitat|Citation|Cita) ?:\s{0,4}\Z")


def without_marked_lines(rows: pd.DataFrame) -> pd.Series:
    """The texts that lose their ">" lines: those that repeat someone else, and all if most do.

    Otherwise ">" is a way of writing.
    """
    texts = rows["text"]
    marked = np.flatnonzero(matches(texts, r"(?m)^ {0,3}>"))
    tried = [
        place for place in marked[:: len(marked) // _TEXTS_TRIED + 1] if _MARKED.search(texts.iloc[place])
    ]
    confirmed = []
    for place in tried:
        near = rows.iloc[max(place - _LOOKING_BACK, 0) : place + _LOOKING_BACK]
        others = _MARKED.sub("", "\n".join(near["text"][near["author"] != rows["author"].iloc[place]]))
        lines = [line.strip(" .…") for line in _MARKED.findall(texts.iloc[place])[:20]]
        if any(len(re.sub(r"\S*://\S*|@\w+", "", line)) >= 12 and line[:_LONG] in others for line in lines):
            confirmed.append(place)
    if not confirmed:
        return texts.head(0)
    names = set(rows["author"].unique())
    quoting = marked if len(confirmed) >= _CONFIRMED_SHARE * len(tried) else np.array(confirmed)
    return texts.iloc[quoting].map(lambda text: _without_marks(text, names))


def _without_marks(text: str, names: Collection[str]) -> str:
    kept: list[str] = []
    for line in text.split("\n"):
        if not (_MARKED.match(line) or line.strip() == ">"):
            kept.append(line)
        elif kept and kept[-1].endswith(":") and any(word in names for word in kept[-1][:-1].split()[:8]):
            kept.pop()  # "ada wrote:"
    return _tidy("\n".join(kept))


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).strip()


class _Origin(NamedTuple):
    """The first line in the file with some opening."""

    turn: int
    sender: str
    text: str


def without_repeated_words(rows: pd.DataFrame, *, unannounced: bool) -> pd.Series:
    """The texts that lose what they repeat after a line that names its writer, as in "ada said:".

    `unannounced` takes any whole message or long passage that is repeated for a quotation.
    """
    if not (unannounced or matches(rows["text"], _ANNOUNCED).any()):
        return rows["text"].head(0)  # Most tables end here, and need not be sorted or split into lines.
    if rows["time"].notna().all():
        rows = rows.sort_values("time", kind="stable")
    texts = rows["text"]
    turns = np.flatnonzero(
        (texts.str.len() >= _KEY).to_numpy() if unannounced else matches(texts, _ANNOUNCED)
    )
    quoting = texts.iloc[turns].tolist()
    origins = _origins(rows, {text[start : start + _KEY] for text in quoting for start in _starts(text)})
    senders = rows["author"].iloc[turns].tolist()
    own = [
        _own(text, sender, int(turn), origins, unannounced)
        for text, sender, turn in zip(quoting, senders, turns, strict=True)
    ]
    return pd.Series(own, texts.index[turns], dtype="str")


def _starts(text: str) -> Iterator[int]:
    return (found.end() for found in _START.finditer(text) if found.end() + _KEY <= len(text))


def _origins(rows: pd.DataFrame, keys: set[str]) -> dict[str, _Origin]:
    split = pc.split_pattern(pa.array(rows["text"], pa.large_string()), "\n")
    openings = pc.utf8_slice_codeunits(pc.list_flatten(split), 0, _KEY)
    wanted = pc.is_in(openings, pa.array(list(keys), pa.large_string()))
    turns = pd.Series(pc.list_parent_indices(split).filter(wanted), openings.filter(wanted).to_pylist())
    turns = turns[~turns.index.duplicated()]
    places = turns.unique()  # A text is held once, however many of its lines are wanted.
    first = rows.iloc[places]
    origins = map(_Origin, places.tolist(), first["author"].tolist(), first["text"].tolist())
    by_turn = {origin.turn: origin for origin in origins}
    return {key: by_turn[turn] for key, turn in zip(turns.index, turns.tolist(), strict=True)}


def _own(text: str, sender: str, turn: int, origins: dict[str, _Origin], unannounced: bool) -> str:
    kept, done, compared = [], 0, 0
    for start in _starts(text):
        origin = origins.get(text[start : start + _KEY])
        if start < compared or origin is None or origin.turn >= turn or origin.sender == sender:
            continue
        end, is_all = _repeated(text, start, origin)
        compared = end
        begin = _announcement(text, done, start, origin.sender)
        if begin is None:
            begin = max(text.rfind("\n", done, start) + 1, done)
            is_apart = not re.search(r"\w", text[begin:start] + text[end : end + 200].partition("\n")[0])
            # A short message that is all another's is a "me too", or a greeting that everyone types.
            has_more = re.search(r"\w", text[:begin][-200:] + text[end : end + 200])
            is_whole = is_all and has_more and end - start >= 2 * _KEY
            if not (unannounced and is_apart and (is_whole or end - start >= _LONG)):
                continue
        if end - start >= _KEY and not text.startswith(("http", "www."), start):
            closing = _CLOSING.match(text, end)
            kept.append(text[done:begin])
            done = closing.end() if closing else end
    return _tidy("".join([*kept, text[done:]])) if kept else text


def _repeated(text: str, start: int, origin: _Origin) -> tuple[int, bool]:
    """Where the repetition ends, however its lines are wrapped; and whether it is all of the origin."""
    key = text[start : start + _KEY]
    begin = 0 if origin.text.startswith(key) else origin.text.find(f"\n{key}") + 1
    end, ours = start, _WORD.finditer(text, start)
    for theirs in _WORD.finditer(origin.text, begin):
        word = next(ours, None)
        if word is None or not word[0].startswith(theirs[0]):
            return end, False
        end = word.start() + len(theirs[0])
    return end, begin == 0


def _announcement(text: str, done: int, start: int, writer: str) -> int | None:
    """Where the few words begin that name the `writer` of what follows, if there are such words."""
    before = text[max(done, start - 150) : start].rstrip(' \t\n>|"“„«↑')
    line = before.rpartition("\n")[2]
    named = writer and re.search(rf"(?<![\w@]){re.escape(writer)}(?!\w)", line)
    if not named or len(line.split()) > 14 or not (line.endswith(":") or "Posted by" in line):
        return None
    above = _LABEL.sub("", before[: len(before) - len(line)])
    # On the same line, the sender's own words may come first.
    own = re.match(r".*[.!?] ", line[: named.start()])
    return max(done, start - 150) + (len(before) - len(line) + own.end() if own else len(above))
