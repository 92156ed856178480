"""Finding a table's header, and its author, text and time: by name, or else by content."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import pandas as pd

from authorship.corpus.cleaning import ONLY_EMOJI, UNSPACED
from authorship.corpus.options import FILE_NAME, FOLDER_NAME, ColumnError, ReadOptions
from authorship.corpus.readers.common.times import parse_times
from authorship.text.cells import as_strings
from authorship.text.matching import matches

HEADER_ROWS = 50
"""How far down a header is looked for."""
_SAMPLE_ROWS = 2_000

# Best first. The names on one line fit equally well.
_NAMES = {
    "author": (
        "author writer autor auteur autore verfasser 作者 автор",
        "screenname username handle userscreenname userusername userhandle authorusername authorhandle "
        "authorscreenname twitterhandle",
        "authorname user sender sendername from speaker account accountname poster postedby writtenby "
        "usuario utilisateur benutzer nutzer absender 用户",
        "name displayname nickname nick person nombre nom nome",
        "authorid userid senderid fromid accountid",
    ),
    "text": (
        "fulltext",
        "text tweet body message content post comment tweettext tweetcontent messagetext messagebody "
        "posttext commenttext commentbody rawcontent contents texts tweets messages msg sms texto texte "
        "testo tekst nachricht inhalt mensaje mensagem contenido contenu 内容 文本 текст сообщение",
        "status caption review reviewtext document sentence utterance",
    ),
    "time": (
        "createdat createdutc timestamp datetime timestampms",
        "date datum fecha data 日期 дата",
        "time created createdtime creationdate datecreated posted postedat postdate published publishedat "
        "sent sentat tweetcreatedat tweetcreated tweettime ts when zeit 时间",
    ),
}
_RANKS = {
    role: {name: rank for rank, line in enumerate(lines) for name in line.split()}
    for role, lines in _NAMES.items()
}
# Columns that look like an author or a text by their content, and are not.
_DECOY = re.compile(
    r"(user|author)?(description|bio|location)|title|subject|file(name)?|path|url|link|source|client|lang"
    r"(uage)?|sentiment|topic|category|type|kind|genre|gender|country|city|channel|subreddit|platform|split"
    r"|to|recipient|inreplyto.*|.*count|likes|retweets|score|year|age|hashtags?|mentions?"
    r"|labels?|class|target|polarity|emotion|stance|rating|query|keywords?|tags?|product|brand|party|flair"
)
_LABELS = "true false yes no positive negative neutral pos neg spam ham real fake male female train test"


def plain_name(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name[:200].casefold())


def roles_named(cells: Sequence[str], options: ReadOptions) -> set[str]:
    """Which of author, text and time a row of cells names, if it is a header."""
    names = set(map(plain_name, cells))
    return {
        role
        for role, ranks in _RANKS.items()
        if names & ranks.keys() or plain_name(getattr(options, f"{role}_column") or "") in names - {""}
    }


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> tuple[int, list[str]]:
    """Where the data begins among a table's first rows, below any title, and the names of the columns."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        return len(rows), []
    usual = Counter(count for count in reversed(filled) if count).most_common(1)[0][0]
    first = next(index for index, count in enumerate(filled) if count >= usual)
    named = [len(roles_named(row, options)) for row in rows]
    best = named.index(max(named))
    if named[best] < 2:  # One telling word further down is more likely a message than a header.
        best = first
    cells = [cell.strip() for cell in rows[best]]
    labels = all(len(cell.split()) <= 4 for cell in cells)
    if named[best] >= 2 or (named[best] and labels) or _is_header(rows[best], rows[best + 1 :]):
        return best + 1, _distinct(cells)
    if not any(named[:first]) and usual > 1:  # Without a header, a row with an empty cell is still a row.
        first = next(i for i, row in enumerate(rows) if i == first or _is_like(row, rows[first:]))
    return first, _distinct([""] * len(cells))


