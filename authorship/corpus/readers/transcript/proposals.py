"""The templates that a transcript may have, as each of its stamped lines suggests them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from authorship.corpus.readers.transcript.resemblance import (
    MAY_HAVE_STAMP,
    REACH,
)
from authorship.corpus.readers.transcript.template import (
    ANY_FIELD,
    FIELD,
    REMARK,
    Template,
    as_name,
    has_date,
)

_PROPOSING_LINES = 40
_TEMPLATES_TRIED = 20

_SIGN = r"[!-/:-@\[-`{-~—–·•»«›│┃【】「」：，→←…\s]"
_SIGNS = re.compile(f"{_SIGN}+")
_LEAD = re.compile(rf"{_SIGN}{{0,6}}|[^\W\d]{{1,12}} ?: +|(?:On|At|Am|Le|El) ")
_LABEL = re.compile(r"(?<=\n)[^\W\d]{1,12} ?: +|(?i:from|by|von|de|van|från|от):? +")
_PROSE = re.compile(r"""[\s,.;!?'"()&_，…/-]*|[,;]\S.*|://.*|.*[@+#]|\s*[@+#]\s*""")
"""Signs that any sentence has, and that therefore cannot mark the end of a name."""


def proposed_templates(text: str, kind: str) -> list[Template]:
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
        if label := _LABEL.match(rest, run.end()):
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
                    if label := _LABEL.match(text, start + len(signs)):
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
