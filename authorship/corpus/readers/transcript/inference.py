"""Inferring a transcript's template.

Each stamped line proposes some templates. Those in which the text is no conversation are dropped, and the one
that explains the most wins.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from authorship.corpus.options import ReadOptions
from authorship.corpus.ranks import LABEL
from authorship.corpus.readers.common.column_names import roles_named
from authorship.corpus.readers.transcript import stamps
from authorship.corpus.readers.transcript.resemblance import (
    MAY_HAVE_STAMP,
    OPENS_WITH_NAME,
    REACH,
    SAMPLE_LINES,
    irc_event,
    is_stamped,
    may_be_a_speaker,
)
from authorship.corpus.readers.transcript.template import (
    ANY_FIELD,
    FIELD,
    REMARK,
    Header,
    Template,
    as_name,
    bodies,
    has_date,
    visible,
)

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
_KNOWN = [
    *(Template(stamps.PLAIN, False, *signs, "> ") for signs in [("[", "] <"), ("", " <")]),
    *(
        Template(kind, False, *signs, ": ", dated=True)
        for signs in [("", " - "), ("[", "] ")]
        for kind in (stamps.WORDY, stamps.PLAIN)
    ),
]
"""IRC's and WhatsApp's."""
_NAME_ENDS = re.compile(r"[:：>\]=*]|--|-!-")
_QUIET_LOG = Template(stamps.PLAIN, False, "[", "] <", "> ")


_PROPOSING_LINES = 40
_TEMPLATES_TRIED = 20

_SIGN = r"[!-/:-@\[-`{-~—–·•»«›│┃【】「」：，→←…\s]"
_SIGNS = re.compile(f"{_SIGN}+")
_LEAD = re.compile(rf"{_SIGN}{{0,6}}|[^\W\d]{{1,12}} ?: +|(?:On|At|Am|Le|El) ")
_FIELD_LABEL = re.compile(r"(?<=\n)[^\W\d]{1,12} ?: +|(?i:from|by|von|de|van|från|от):? +")
_PROSE = re.compile(r"""[\s,.;!?'"()&_，…/-]*|[,;]\S.*|://.*|.*[@+#]|\s*[@+#]\s*""")
"""Signs that any sentence has, and that therefore cannot mark the end of a name."""


_LINES_ABOVE = 10
_WRAPPED = re.compile(r"[!-/:-@|~·•»›—–]+ .*|#[^\W\d]\S* .*|\[.*\].*|<.*>.*|\*.*\*")


def infer(text: str) -> Template | None:
    """The template of a conversation, judged by its first lines. None if it is none, or if that is in doubt.

    >>> str(infer("Ada  9:30\\ntea?\\n\\nBo  9:31\\nyes please\\n\\nAda  9:33\\ngood"))
    'NAME TIME ⟨new line⟩ TEXT'
    """
    text = visible("\n".join(text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES]))
    lines = [line for line in text.split("\n") if line.strip()]
    stamped = [bool(MAY_HAVE_STAMP.search(line[:REACH])) for line in lines]
    proposed: list[Template] = []
    if any(stamped[:12]) or sum(stamped) > len(lines) / 20:
        if known := next((one for one in _KNOWN if _is_exactly(one, text, lines)), None):
            return replace(known, dated=all(map(has_date, known.matches(text))))
        proposed = [one for kind in (stamps.PLAIN, stamps.WORDY) for one in _proposed_templates(text, kind)]
        proposed = proposed or _proposed_templates(text, stamps.DAY_ONLY)
    fits = {one: fit for one in proposed if (fit := _fit_of(one, text, lines))}
    if not fits and sum(bool(_NAME_ENDS.search(line, 0, REACH)) for line in lines) >= len(lines) / 2:
        fits = {one: fit for one in _UNSTAMPED if (fit := _fit_of(one, text, lines))}
    if not fits:
        return _QUIET_LOG if _is_quiet_log(lines) else None
    return max(fits, key=fits.__getitem__)


def _is_quiet_log(lines: list[str]) -> bool:
    """A day on which people only came and went."""
    if not all(map(MAY_HAVE_STAMP.search, lines[1:-1][:3])):
        return False
    events = [found for line in lines if (found := irc_event(line))]
    return len(events) >= 0.9 * len(lines) and any(one["hour"] for one in events)


