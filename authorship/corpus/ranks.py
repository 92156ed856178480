"""Who wrote what is decided by rank. A lower rank never overrules a higher one.

1. What the analyst said: `ReadOptions`, such as a layout or an author pattern.
2. A known program's exact format, whatever the names look like.
3. A table's plainly named columns. Only a column named as a direction or a kind of event overrules them.
4. An inference from a template, a path or a column's content. It is shown, and in doubt reading asks.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from authorship.corpus.readers.common.column_names import NAME_RANK, is_exact, rank

LABEL = re.compile(
    r"(?i:[qaf]|p\.?s\.?|n\.?b\.?|notes?|warning|question|answer|edit|update|tip|example|step \d+"
    r"|frage|antwort|hinweis|achtung|pregunta|respuesta|nota|aviso|réponse|вопрос|ответ)"
)
"""What a letter or an FAQ puts before a colon."""
_NUMBER = re.compile(r"[^\w+]*\d{1,6}(?:[.,]\d+)?\W*|[^\w+]*\d{1,6}[.):|]? .*")
_SIGNS = set("!\"#$%&'*,-./:;<=>?[]|·•»—–")
"""Not those of a handle or a phone number."""
_FEWEST_TO_RECUR, _NEARLY_ALL = 10, 0.9


def is_plain_author(column: str | None) -> bool:
    """Rank 3: "author" or "sender", unlike "name" or "contact"."""
    return column is not None and is_exact("author", column) and (rank("author", column) or 0) < NAME_RANK


def doubt(authors: Iterable[str], events: int = 0) -> str:
    """Why these inferred authors, one for each message, are implausible. Empty if they are not.

    >>> doubt(["#1", "#2", "#3"]), doubt(["Ada", "Bo", "Ada"])
    ('they are numbers', '')
    """
    counts = Counter(authors)
    if sum(bool(_NUMBER.fullmatch(name)) for name in counts) >= _NEARLY_ALL * len(counts) > 0:
        return "they are numbers"
    if counts.total() >= _FEWEST_TO_RECUR and len(counts) >= _NEARLY_ALL * counts.total():
        return "nearly every message would have an author of its own"
    if len(counts) > 1 and len(firsts := {name[:1] for name in counts}) == 1 and firsts <= _SIGNS:
        return "they all begin with the same sign"
    if counts and all(LABEL.fullmatch(name) or re.fullmatch(r"\([^)]*", name) for name in counts):
        return "they are no names"
    return "most lines would have no author" if events > 5 * counts.total() > 0 else ""


def author_in(address: str, pattern: str) -> str:
    """What stands for NAME in the last parts of a path or address that fit. `*` is anything but "/".

    >>> author_in("https://x.com/wren/status/1", "x.com/NAME"), author_in("a/Essay_wren_2.txt", "*_NAME_*")
    ('wren', 'wren')
    """
    found = _compiled(pattern).fullmatch(address[:500].replace("\\", "/"))
    return found[1].strip() if found else ""


@lru_cache(maxsize=100)
def _compiled(pattern: str) -> re.Pattern[str]:
    parts = re.split(r"(NAME|\*+|…)", pattern.replace("\\", "/").strip("/"))
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = ["([^/]+?)" if part == "NAME" else "[^/]*?" for part in parts[1::2]]
    return re.compile(rf"(?:.*/)?(?:www\.)?{''.join(parts)}(?:/.*|\.(?:txt|md|docx|odt|rtf|pdf|csv|json))?")
