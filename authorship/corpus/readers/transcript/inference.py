"""Inferring a transcript's template: each line proposes some, and the one that explains the most wins."""

import re
from dataclasses import replace

from authorship.corpus.readers.transcript import stamps
from authorship.corpus.readers.transcript.fit import fit_of, is_exactly
from authorship.corpus.readers.transcript.proposals import proposed_templates
from authorship.corpus.readers.transcript.resemblance import (
    MAY_HAVE_STAMP,
    REACH,
    SAMPLE_LINES,
    irc_event,
)
from authorship.corpus.readers.transcript.template import (
    Template,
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
QUIET_LOG = Template(stamps.PLAIN, False, "[", "] <", "> ")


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
        if known := next((one for one in _KNOWN if is_exactly(one, text, lines)), None):
            return replace(known, dated=all(map(has_date, known.matches(text))))
        proposed = [one for kind in (stamps.PLAIN, stamps.WORDY) for one in proposed_templates(text, kind)]
        proposed = proposed or proposed_templates(text, stamps.DAY_ONLY)
    fits = {one: fit for one in proposed if (fit := fit_of(one, text, lines))}
    if not fits and sum(bool(_NAME_ENDS.search(line, 0, REACH)) for line in lines) >= len(lines) / 2:
        fits = {one: fit for one in _UNSTAMPED if (fit := fit_of(one, text, lines))}
    if not fits:
        return QUIET_LOG if _is_quiet_log(lines) else None
    return max(fits, key=fits.__getitem__)


def _is_quiet_log(lines: list[str]) -> bool:
    """A day on which people only came and went."""
    if not all(map(MAY_HAVE_STAMP.search, lines[1:-1][:3])):
        return False
    events = [found for line in lines if (found := irc_event(line))]
    return len(events) >= 0.9 * len(lines) and any(one["hour"] for one in events)
