"""From a transcript's entries to rows."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.ranks import LABEL
from authorship.corpus.readers.base import Reading, Row, collect_files, rows_of_each
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.owner import UNNAMED, by_direction, with_owner
from authorship.corpus.readers.transcript import notices
from authorship.corpus.readers.transcript.moments import day_in_name, moments
from authorship.corpus.readers.transcript.stamps import Day, date_line, day_of
from authorship.corpus.readers.transcript.template import Header, Template, bodies, visible
from authorship.text.addresses import mark_opening_names
from authorship.text.artefacts import Artefact

FORMAT = "Chat transcript"
_JOINED = re.compile(r"([^\s*]+) (?:[\[(]\S*[\])] )?(?:has )?joined|Joins: (\S+)")
_MOST_PASTED = 50
_HOUR = 3_600


class _Entry(NamedTuple):
    name: str
    text: str
    stamp: re.Match[str] | None = None
    day: Day | None = None
    """That of the last date line above."""
    reason: str = ""


def _entries(text: str, template: Template, day: Day | None) -> Iterator[_Entry]:
    """Every line is in one entry: a message, an event, a date line, or what stands above the first."""
    headers = template.headers(text)
    stray = _stray_turns(text, template, headers)
    starts = [*(header.start for header in headers), len(text)]
    others = text[: starts[0]].split("\n")
    for place in range(len(headers) + 1):
        for line in filter(str.strip, others):
            announced = date_line(line)
            day = announced or day
            is_title = place == 0 and not (announced or template.angled)
            yield _Entry("", line, day=day, reason=reasons.NOT_A_POST if is_title else reasons.SYSTEM)
        if place < len(headers):
            header = headers[place]
            lines = text[header.end : starts[place + 1]].split("\n")
            following = headers[place + 1] if place + 1 < len(headers) else None
            enclosed = header.stamp.groupdict().get("text")
            end = 1 if template.angled or enclosed else _own_lines(lines, template, header, following)
            words, others = enclosed or _unwrapped(lines[:end], template, header), lines[end:]
            words, *turns = re.split(stray, words) if stray and header.name else [words]
            yield _Entry(header.name, words, header.stamp, day, "" if header.name else reasons.SYSTEM)
            yield from (_Entry("", turn, day=day, reason=reasons.UNCLEAR_SENDER) for turn in turns)


def _stray_turns(text: str, template: Template, headers: list[Header]) -> str:
    """A pattern for the lines inside messages that open with a speaker's name, like unstamped turns."""
    inside = bodies(text, headers)
    sign = template.closing if template.one_line and template.closing.strip(" ])") else ": "
    opening = re.compile(rf"\n([^\n:]{{1,60}}?){re.escape(sign)}")
    found = Counter(name for words in inside for name in opening.findall(words) if name.strip())
    senders = {one.name for one in headers}
    if template.angled or (template.known and found.total() < max(3, len(headers) / 5)):
        return ""
    # A stranger's name counts if it recurs, or if messages hardly have a second line of any other kind.
    usual = 2 * found.total() > sum(words.strip().count("\n") for words in inside) and not template.known
    strangers = (name for name, count in found.items() if (count > 1 or usual) and not LABEL.fullmatch(name))
    names = (senders & found.keys()) | {
        name for name in strangers if len(name.split()) <= 3 and (name.istitle() or not template.stamp)
    }
    return rf"\n(?=(?:{'|'.join(map(re.escape, names))}){re.escape(sign)})" if names else ""


def _own_lines(lines: list[str], template: Template, header: Header, following: Header | None) -> int:
    """How many of the lines between two headers are the first one's. Date lines and rules may follow them."""
    end = len(lines)
    while end > 1:
        line = lines[end - 1]
        if line.strip() and not re.fullmatch(r"\s*[-=_*─—]{10,}\s*", line):
            day = date_line(line)
            # Where the stamps have dates, a date is typed text unless it announces the next one.
            if day is None or (template.dated and not (following and _announces(day, header, following))):
                break
        end -= 1
    return end


def _announces(day: Day, header: Header, following: Header) -> bool:
    before, after = (day_of(one.stamp.groupdict().get("date") or "") for one in (header, following))
    return after is not None and after != before and {after.day, after.month} == {day.day, day.month}


