"""Choosing a table's author, text and time: by name, or else by content."""

import re
from collections.abc import Callable

import pandas as pd

from authorship.corpus.cleaning import ONLY_EMOJI, UNSPACED
from authorship.corpus.options import FILE_NAME, FOLDER_NAME, OWNER, ColumnError, ReadOptions
from authorship.corpus.ranks import author_in, doubt, is_plain_author
from authorship.corpus.readers.common import column_names as names
from authorship.corpus.readers.common.column_names import plain_name
from authorship.corpus.readers.common.times import parse_times
from authorship.text.cells import as_strings, matches

_SAMPLE_ROWS = 2_000

# Columns that look like an author or a text by their content, and are not.
_DECOY = re.compile(
    r".*(description|bio|location|title|subject|file(name)?|path|url|link|source|client|lang(uage)?|sentiment"
    r"|topic|category|type|kind|genre|gender|country|city|channel|subreddit|platform|board|forum|thread|section"
    r"|group|room|chat|conversation|session|folder|status|service|direction|protocol|format|count|label|query)"
    r"|split|to|recipient|inreplyto.*|likes|retweets|score|year|age|hashtags?|mentions?|ext|app"
    r"|labels|class|target|polarity|emotion|stance|rating|keywords?|tags?|product|brand|party|flair"
)
_LETTER_OR_EMOJI = r"[A-Za-z\x{c0}-\x{10ffff}]"
"""Roughly. RE2 takes milliseconds to compile the exact classes."""
_LABELS = "true false yes no positive negative neutral pos neg spam ham real fake male female train test"


