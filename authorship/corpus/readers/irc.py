"""IRC logs, as irssi, WeeChat, ZNC, HexChat, mIRC and the Ubuntu archive write them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile, explained
from authorship.corpus.readers.base import Reader, Reading, Row, collect_files
from authorship.text.addresses import mark_opening_names

_STAMP = (
    r"[\[(]?(?:(?P<day>\d{4}-\d\d-\d\d)[ T]|(?:[A-Z][a-z]{2} [ \d]?\d|\d\d?[./]\d\d?[./]\d{2,4}) )?"
    r"(?P<clock>\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?)(?:\.\d+)?(?P<zone>Z|[+-]\d\d:?\d\d)?[\])]?"
)
_NICK = r"[ @+%&~]?(?P<nick>(?:[^\W\d]|[\[\]\\`^{|}])[\w\[\]\\`^{|}.-]{0,40})"
_SAID = (
    re.compile(rf"(?:{_STAMP}\s+)?<{_NICK}>(?:\s(?P<text>.*))?"),
    re.compile(rf"(?=\d{{4}}-){_STAMP}\t{_NICK}\t(?P<text>.*)"),  # WeeChat
)
_EVENT = re.compile(rf"(?:{_STAMP}\s+)?(?:===|\*+|-!-|-+>?|<--|=!=|-\S+-)\s")
_JOINED = re.compile(rf"{_NICK} (?:[\[(]\S*[\])] )?(?:has )?joined|Joins: (\S+)")
_DATE = re.compile(r"(\d{4})[-/_.]?(0[1-9]|1[0-2])[-/_.]?([0-2]\d|3[01])(?!\d)")
_NEW_DAY = re.compile(
    r"(?:--- (?:Log opened|Day changed)|Session (?:Start|Time):|\*+ BEGIN LOGGING AT) "
    r"\w{3} (\w{3}) +(\d\d?) (?:[\d:]+ )?(\d{4})"
)
_COLOURS = re.compile(r"\x1b\[[0-9;]*m|\x03\d{0,2}(?:,\d\d?)?|[\x02\x0f\x16\x1d\x1e\x1f]")
_BOT = re.compile(r"(?i:(chan|nick)serv|ubottu|(.*[-_]|ubo|flood|log|meet|info|lambda)?bot\d*)|.*[a-z]Bot\d*")


def _style(file: InputFile) -> re.Pattern[str] | None:
    """Most lines must be someone's words or an event: a text may well quote a few lines of a log."""
    lines = [_COLOURS.sub("", line) for line in file.head.split("\n", 200)[:200] if line.strip()]
    if file.suffix in {".csv", ".tsv", ".html", ".xml"} or "</" in "".join(lines[:3]):
        return None
    events = sum(bool(_EVENT.match(line) or _NEW_DAY.match(line)) for line in lines)
    for style in _SAID:
        said = [found for line in lines if (found := style.fullmatch(line)) and found["text"]]
        plain = len({one["nick"] for one in said}) > 1 or any(one["clock"] for one in said)
        if plain and len(said) + events >= 0.7 * len(lines):
            return style
    return None


def _rows(file: InputFile, nicks: set[str]) -> Iterator[Row]:
    style = _style(file) or _SAID[0]
    named = _DATE.search(file.name)
    day = "-".join(named.groups()) if named else ""
    for line in filter(None, (_COLOURS.sub("", line).rstrip() for line in file.lines())):
        if said := style.fullmatch(line):
            date = said["day"] or day
            time = f"{date} {said['clock']}{said['zone'] or ''}" if date and said["clock"] else ""
            nicks.add(said["nick"])
            yield Row(said["nick"], said["text"], time, reasons.BOT * bool(_BOT.fullmatch(said["nick"])))
            continue
        if new_day := _NEW_DAY.match(line):
            day = " ".join(new_day.groups())
        elif joined := _JOINED.search(line[:300]):
            nicks.add(joined["nick"] or joined[2])
        yield Row(text=line, reason=reasons.SYSTEM)


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    nicks: set[str] = set()

    def rows() -> Iterator[Row]:
        for log in filter(_style, files):
            with explained(log.name):
                yield from (row._replace(source=log.name) for row in _rows(log, nicks))
            log.release()

    reading = collect_files(file, "IRC log", rows())
    texts = mark_opening_names(reading.rows["text"], nicks, chat_room=True)
    return replace(reading, rows=reading.rows.assign(text=texts))


READER = Reader(lambda file: _style(file) is not None, _read, lambda file, other: _style(other) is not None)