def _unwrapped(lines: list[str], template: Template, header: Header) -> str:
    """Without a reply's indentation, or the quotation marks that keep several lines in one cell."""
    if len(lines) == 1:
        return lines[0]
    opening = header.stamp[0]
    indent = opening[: len(opening) - len(opening.lstrip(" \t"))]
    text = "\n".join(line.removeprefix(indent) for line in lines).strip()
    is_cell = template.closing == "\t" and re.fullmatch(r'"(?:[^"]|"")*+"', text)
    return text[1:-1].replace('""', '"') if is_cell else text


def _pasted(entries: list[_Entry], times: list[float | None]) -> Iterator[int]:
    """The places of a few entries from the past, after which the chat goes on.

    They were pasted if the message above shows that, or if their senders write nowhere else in the chat.
    """
    runs: dict[int, list[int]] = {}
    latest, above = 0.0, 0
    for place, time in enumerate(times):
        if time is None:
            continue
        if time < latest - _HOUR or (time < latest and notices.PASTED.search(entries[above].text)):
            runs.setdefault(above, []).append(place)
        else:
            latest, above = max(latest, time), place
    brief = {start: run for start, run in runs.items() if len(run) <= _MOST_PASTED}
    past = {place for run in brief.values() for place in run}
    members = {entry.name for place, entry in enumerate(entries) if place not in past} if past else set()
    for start, run in brief.items():
        if notices.PASTED.search(entries[start].text):
            yield from run
        elif start != above:
            yield from (place for place in run if entries[place].name not in members)


def _rows(file: InputFile, template: Template, notes: list[str]) -> Iterator[Row]:
    """`notes` gains what was guessed."""
    text = visible(file.text())
    if text.count("\n") >= limits.MAX_ROWS:
        file.request.expect(file.name, sum(1 for _ in template.matches(text)))
    entries = list(_entries(text, template, day_in_name(file.name)))
    stamps, days = [entry.stamp for entry in entries], [entry.day for entry in entries]
    times, doubts = moments(stamps, days, file.request.options.day_first)
    if any(entry.name for entry in entries):
        notes += [f"Each message is taken to have the form “{template}”.", *doubts]
    names = {entry.name for entry in entries}
    senders = by_direction(names, file.path.stem)
    # Other programs write "[TIME] Me: " too, but seldom with seconds after a date that ends in its year.
    stamp = next(filter(None, stamps), None)
    on_ios = template.known and stamp and stamp["second"] and not re.match(r"\d{4}", stamp["date"] or "")
    if template.is_irc or on_ios or (template.known and template.gap == " - "):  # A name is only a name.
        senders = {name: UNNAMED if name == "You" and template.known else name for name in names}
    pasted = set(_pasted(entries, times)) if template.dated and not template.angled else set()
    # A program that shows a reply indented below what it answers shows it in its own place too.
    threaded = any(stamp and stamp[0][0] in " \t" for stamp in stamps) and template.dated
    for place, (entry, time) in enumerate(zip(entries, times, strict=True)):
        row = Row(senders[entry.name], entry.text.strip(), time, entry.reason)
        if not row.reason:
            row = notices.from_a_log(row) if template.is_irc else notices.from_an_app(row)
        if place in pasted:
            row = row._replace(reason=reasons.FORWARD)
        yield row._replace(key=f"{row.author} {time} {row.text}") if threaded else row


def read_transcripts(file: InputFile, templates: Mapping[InputFile, Template]) -> Reading:
    """One reading of `file` and the other logs that go with it."""
    notes: list[str] = []
    rows = rows_of_each(templates, lambda part: _rows(part, templates[part], notes))
    reading = collect_files(file, FORMAT, rows).noting(" ".join(filter(None, dict.fromkeys(notes))))
    if any(template.is_irc for template in templates.values()):
        return _with_nicks_as_mentions(reading)
    return with_owner(reading, reading.rows["author"] == UNNAMED, file)


def _with_nicks_as_mentions(reading: Reading) -> Reading:
    rows = reading.rows
    joins = map(_JOINED.search, rows.loc[rows["reason"] == reasons.SYSTEM, "text"].str.slice(0, 300))
    nicks = {*rows["author"].unique(), *(found[1] or found[2] for found in joins if found)}
    texts = mark_opening_names(rows["text"], nicks, chat_room=True)
    return reading.changing(texts, Artefact.SPLIT_MENTION)
