"""What makes a text look like a conversation, whether or not its template can be inferred."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

from authorship.corpus.ranks import LABEL
from authorship.corpus.readers.transcript import stamps
from authorship.corpus.readers.transcript.template import (
    EVENT_MARK,
    has_date,
)

SAMPLE_LINES = 300
REACH = 140
"""How far into a line a stamp is looked for."""
MAY_HAVE_STAMP = re.compile(
    r"\d(?:(?::|\sh\s)\d\d|[./-] ?\d\d?[./-] ?\d|\d{3}[年년]|\d{9}|\d{3}.{1,6}\d\.\d\d"
    r"|(?:th|st|nd|rd)?, \d{4}| ?[a-z]{1,7}\.? ago(?! ?[\w.,]))"
)
"""A quick test that spares most lines of prose the stamps' own patterns."""
OPENS_WITH_NAME = re.compile(r"\s*(?:<([^<>\s]+)>|([^\s:]{1,30}(?: [^\s:]{1,30}){0,2}) ?:)\s")
# These take long to compile, and most documents never need them.
_compiled = cache(re.compile)
_EVENT = rf"(?:\W?{stamps.PLAIN}\W?\s+)?{EVENT_MARK}"
_CLOCK = rf"(?<![\w:+]){stamps.PLAIN}"
_OPENING_CLOCK = rf"\W{{0,6}}{stamps.PLAIN}"
_THEN_A_NAME = r"\W{1,6}[^\s:]{1,30}(?: [^\s:]{1,30}){0,2} ?[:>] "
_DATE_AND_NAME = rf"\W{{0,6}}{stamps.DAY_ONLY}{_THEN_A_NAME}"
_STRAY_HEADER = rf"\n[<>* ]{{0,4}}(?P<bracket>[\[(])?{stamps.WORDY}{_THEN_A_NAME}"


def irc_event(line: str) -> re.Match[str] | None:
    return _compiled(_EVENT).match(line) if re.search(r"[*=-]\s|> ", line[:REACH]) else None


def start_of_other_chat(text: str) -> int:
    """Where a line of a message opens like one in some other layout, as when a chat is pasted; or its end."""
    if "\n" not in text or not MAY_HAVE_STAMP.search(text):
        return len(text)
    found = (one for one in _compiled(_STRAY_HEADER).finditer(text) if one["bracket"] or has_date(one))
    return next((one.start() for one in found), len(text))


def _opens_with_clock(line: str) -> bool:
    return bool(MAY_HAVE_STAMP.search(line[:REACH]) and _compiled(_OPENING_CLOCK).match(line[:REACH]))


def is_stamped(line: str) -> bool:
    """Whether a line has a time where a program would put one, and not in the run of a sentence."""
    line = line.strip()
    if not (MAY_HAVE_STAMP.search(line[:REACH]) or MAY_HAVE_STAMP.search(line[-REACH:])):
        return False
    if _opens_with_clock(line) or _compiled(_DATE_AND_NAME).match(line):
        return True
    ends = [line] if len(line) <= 2 * REACH else [line[:REACH], line[-REACH:]]
    for stamp in (
        one for end in ends if MAY_HAVE_STAMP.search(end) for one in _compiled(_CLOCK).finditer(end)
    ):
        before, after = stamp.string[: stamp.start()], stamp.string[stamp.end() :]
        set_off = before.endswith(("[", "(", "\t", "  ", "| ", "— ", "· ")) and not after[:1].isalnum()
        after_a_name = len(before.split()) <= 4 and not re.search(r"\b[a-z]{1,6} $", before)
        by_a_program = has_date(stamp) or stamp["second"] or (stamp["hour"] or "").startswith("0")
        if set_off or (after_a_name and (by_a_program or after[:2] in {"", ": "})):
            return True
    return False


def may_be_a_speaker(name: str) -> bool:
    """Without a stamp, "RT @ada:" and "Now playing:" must not pass for names."""
    first, *others = name.split()
    return not re.match(r"RT\b|[@#*>-]", first) and len(others) < 3 and not any(map(str.islower, others))


def looks_like_conversation(text: str, *, by_names: bool = True) -> bool:
    """Whether many lines have a stamp or, `by_names`, open with one of a few names.

    >>> looks_like_conversation("09:30 Ada tea?\\n09:31 Bo yes please")
    True
    """
    lines = [line for line in text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip()]
    if sum(map(is_stamped, lines)) >= max(2, 0.15 * len(lines)):
        return True
    if not by_names:
        return False
    named = Counter(found[1] or found[2] for found in map(OPENS_WITH_NAME.match, lines) if found)
    if all(map(LABEL.fullmatch, named)):
        named.clear()
    if len(named) > 1 and named.total() == len(lines) and all(name.istitle() for name in named):
        return True
    blocks = re.findall(r"(?:\A|\n\n)([^\W\d]{2,20}(?: [^\W\d]{1,20}){0,2})\n(?=\S)", text[:20_000])
    above = [name for name in blocks if name.istitle() or name.isupper()]
    turns = sum(one != other for one, other in pairwise(above))
    for names in (named, Counter(above if turns > 2 else [])):
        recurring = [count for name, count in names.items() if count > 1 and may_be_a_speaker(name)]
        if len(recurring) > 1 and sum(recurring) >= 0.25 * len(lines):
            return True
    return False
