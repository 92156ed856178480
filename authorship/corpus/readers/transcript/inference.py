"""Inferring a transcript's template: each line proposes some, and the one that explains the most wins."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from authorship.corpus.options import ReadOptions
from authorship.corpus.readers.common.column_names import roles_named
from authorship.corpus.readers.transcript import stamps
from authorship.corpus.readers.transcript.template import (
    ANY_FIELD,
    EVENT_MARK,
    FIELD,
    REMARK,
    Header,
    Template,
    as_name,
    has_date,
)

SAMPLE_LINES = 300
_PROPOSING_LINES = 40
_TEMPLATES_TRIED = 20
_REACH = 90
"""How far into a line a stamp is looked for."""
_LINES_ABOVE = 10

_SIGN = r"[!-/:-@\[-`{-~—–·•»«›│┃【】「」：，→←…\s]"
_SIGNS = re.compile(f"{_SIGN}+")
_HAS_STAMP = re.compile(
    r"\d(?::|\.|\sh\s)\d\d|^\W{0,2}1\d{9}\b|\d[/-]\d\d?[/-]\d|\d(?:th|st|nd|rd)?,? (?:19|20)\d\d|\d{4}[年년]"
)
_LEAD = re.compile(rf"{_SIGN}{{0,6}}|[^\W\d]{{1,12}} ?: +|(?:On|At|Am|Le|El) ")
_LABEL = re.compile(r"(?<=\n)[^\W\d]{1,12} ?: +|(?i:from|by|von):? +")
_PROSE = re.compile(
    r"""[,;]\S.*|.*[@+#]|\s*[@+#]\s*|[\s,.;!?'"()&_，…-]*(?:[,.;!?'"(&_，…][\s]*|[ )-])|[ /]|\) """
)
"""Signs that any sentence has, and that therefore cannot mark the end of a name."""
_OPENS_WITH_NAME = re.compile(r"\s*(?:<([^<>\s]+)>|([^\s:]{1,30}(?: [^\s:]{1,30}){0,2}) ?:)\s")
_UNSTAMPED = [
    Template("", True, lead, "", closing)
    for lead, closing in [
        ("<", "> "),
        ("", ": "),
        ("", "："),
        ("[", "] "),
        ("[", "]: "),
        ("**", ":** "),
        ("**", "**: "),
    ]
]
_EVENTS_ONLY = re.compile(rf"(?:\W?{stamps.PLAIN}\W?\s+)?{EVENT_MARK}")
QUIET_LOG = Template(stamps.PLAIN, False, "[", "] <", "> ")


class _Fit(NamedTuple):
    """How well a template explains a text. The fields are in order of importance."""

    messages: int
    wordy: bool
    several_names: bool
    signs: int


def infer(text: str) -> Template | None:
    """The template of a conversation, given its first lines. None if it is none, or if that is in doubt.

    >>> str(infer("Ada  9:30\\ntea?\\n\\nBo  9:31\\nyes please\\n\\nAda  9:33\\ngood"))
    'NAME TIME⏎TEXT'
    """
    lines = [line for line in text.split("\n") if line.strip()]
    stamped = [bool(_HAS_STAMP.search(line[:_REACH])) for line in lines]
    proposed: list[Template] = []
    if any(stamped[:4]) or sum(stamped) > len(lines) / 20:
        proposed = [one for kind in (stamps.PLAIN, stamps.WORDY) for one in _proposed(text, kind)]
        proposed = proposed or _proposed(text, stamps.DAY_ONLY)
    fits = {one: fit for one in proposed if (fit := _fit(one, text, lines))}
    fits = fits or {one: fit for one in _UNSTAMPED if (fit := _fit(one, text, lines))}
    if not fits:
        return QUIET_LOG if _is_quiet_log(lines) else None
    return max(fits, key=fits.__getitem__)


def _is_quiet_log(lines: list[str]) -> bool:
    """A day on which people only came and went."""
    events = [found for line in lines if (found := _EVENTS_ONLY.match(line))]
    return len(events) >= 0.9 * len(lines) and any(one["hour"] for one in events)