def _is_like(row: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    return any(cell and cell == same for other in others for cell, same in zip(row, other, strict=False))


def _is_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Short labels, none of them a number or a value of its own column."""
    labels = all(re.fullmatch(r"([^\W\d][\w.()/-]{0,30}( [\w()/-]{1,20}){0,2})?", c.strip()) for c in row)
    return labels and len(row) > 1 and bool(below) and not _is_like(row, below)


def _distinct(cells: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for number, cell in enumerate(cells, start=1):
        seen[cell] += 1
        names.append(f"column {number}" if not cell else cell if seen[cell] == 1 else f"{cell} ({number})")
    return names


class ColumnChooser:
    """Chooses the columns of one table. `guessed` lists the roles that were filled by content."""

    def __init__(self, table: pd.DataFrame, name: str, options: ReadOptions) -> None:
        self._sample = table.iloc[:: max(1, len(table) // _SAMPLE_ROWS)]
        self._table, self._name, self._options = table, name, options
        self._taken: set[str] = set()
        self.columns = (*table.columns, FILE_NAME, FOLDER_NAME)
        self.guessed: list[str] = []

    def choose(self, role: str, *, required: bool) -> str | None:
        """Call for the text first, then the time, then the author: a column fills one role."""
        asked = getattr(self._options, f"{role}_column")
        if asked == "" and not required:
            return None
        found = self._as_asked(role, asked) if asked else self._by_name(role) or self._by_content(role)
        if len(found) == 1 or (found and role == "time"):
            self._taken.add(found[0])
            return found[0]
        if not required and not asked:
            return None
        if found:
            problem = f"has several columns that could be the {role}: {', '.join(found)}"
        else:
            missing = f"no column named {asked!r}" if asked else f"no {role} column"
            problem = f"has {missing}. Its columns are: {', '.join(self._table.columns[:40])}"
        hint = f', or "{FILE_NAME}" if one person wrote it all' if role == "author" and not found else ""
        raise ColumnError(f"{self._name} {problem}. Choose the {role} column{hint}.", role, self.columns)

    def _as_asked(self, role: str, asked: str) -> list[str]:
        offered = self.columns if role == "author" else tuple(self._table.columns)
        if asked in offered:
            return [asked]
        return [column for column in offered if column.casefold() == asked.strip().casefold()]

    def _free(self) -> list[str]:
        """The columns that no other role has taken or was promised."""
        promised = {self._options.author_column, self._options.text_column, self._options.time_column}
        return [column for column in self._table.columns if column not in self._taken | promised]

    def _values(self, column: str) -> pd.Series:
        values = as_strings(self._sample[column]).str.strip()
        return values[values != ""]

    def _by_name(self, role: str) -> list[str]:
        ranks = {c: _RANKS[role].get(plain_name(re.sub(r" \(\d+\)$", "", c))) for c in self._free()}
        named = {column: rank for column, rank in ranks.items() if rank is not None}
        if role == "time":
            return sorted((c for c in named if _holds_times(self._values(c))), key=named.__getitem__)
        if len(named) > 1:
            usable = {c: rank for c, rank in named.items() if _can_be(role, self._values(c))}
            named = usable or named
        best = [column for column, rank in named.items() if rank == min(named.values())]
        if role == "author" and len(best) > 1:  # Beside a handle, user_name is the name on display.
            best = [c for c in best if not re.fullmatch(r"(?i)user[_. ]name", c)] or best
        return [c for c in best if c == best[0] or not self._table[c].equals(self._table[best[0]])]

    def _by_content(self, role: str) -> list[str]:
        fits = _FITS[role]
        free = [column for column in self._free() if not _DECOY.fullmatch(plain_name(column))]
        if role == "time":  # An account's or a download's date is not the message's.
            free = [c for c in free if not re.search("user|author|account|birth|join|retriev", c.lower())]
        found = [column for column in free if len(values := self._values(column)) and fits(values)]
        if role == "author" and found:  # In a dump, the topics repeat and the authors hardly do.
            found = [c for c in free if c in found or _may_be_names(c, self._values(c))]
        if role == "text" and len(self._table.columns) == 1:
            found = free
        if found:
            self.guessed.append(role)
        return found


def _can_be(role: str, values: pd.Series) -> bool:
    return len(values) > 0 and (role != "text" or matches(values, r"[\pL\p{So}]").mean() >= 0.5)


def _holds_times(values: pd.Series) -> bool:
    return _share_of_times(values.iloc[:: len(values) // 20 + 1]) > 0


def _share_of_times(values: pd.Series) -> float:
    """In the day-month order that reads more of them."""
    shares = (parse_times(values, day_first=order).notna().mean() for order in (True, False))
    return float(max(shares)) if len(values) else 0.0


def _is_prose(values: pd.Series) -> bool:
    wordy = matches(values, rf"\pL.*\s.*\s|\s.*\s.*\pL|{UNSPACED}.{{3}}|{ONLY_EMOJI}") & ~matches(
        values, r"^[\[{][\"'{]"
    )
    return bool(wordy.mean() >= 0.5 and values.nunique() > len(values) / 3 and not _is_times(values))


def _is_times(values: pd.Series) -> bool:
    if (
        matches(values, r"^.{0,30}(\d:\d\d|\d[./-]\d\d?[./-]\d|\pL{3}.{1,6}\d\d)|^1\d{9}(\d{3})?$").mean()
        < 0.8
    ):
        return False
    return _share_of_times(values.head(30)) >= 0.8


def _is_short(values: pd.Series) -> bool:
    flags = values.str.lower().isin(_LABELS.split()).all()
    short = matches(values, r"^\S{1,60}( \S{1,30}){0,3}$").mean() >= 0.9
    return bool(short and not flags and not _is_times(values))


def _is_names(values: pd.Series) -> bool:
    repeats = values.nunique() <= 0.7 * len(values) or (len(values) < 20 and _can_be("text", values))
    return repeats and _is_short(values)


def _may_be_names(column: str, values: pd.Series) -> bool:
    if not _can_be("text", values) or plain_name(column).endswith("id"):
        return False
    codes = values.str.len().nunique() == 1 and matches(values, r"\d.*\d").mean() > 0.5
    return not codes and not matches(values, "://").any() and _is_short(values)


_FITS: dict[str, Callable[[pd.Series], bool]] = {"text": _is_prose, "time": _is_times, "author": _is_names}