class ColumnChooser:
    """Chooses the columns of one table. `guessed` lists the roles whose column does not plainly say so."""

    def __init__(self, table: pd.DataFrame, name: str, options: ReadOptions) -> None:
        self._sample = table.iloc[:: max(1, len(table) // _SAMPLE_ROWS)]
        self._table, self._name, self._options = table, name, options
        self._taken: set[str] = set()
        self.columns = (*table.columns, FILE_NAME, FOLDER_NAME, OWNER)
        self.guessed: list[str] = []

    def choose(self, role: str, *, required: bool) -> str | None:
        """Call for the text first, then the time, then the author: a column fills one role."""
        asked = getattr(self._options, f"{role}_column")
        if asked == "" and not required:
            return None
        found = self._as_asked(role, asked) if asked else self._found(role)
        if len(found) == 1 or (found and role == "time"):
            if not asked and not _is_plainly(role, found[0]):
                self.guessed.append(role)
            self._taken.add(found[0])
            return found[0]
        if not required and not asked:
            return None
        if found:
            problem = f"has several columns that could be the {role}: {', '.join(found)}"
        else:
            missing = f"no column named {asked!r}" if asked else f"no {role} column"
            problem = f"has {missing}. Its columns are: {', '.join(self._table.columns[:40])}"
        message = f"{self._name} {problem}. Choose the {role} column (--{role}-column)."
        if role == "author" and not found:
            message += (
                f' If one person wrote it all, choose "{FILE_NAME}", or "{OWNER}" and give their name '
                "(--owner). If the author is part of an address or a path, say which (--author-pattern)."
            )
        raise ColumnError(message, role, self.columns, ambiguous=bool(found))

    def note_on_times(self) -> str:
        """For a table that is read without times, though a column may have them."""
        if self._options.time_column == "":
            return ""
        for column in self._free():
            if names.is_exact("time", column) and len(values := self._values(column)):
                return f"The times in {column!r} could not be read, such as {values.iloc[0][:40]!r}."
        found = self._by_content("time")
        return f"No times were read. If {found[0]!r} has them, choose it (--time-column)." if found else ""

    def likeliest(self, role: str, *, by_content: bool) -> str | None:
        """The column that would be chosen, or the first of several that tie."""
        asked = getattr(self._options, f"{role}_column")
        found = (self._as_asked(role, asked) if asked else []) or self._by_name(role)
        return next(iter(found or (self._by_content(role) if by_content else [])), None)

    def _found(self, role: str) -> list[str]:
        """A column that is plainly named but holds nothing of use is the last resort."""
        # A table that names its author and text plainly would name its time too.
        is_named = (
            role == "time" and self._taken and not self.guessed and any(map(is_plain_author, self._free()))
        )
        found = self._by_pattern(role) or self._by_name(role) or ([] if is_named else self._by_content(role))
        return (
            found or [column for column in self._free() if role != "time" and _is_plainly(role, column)][:1]
        )

    def _by_pattern(self, role: str) -> list[str]:
        """The first column that mostly fits the analyst's pattern, or else the file's path."""
        if role != "author" or not (pattern := self._options.author_pattern):
            return []
        for column in self._free():
            values = self._values(column).head(50)
            if sum(bool(author_in(value, pattern)) for value in values) > len(values) / 2:
                return [column]
        return [FILE_NAME] if author_in(self._name, pattern) and not self._by_name(role) else []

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
        ranks = {column: rank for column in self._free() if (rank := names.rank(role, column)) is not None}
        if role == "time":
            timed = [column for column in ranks if _holds_times(self._values(column))]
            return sorted(timed, key=self._time_order) if len(timed) > 1 else timed
        if len(ranks) == 1 and _is_plainly(role, *ranks) and role == "author":
            return list(ranks)
        named = {c: rank for c, rank in ranks.items() if _can_be(role, self._values(c), rank)}
        best = [column for column, rank in named.items() if rank == min(named.values())]
        if role == "author" and len(best) > 1:  # Beside a handle, user_name is the name on display.
            best = [c for c in best if not re.fullmatch(r"(?i)user[_. ]name", c)] or best
        return [c for c in best if c == best[0] or not self._table[c].equals(self._table[best[0]])]

    def _time_order(self, column: str) -> tuple[float, ...]:
        """The message's own time, to the minute, before that of its chat or its day."""
        rank, values = names.rank("time", column) or 0, self._values(column)
        has_clock = matches(values, r"[1-9]\d?:\d\d|:[0-5][1-9]|:[1-5]0|^\d{9}").any()
        return (
            rank >= names.OTHER_TIME,
            not names.is_exact("time", column),
            not has_clock,
            rank,
            -values.nunique(),
        )

    def _by_content(self, role: str) -> list[str]:
        fits = _FITS[role]
        free = [c for c in self._free() if not (_DECOY.fullmatch(plain_name(c)) or names.is_someone_elses(c))]
        if role == "time":
            free = [column for column in free if not names.is_other_date(column)]
        if role == "author":
            free = [column for column in free if not _is_id_of_a_thing(column)]
        found = [column for column in free if len(values := self._values(column)) and fits(values)]
        if role == "author" and found:  # In a dump, the topics repeat and the authors hardly do.
            found = [c for c in free if c in found or _may_be_names(c, self._values(c))]
            found = found if len(found) > 1 or not doubt(self._values(found[0])) else []
        if role == "text" and len(self._table.columns) == 1:
            found = free
        return found


def _is_plainly(role: str, column: str) -> bool:
    """Whether the column's name leaves no doubt about its role."""
    vague = role == "text" and (names.rank(role, column) or 0) >= names.VAGUE_TEXT
    return names.is_exact(role, column) and not vague


def _is_id_of_a_thing(column: str) -> bool:
    """As "documentID" is. An author's id is known by its name."""
    words = names.words_of(column)
    return len(words) > 1 and words[-1] == "id"


def _can_be(role: str, values: pd.Series, rank: float = 0) -> bool:
    if role != "text" or values.empty:
        return not values.empty
    return _is_prose(values) if rank >= names.VAGUE_TEXT else matches(values, _LETTER_OR_EMOJI).mean() >= 0.5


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