def _proposed_templates(text: str, kind: str) -> list[Template]:
    """The templates that most lines with such a stamp could have."""
    lines = text.split("\n")
    pattern = re.compile(rf"(?<![\w:+])(?<!\d[./-]){kind}")
    found = [
        (place, stamp)
        for place, line in enumerate(lines)
        if MAY_HAVE_STAMP.search(line[:REACH]) and (stamp := pattern.search(line[:REACH]))
    ]
    votes: Counter[Template] = Counter()
    dated: Counter[Template] = Counter()
    for place, stamp in found[:: len(found) // _PROPOSING_LINES + 1]:
        above = "".join(f"{line[:REACH]}\n" for line in lines[max(place - 1, 0) : place])
        before = lines[place][: stamp.start()]
        after = "\n".join(
            [lines[place][stamp.end() :][:200], *(one[:200] for one in lines[place + 1 : place + 4])]
        )
        after = re.sub(f"(?m)\\A{REMARK}", "", after) + "\n"
        templates = [*_stamp_first(kind, before, after), *_name_first(kind, above, before, after)]
        votes.update(dict.fromkeys(templates, 1))
        dated.update(dict.fromkeys(templates, int(has_date(stamp))))
    best = sorted(votes, key=lambda one: (votes[one], len(str(one))), reverse=True)[:_TEMPLATES_TRIED]
    return [replace(one, dated=dated[one] > 0.75 * votes[one]) for one in best]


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
        if label := _FIELD_LABEL.match(rest, run.end()):
            gaps.append(_tidy(rest[: label.end()]))
        for gap in dict.fromkeys(gaps):
            if gap and not re.search(r"(?:^|\s)(?:\*+|-!-|=!=|===|-->|<--)\s", gap):
                name_on = _tidy(rest)[len(gap) :]
                yield from (Template(kind, False, lead, gap, one) for one in _closings(name_on))


def _closings(text: str) -> Iterator[str]:
    """The signs that may end the name with which `text` begins."""
    for run in list(_SIGNS.finditer(text, 1, 110))[:8]:
        for start in dict.fromkeys([run.start(), run.end() - len(run[0].lstrip(".)]!?'\"_"))]):
            for signs in _beginnings(text[start:]) if as_name(text[:start]) else []:
                if "\n" in signs:
                    first_line = signs.partition("\n")[0]
                    yield "\n" if not first_line.strip() else f"{first_line}\n"
                    if label := _FIELD_LABEL.match(text, start + len(signs)):
                        yield signs + _tidy(label[0])
                elif signs in {"\t", " - ", ") - ", " -- "} or not _PROSE.fullmatch(signs):
                    yield signs
        if "\n" in run[0] or "\t" in run[0]:
            return


def _name_first(kind: str, above: str, before: str, after: str) -> Iterator[Template]:
    """The name stands before the stamp, or on the line above it."""
    words = before if re.search(r"\w", before) else above + before
    if not (
        parts := re.fullmatch(rf"({_SIGN}{{0,6}}+|[^\W\d]{{1,12}}: )(.{{1,100}}?)({_SIGN}{{1,12}})", words)
    ):
        return
    if not (as_name(parts[2]) or as_name(parts[2] + parts[3][0])):
        return
    lead, gap = _tidy(parts[1]).lstrip(), _tidy(parts[3])
    closings = [re.sub(r"\n.*", "\n", one, flags=re.DOTALL) for one in _beginnings(after)]
    if said := re.match(r"[\])]? [a-z]{2,12}:\s", after):
        closings = [f"{said[0][:-1]} "]
    leads, gaps = [lead, re.sub(r"[@+~_#(]+$", "", lead)], [gap, gap.lstrip(".)!?'\"_")]
    for closing in closings:
        if "\n" in closing or closing.strip(" ,.;") or gap.strip(" "):
            yield from (Template(kind, True, one, other, closing) for one in leads for other in gaps if other)


class _Fit(NamedTuple):
    """How well a template explains a text. The fields are in order of importance."""

    messages: int
    wordy: bool
    several_names: bool
    signs: int


def _fit_of(template: Template, text: str, lines: list[str]) -> _Fit | None:
    """None if the text is not a conversation in this template."""
    headers = template.headers(text)
    entries = [(header.name, body) for header, body in zip(headers, bodies(text, headers), strict=True)]
    said = [(name, body.strip()) for name, body in entries if name]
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
    events = [body for name, body in entries if not name]
    written = Counter(one.stamp["name"].strip() for one in headers if one.name)
    if not template.is_irc and len(events) > len(said) / 2 and _are_not_events(template, events, written):
        return None
    signs = len(template.lead + template.gap + (template.closing if len(said) > 1 else ""))
    return _Fit(len(texts), template.stamp == stamps.WORDY, len(names) > 1, signs)


def _is_exactly(template: Template, text: str, lines: list[str]) -> bool:
    """Whether a text is in a known format. Signs around every name, as in "#room Ada", show another."""
    names = {header.name for header in template.headers(text) if header.name}
    wrapped = all(map(_WRAPPED.fullmatch, names)) and len({name[0] for name in names}) == 1
    is_lone_name = len(names) == 1 and not re.search(r"\W |\[|#", min(names))
    return (template.angled or is_lone_name or not wrapped) and _fit_of(template, text, lines) is not None


def _covers(template: Template, headers: list[Header], text: str, lines: list[str]) -> bool:
    """Whether the entries make up the text. An essay may well quote a few lines of a chat."""
    above = [line.strip() for line in text[: headers[0].start].split("\n") if line.strip()]
    last = text[headers[-1].end :]
    if template.angled:
        others = sum(bool(irc_event(line) or stamps.date_line(line)) for line in lines)
        return max(len(headers), others + sum(bool(one.name) for one in headers)) >= 0.7 * len(lines)
    if len(above) > _LINES_ABOVE or any(len(line) > 200 for line in above):
        return False
    # Stamps that it does not take for headers would leave their messages in other people's texts.
    missed = sum(map(is_stamped, lines[len(above) :])) - len(headers)
    if template.stamp and missed > max(2, 0.6 * len(headers)):
        return False
    if template.certain and template.dated and len(above) < 4:
        return True
    # Where each stamp follows its message, the first sender stands above the first stamp.
    if "\n" in template.gap and {header.name for header in headers}.intersection(above):
        return False
    if len(last) > max(500, len(text) / 2) and "\n" in last.strip():
        return False
    if not template.stamp:  # Stamps that it leaves in the texts show another template.
        least = 0.5 if len(headers) > 5 else 0.8
        return len(headers) >= least * len(lines) and sum(map(is_stamped, lines)) < len(headers) / 4
    return len(headers) >= (0.02 if template.dated else 0.1) * len(lines)


def _are_senders(template: Template, names: Counter[str]) -> bool:
    """Senders recur. Too few messages to show that must have signs that prose lacks."""
    count = names.total()
    if all(map(LABEL.fullmatch, names)):
        return False
    if template.certain:
        return True
    if any(roles_named([name], ReadOptions()) & {"time", "text"} for name in names):
        return False
    if not template.stamp and not template.angled:
        recurring = [uses for name, uses in names.items() if uses > 1 and may_be_a_speaker(name)]
        return len(names) > 1 and sum(recurring) >= 0.6 * count
    if len(names) > 1 and (len(names) <= 0.8 * count or template.angled):
        return True
    # In a large group, hardly anyone writes twice at first.
    if template.set_apart and count >= 10 and sum(len(name.split()) for name in names) <= 2 * len(names):
        return True
    if template.name_first and not (count > 1 and (template.dated or template.closing.strip(")] "))):
        return False
    plain = template.one_line and not template.name_first and template.closing.lstrip(" ")[:1] in ":：\t"
    marked = template.stamp not in {"", stamps.DAY_ONLY} and (template.enclosed or plain)
    return marked and (count <= 3 or len(names) == 1) and not all(map(str.isdecimal, names))


def _are_not_events(template: Template, events: list[str], names: Counter[str]) -> bool:
    """Whether the many entries without a name are the messages, and the few names only their first words."""
    if not set(template.closing) & set(":：\t\n"):  # Messages have other signs in them too.
        return True
    # The few lines with a colon may be those whose text opens with a word and one: "Ada > note: gloves".
    if len(events) > names.total() and all(" " in name and name.split()[-1].islower() for name in names):
        return True
    openings = [re.sub(r"\A[^\w+]+", "", event[:100]) for event in events]

    def is_lone(name: str) -> bool:
        return names[name] == 1 and (not template.known or name.split()[-1].islower())

    def runs_on(name: str) -> bool:
        first, *more = re.split(r"(?<=\w)[ ,;\t]", name, maxsplit=1)
        return (
            bool(more)
            and not any(one.startswith(name) for one in openings)
            and (is_lone(name) or any(one.startswith(first) for one in openings))
        )

    too_many = len(events) > 5 * names.total() and not (template.known and template.gap == " - ")
    return 2 * sum(map(runs_on, names)) >= len(names) or too_many


def _are_not_texts(template: Template, names: Counter[str], texts: list[str]) -> bool:
    """Whether what follows the names is more fields, or the real names."""
    if template.angled or (template.certain and len(texts) < 3) or (template.known and len(names) > 1):
        return False
    inner = [found[1] or found[2] for found in map(OPENS_WITH_NAME.match, texts) if found]
    if sum(name not in names for name in inner) >= 0.8 * len(texts):
        return True
    labels = Counter(label for text in texts for label in set(re.findall(r"\n(\w{2,12}): ", text[:500])))
    if max(labels.values(), default=0) >= max(3, 0.8 * len(texts)):
        return True
    sign = template.closing.strip(" \n")
    return bool(sign) and sign in "\t|;," and all(sign in text for text in texts)
