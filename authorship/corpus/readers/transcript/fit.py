"""Whether a text is a conversation in a given template, and how well that explains it."""

import re
from collections import Counter
from typing import NamedTuple

from authorship.corpus.options import ReadOptions
from authorship.corpus.ranks import LABEL
from authorship.corpus.readers.common.column_names import roles_named
from authorship.corpus.readers.transcript import stamps
from authorship.corpus.readers.transcript.resemblance import (
    OPENS_WITH_NAME,
    irc_event,
    is_stamped,
    may_be_a_speaker,
)
from authorship.corpus.readers.transcript.template import (
    Header,
    Template,
    bodies,
)

_LINES_ABOVE = 10
_WRAPPED = re.compile(r"[!-/:-@|~·•»›—–]+ .*|#[^\W\d]\S* .*|\[.*\].*|<.*>.*|\*.*\*")


class Fit(NamedTuple):
    """How well a template explains a text. The fields are in order of importance."""

    messages: int
    wordy: bool
    several_names: bool
    signs: int


def fit_of(template: Template, text: str, lines: list[str]) -> Fit | None:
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
    return Fit(len(texts), template.stamp == stamps.WORDY, len(names) > 1, signs)


def is_exactly(template: Template, text: str, lines: list[str]) -> bool:
    """Whether a text is in a known format. Signs around every name, as in "#room Ada", show another."""
    names = {header.name for header in template.headers(text) if header.name}
    wrapped = all(map(_WRAPPED.fullmatch, names)) and len({name[0] for name in names}) == 1
    is_lone_name = len(names) == 1 and not re.search(r"\W |\[|#", min(names))
    return (template.angled or is_lone_name or not wrapped) and fit_of(template, text, lines) is not None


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