def _proposed(text: str, kind: str) -> list[Template]:
    """The templates that most lines with such a stamp could have."""
    lines = text.split("\n")
    pattern = re.compile(rf"(?<![\w:+])(?<!\d[./-]){kind}")
    found = [
        (place, stamp)
        for place, line in enumerate(lines)
        if _HAS_STAMP.search(line[:_REACH]) and (stamp := pattern.search(line[:_REACH]))
    ]
    votes: Counter[Template] = Counter()
    dated: Counter[Template] = Counter()
    for place, stamp in found[:: len(found) // _PROPOSING_LINES + 1]:
        above = "".join(f"{line[:_REACH]}\n" for line in lines[max(place - 1, 0) : place])
        before = lines[place][: stamp.start()]
        after = "\n".join(
            [lines[place][stamp.end() :][:200], *(one[:200] for one in lines[place + 1 : place + 4])]
        )
        after = re.sub(f"(?m)\\A{REMARK}", "", after) + "\n"
        templates = [*_stamp_first(kind, before, after), *_name_first(kind, above, before, after)]
        votes.update(dict.fromkeys(templates, 1))
        dated.update(dict.fromkeys(templates, int(has_date(stamp))))
    best = sorted(votes, key=lambda one: (votes[one], len(str(one))), reverse=True)[:_TEMPLATES_TRIED]
    return [replace(one, dated=dated[one] > 0.9 * votes[one]) for one in best]


def _tidy(signs: str) -> str:
    return re.sub(r"[ \t]*\n[ \t]*", "\n", re.sub(r"[^\S\t\n]+", " ", signs))


def _beginnings(text: str) -> list[str]:
    """The ways in which the signs at the start of `text` may end: what follows may begin with a sign, too."""
    run = _SIGNS.match(text)
    signs = _tidy(run[0][:24]) if run else ""
    ends = [place + 1 for place, sign in enumerate(signs) if sign.isspace()]
    return list(dict.fromkeys([*(signs[:end] for end in ends), *([signs] if signs and not ends else [])]))


def _stamp_first(kind: str, before: str, after: str) -> Iterator[Template]:
    if not _LEAD.fullmatch(before):
        return
    lead = _tidy(before).lstrip()
    for rest in dict.fromkeys([after, re.sub(rf"\A([\])]? +){ANY_FIELD}", rf"\1{FIELD}", after)]):
        if not (run := _SIGNS.match(rest)):
            continue
        whole = re.sub(r"(?<=[<\[(【])[ @+%&~_]+$|[@+%&~_#]+$", "", run[0][:24])
        gaps = [*_beginnings(rest), _tidy(whole)]
        if label := _LABEL.match(rest, run.end()):
            gaps.append(_tidy(rest[: label.end()]))
        for gap in dict.fromkeys(gaps):
            if gap and not re.search(r"(?:^|\s)(?:\*+|-!-|=!=|===|-->|<--)\s", gap):
                name_on = _tidy(rest)[len(gap) :]
                yield from (Template(kind, False, lead, gap, one) for one in _closings(name_on))


def _closings(text: str) -> Iterator[str]:
    """The signs that may end the name with which `text` begins."""
    for run in list(_SIGNS.finditer(text, 1, 70))[:8]:
        for start in dict.fromkeys([run.start(), run.end() - len(run[0].lstrip(".)]!?'\"_"))]):
            for signs in _beginnings(text[start:]) if as_name(text[:start]) else []:
                if "\n" in signs:
                    first_line = signs.partition("\n")[0]
                    yield "\n" if not first_line.strip() else f"{first_line}\n"
                    if label := _LABEL.match(text, start + len(signs)):
                        yield signs + _tidy(label[0])
                elif signs in {"\t", " - "} or not _PROSE.fullmatch(signs):
                    yield signs
        if "\n" in run[0] or "\t" in run[0]:
            return


def _name_first(kind: str, above: str, before: str, after: str) -> Iterator[Template]:
    """The name stands before the stamp, or on the line above it."""
    words = before if re.search(r"\w", before) else above + before
    if not (parts := re.fullmatch(rf"({_SIGN}{{0,6}}+|[^\W\d]{{1,12}}: ).{{1,60}}?({_SIGN}{{1,12}})", words)):
        return
    lead, gap = _tidy(parts[1]).lstrip(), _tidy(parts[2])
    closings = [re.sub(r"\n.*", "\n", one, flags=re.DOTALL) for one in _beginnings(after)]
    if said := re.match(r"[\])]? [a-z]{2,12}:\s", after):
        closings = [f"{said[0][:-1]} "]
    leads, gaps = [lead, re.sub(r"[@+~_#(]+$", "", lead)], [gap, gap.lstrip(".)!?'\"_")]
    for closing in closings:
        if "\n" in closing or closing.strip(" ,.;") or gap.strip(" "):
            yield from (Template(kind, True, one, other, closing) for one in leads for other in gaps if other)


def _fit(template: Template, text: str, lines: list[str]) -> _Fit | None:
    """None if the text is not a conversation in this template."""
    headers = template.headers(text)
    ends = [header.start for header in headers[1:]] + [len(text)]
    said = [
        (one.name, text[one.end : end].strip()) for one, end in zip(headers, ends, strict=False) if one.name
    ]
    if not said or not _covers(template, headers, text, lines):
        return None
    names = Counter(name for name, _ in said)
    texts = [words for _, words in said if words]
    if (
        len(texts) <= len(said) / 2
        or not _are_senders(template, names)
        or _are_not_texts(template, names, texts)
    ):
        return None
    events = [text[one.end : end] for one, end in zip(headers, ends, strict=False) if not one.name]
    if not template.is_irc and len(events) > len(said) / 2 and _are_not_events(template, events, names):
        return None
    signs = len(template.lead + template.gap + (template.closing if len(said) > 1 else ""))
    return _Fit(len(texts), template.stamp == stamps.WORDY, len(names) > 1, signs)


def _covers(template: Template, headers: list[Header], text: str, lines: list[str]) -> bool:
    """Whether the entries make up the text. An essay may well quote a few lines of a chat."""
    above = [line.strip() for line in text[: headers[0].start].split("\n") if line.strip()]
    last = text[headers[-1].end :]
    if template.angled:
        others = sum(bool(_EVENTS_ONLY.match(line) or stamps.date_line(line)) for line in lines)
        return max(len(headers), others + sum(bool(one.name) for one in headers)) >= 0.7 * len(lines)
    if len(above) > _LINES_ABOVE or any(len(line) > 200 for line in above):
        return False
    if template.certain and template.dated and len(above) < 4:
        return True
    # Where each stamp follows its message, the first sender stands above the first stamp.
    if "\n" in template.gap and {header.name for header in headers}.intersection(above):
        return False
    if len(last) > max(500, len(text) / 2) and "\n" in last.strip():
        return False
    if not template.stamp:  # Stamps that it leaves in the texts show another template.
        return len(headers) >= len(lines) / 2 and sum(map(_is_stamped, lines)) < len(headers) / 4
    # Names and stamps that it does not take for headers would stay in other people's texts.
    return len(headers) >= max(0.1 * len(lines), 0.6 * sum(map(_has_clock_at_an_end, lines)) - 1)


def _are_senders(template: Template, names: Counter[str]) -> bool:
    """Senders recur. Too few messages to show that must have signs that prose lacks."""
    count = names.total()
    if template.certain:
        return True
    if any(roles_named([name], ReadOptions()) & {"time", "text"} for name in names):
        return False
    if not template.stamp and any(re.match(r"@|RT\b|[#*>-]", name) for name in names):
        return template.angled and len(names) > 1
    if len(names) > 1 and (len(names) <= 0.8 * count or template.angled):
        return True
    plain = template.one_line and not template.name_first and template.closing.lstrip(" ")[:1] in ":：\t"
    marked = template.stamp not in {"", stamps.DAY_ONLY} and (template.enclosed or plain)
    return marked and (count <= 3 or len(names) == 1) and not all(map(str.isdecimal, names))


def _are_not_events(template: Template, events: list[str], names: Counter[str]) -> bool:
    """Whether the many entries without a name are the messages, and the few names only their first words."""
    if template.closing == " - ":  # Sentences have this too.
        return True
    openings = [re.sub(r"\A[^\w+]+", "", event[:100]) for event in events]

    def runs_on(name: str) -> bool:
        first, *more = re.split(r"(?<=\w)[ ,;\t]", name, maxsplit=1)
        return (
            bool(more)
            and not any(one.startswith(name) for one in openings)
            and (names[name] == 1 or any(one.startswith(first) for one in openings))
        )

    return 2 * sum(map(runs_on, names)) >= len(names) or len(events) > 5 * names.total()


def _are_not_texts(template: Template, names: Counter[str], texts: list[str]) -> bool:
    """Whether what follows the names is more fields, or the real names."""
    if template.angled or (template.certain and len(texts) < 3):
        return False
    inner = [found[1] or found[2] for found in map(_OPENS_WITH_NAME.match, texts) if found]
    if sum(name not in names for name in inner) >= 0.8 * len(texts):
        return True
    labels = Counter(label for text in texts for label in set(re.findall(r"\n(\w{2,12}): ", text[:500])))
    if max(labels.values(), default=0) >= max(3, 0.8 * len(texts)):
        return True
    sign = template.closing.strip(" \n")
    return bool(sign) and sign in "\t|;," and all(sign in text for text in texts)


_CLOCK_AT_AN_END = re.compile(rf"\A\W{{0,6}}{stamps.PLAIN}")
_CLOCK = re.compile(rf"(?<![\w:+]){stamps.PLAIN}")
_FULL_DATE = re.compile(rf"\A\W{{0,6}}{stamps.DAY_ONLY}\W{{1,6}}[^\s:]{{1,30}}(?: [^\s:]{{1,30}})?: ")


def _has_clock_at_an_end(line: str) -> bool:
    return bool(_HAS_STAMP.search(line[:_REACH]) and _CLOCK_AT_AN_END.match(line[:_REACH]))


def _is_stamped(line: str) -> bool:
    """Whether a line has a time where a program would put one, and not in the run of a sentence."""
    line = line.strip()
    if _has_clock_at_an_end(line) or _FULL_DATE.match(line):
        return True
    ends = [line] if len(line) <= 2 * _REACH else [line[:_REACH], line[-_REACH:]]
    for stamp in (one for end in ends if _HAS_STAMP.search(end) for one in _CLOCK.finditer(end)):
        before, after = stamp.string[: stamp.start()], stamp.string[stamp.end() :]
        set_off = before.endswith(("[", "(", "\t", "  ", "| ", "— ", "· ")) and not after[:1].isalnum()
        after_a_name = len(before.split()) <= 4 and not re.search(r"\b[a-z]{1,6} $", before)
        if set_off or (after_a_name and (has_date(stamp) or after[:2] in {"", ": "})):
            return True
    return False


def looks_like_conversation(text: str) -> bool:
    """Whether many lines have a stamp, or open with one of a few names.

    >>> looks_like_conversation("09:30 Ada tea?\\n09:31 Bo yes please")
    True
    """
    lines = [line for line in text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip()]
    if sum(map(_is_stamped, lines)) >= max(2, 0.15 * len(lines)):
        return True
    named = Counter(found[1] or found[2] for found in map(_OPENS_WITH_NAME.match, lines) if found)
    blocks = re.findall(r"(?:\A|\n\n)([^\W\d]{2,20}(?: [^\W\d]{1,20}){0,2})\n(?=\S)", text[:20_000])
    above = [name for name in blocks if name.istitle() or name.isupper()]
    turns = sum(one != other for one, other in pairwise(above))
    for names in (named, Counter(above if turns > 2 else [])):
        recurring = [count for name, count in names.items() if count > 1 and not re.match(r"@|RT\b", name)]
        if len(recurring) > 1 and sum(recurring) >= 0.25 * len(lines):
            return True
    return False
