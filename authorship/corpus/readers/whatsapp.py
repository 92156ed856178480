"""A WhatsApp chat as exported on Android or iOS, in any language."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.options import DateOrderError
from authorship.corpus.readers.base import Reader, Reading, Row, gather
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.common.half_days import full_hour, unknown_halves
from authorship.corpus.readers.common.times import parse_times
from authorship.text.addresses import join_isolated
from authorship.text.cells import as_strings

_MARK = "\u200e"
"""iOS puts this invisible mark before whatever the sender did not type."""
_INVISIBLE = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"))

# Locales put words around the numbers: "14.03.24 г., 21:05 ч.", "à 21 h 05", "9:05 da noite".
_WORD = r"(?:[^\W\d]|[.\u0900-\u0e7f]){1,12}"  # `\w` lacks the vowel signs of Indic scripts and Thai.
_DATE = r"(?P<a>\d{1,4})(?P<separator>[./-]) ?(?P<b>\d{1,2})[./-] ?(?P<c>\d{1,4})\.?(?:\s?[гр]\.)?"
_CLOCK = (
    rf"(?P<before>{_WORD}\s?)?(?P<hour>\d\d?)(?:[:.]|\sh\s)(?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    rf"(?P<after>[^\S\t]?{_WORD}(?:[^\S\t]{_WORD}){{0,2}})?"
)
_STYLES = (
    re.compile(rf"\[{_DATE}[,،]?\s{_CLOCK}\]\s?"),
    re.compile(rf"{_DATE}[,،]?\s{_CLOCK}\s[-–](?:\s|$)"),
    re.compile(rf"\[{_CLOCK},?\s{_DATE}\]\s"),
    re.compile(rf"{_CLOCK},?\s{_DATE}\s[-–](?:\s|$)"),
    # Any other word before this colon is the sender's name in some other program's log.
    re.compile(rf"{_DATE},?\s{_CLOCK}(?i:(?<=[\d.])|(?<=[\d\s][ap]m)):\s"),
)
_PASTED = re.compile(
    r"\[(?=[^\]\n]{0,30}\d[./-] ?\d)(?=[^\]\n]{0,30}\d(?:[:.]|\sh\s)\d\d)[^\]\n]{9,40}\] [^:\n]{1,40}: "
)
_MOST_PASTED = 50
_BUDDHIST_ERA = 543
"""How many years the Thai calendar is ahead."""

_EDITED = re.compile(
    r"<[^<>\n]{0,40}(edit|bearbeitet|modifi|bewerkt|измен|düzenlendi|edytowan|redig"
    r"|تعديل|编辑|編集)[^<>\n]{0,30}>$"
)
_ATTACHMENT = re.compile(
    r"<(?=[^<>\n]*[ \u0080-\uffff])[^\W\d][^<>\n]{2,200}>|null"
    r"|.{1,200}\.\w{2,5} \(.{0,12}(attached|angehängt|adjunto|joint|allegato|anexado|bijgevoegd|добавлен"
    r"|terlampir|ekli|załącz|bifog).{0,8}\)|[A-Z]{3}-\d{8}-WA\d+\.\w+ \(.{2,30}\)"
    r"|(image|video|audio|sticker|GIF|document|Contact card) omitted"
    r"|\w{2,15}: https://maps\.google\.com/\S+|live location shared"
)
_DELETED = re.compile(
    r"(this message was deleted( by .{1,40})?|you deleted this message( as admin)?"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|se eliminó este mensaje"
    r"|eliminaste este mensaje|este mensaje fue eliminado|ce message a été supprimé"
    r"|vous avez supprimé ce message|(esta )?mensagem (foi )?apagada|você apagou esta mensagem"
    r"|questo messaggio è stato eliminato|hai eliminato questo messaggio|dit bericht is verwijderd"
    r"|(u hebt|je hebt) dit bericht verwijderd|(это|данное) сообщение удалено"
    r"|вы удалили (это|данное) сообщение"
    r"|bu mesaj silindi|bu mesajı sildiniz|pesan ini (telah )?dihapus|anda (telah )?menghapus pesan ini"
    r"|ta wiadomość została usunięta|تم حذف هذه الرسالة|لقد حذفت هذه الرسالة|此消息已删除)\.?",
    re.IGNORECASE,
)
_EVENT = re.compile(
    r"(Missed (group )?(voice|video) call|Waiting for this message|Verpasster (Sprach|Video)anruf"
    r"|Llamada perdida|Videollamada perdida|Appel (vocal|vidéo) manqué)([.,].{0,40})?"
    r"|Messages and calls are end-to-end encrypted\..*"
    r"|(?s:[^\W\d]{4,12} ?:\n.*\n[^\W\d]{5,8} ?: .*\(\d+ \w+\))"
)


def _style(file: InputFile) -> re.Pattern[str] | None:
    """The stamp that this chat's messages begin with."""
    lines = [line.translate(_INVISIBLE) for line in file.head.lstrip().split("\n", 200)[:200]]
    for style in _STYLES:
        stamps = [style.match(line) for line in lines]
        if any(stamps[:4]) and any(stamp and ": " in stamp.string[stamp.end() :] for stamp in stamps):
            return style
    return None


def _recognises(file: InputFile) -> bool:
    return file.suffix not in {".csv", ".tsv"} and _style(file) is not None


def _owns(file: InputFile, other: InputFile) -> bool:
    """Attachments lie beside the chat, which names them."""
    beside = other.path.parent == file.path.parent and not other.given
    return beside and other.path.name.encode(file.encoding or "utf-8", "replace") in file.data


def _entries(file: InputFile, style: re.Pattern[str]) -> Iterator[tuple[re.Match[str] | None, str]]:
    """Each entry's stamp, and its lines from the sender on. What stands above the first has no stamp."""
    current: re.Match[str] | None = None
    lines: list[str] = []
    pasting = False
    for line in file.lines():
        stamp = style.match(line[:80].translate(_INVISIBLE))
        if stamp and current and pasting and _is_earlier(stamp, current):
            stamp = None  # A pasted conversation goes on, in lines that look like this chat's own.
        if stamp and lines:
            yield current, "".join(lines)
        if stamp:
            current, lines, pasting = stamp, [_after(line, stamp.end())], False
        elif lines or line.translate(_INVISIBLE).strip():
            lines.append(line)
        if lines and not pasting and "] " in lines[-1]:
            pasting = bool(_PASTED.search(lines[-1].translate(_INVISIBLE)))
    yield current, "".join(lines)


def _is_earlier(stamp: re.Match[str], other: re.Match[str]) -> bool:
    """In each day-month order that fits both."""

    def moments(one: re.Match[str]) -> list[tuple[int, int, int, str]]:
        a, b, c = (int(one[part]) for part in "abc")
        clock = _time(one).partition(" ")[2]
        return [(a, b, c, clock)] if a > 31 else [(c % 100, a, b, clock), (c % 100, b, a, clock)]

    pairs = [(x, y) for x, y in zip(moments(stamp), moments(other), strict=False) if max(x[1], y[1]) <= 12]
    return bool(pairs) and all(x < y for x, y in pairs)


def _after(line: str, visible: int) -> str:
    """The rest of a line after so many visible characters."""
    end = visible
    while (short := visible - len(line[:end].translate(_INVISIBLE))) > 0:
        end += short
    return line[end:]


def _half(stamp: re.Match[str]) -> str:
    return f"{stamp['before'] or ''} {stamp['after'] or ''}".strip()


def _time(stamp: re.Match[str]) -> str:
    hour = full_hour(int(stamp["hour"]), _half(stamp))
    first, second, year = (int(stamp[part]) for part in "abc")
    # WhatsApp dates from 2009, so a year such as 67 or 2567 is the Thai calendar's.
    if first <= 31 and (year > 2500 or 52 <= year < 100):
        year = 2500 + year % 100 - _BUDDHIST_ERA
    date = stamp["separator"].join(f"{part:02}" for part in (first, second, year))
    return f"{date} {hour:02}:{int(stamp['minute']):02}:{int(stamp['second'] or 0):02}"


def _row(entry: str) -> Row:
    sender, colon, body = entry.partition(":")
    sender = sender.translate(_INVISIBLE).strip().removeprefix("~").strip()
    # An event has no sender, but may quote a group's name that has a colon in it.
    in_quotes = sum(map(sender.count, '"“”„«»')) % 2
    if not colon or body[:1].strip() or in_quotes or len(sender.split()) > 7 or "\n" in sender:
        return Row(text=entry.translate(_INVISIBLE), reason=reasons.SYSTEM)
    body = join_isolated(body.strip())
    shown = body.translate(_INVISIBLE)
    if _DELETED.fullmatch(shown):
        return Row(sender, shown, reason=reasons.DELETED)
    if shown.startswith("[Forwarded]"):
        return Row(sender, shown, reason=reasons.FORWARD)
    if sender == "Meta AI":
        return Row(sender, shown, reason=reasons.BOT)
    if _EVENT.fullmatch(shown[:5_000]):
        return Row(sender, shown, reason=reasons.SYSTEM)
    if typed := _typed(body):
        return Row(sender, typed)
    is_event = body.startswith(_MARK) and len(shown.split()) > 2 and not shown.startswith("<")
    return Row(sender, shown, reason=reasons.SYSTEM if is_event else reasons.NO_TEXT)


def _typed(body: str) -> str:
    """The body without placeholders, edit markers, and messages pasted from another chat."""
    if body.startswith(_MARK) and not body.startswith(f"{_MARK}<"):
        return ""
    if re.match(rf".{{1,200}}\.\w{{2,5}} (• )?{_MARK}", body):  # A document's name and page count.
        return ""
    body = re.sub(rf"{_MARK}(<[^<>\n]+>|(?<= {_MARK})[^\W\d]+( [^\W\d]+){{1,2}}$)", "", body)
    body = _EDITED.sub("", body.translate(_INVISIBLE).strip())
    first, _, rest = body.partition("\n")
    own = rest if _ATTACHMENT.fullmatch(first.strip()[:500]) else body
    return _PASTED.split(own, maxsplit=1)[0].strip()


def _times(stamps: pd.Series, day_first: bool | None) -> tuple[pd.Series, str]:
    """Where both day-month orders fit, a chat's own sequence decides: forward, and in small steps."""
    try:
        return parse_times(stamps, day_first=day_first), ""
    except DateOrderError:
        both = {first: parse_times(stamps, day_first=first == "day") for first in ("day", "month")}
        first = min(both, key=lambda first: (both[first].isna().sum(), both[first].diff().abs().sum()))
        return both[first], f"The dates read both ways; the {first} is taken to come first."


def _is_pasted(rows: pd.DataFrame) -> pd.Series:
    """A few lines from the past, by people who write nowhere else in the chat, after which it goes on."""
    past = rows["time"] < rows["time"].cummax() - pd.Timedelta(hours=1)
    runs = (~past).cumsum()
    brief = (past.groupby(runs).transform("sum") <= _MOST_PASTED) & (runs < runs.max())
    return past & brief & ~rows["author"].isin(rows.loc[~(past & brief), "author"].unique())


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    style = _style(file) or _STYLES[0]
    if file.data.count(b"\n") >= limits.MAX_ROWS:
        file.request.expect(file.name, sum(1 for _ in filter(style.match, file.lines())))
    stamps: list[str] = []
    halves: list[str] = []

    def rows() -> Iterator[Row]:
        for stamp, entry in _entries(file, style):
            stamps.append(_time(stamp) if stamp else "")
            halves.append(_half(stamp) if stamp else "")
            yield _row(entry) if stamp else Row(text=entry, reason=reasons.NOT_A_POST)

    reading = gather(file, "WhatsApp", rows())
    times, note = _times(as_strings(stamps), file.request.options.day_first)
    reading.rows["time"], doubt = unknown_halves(times, as_strings(halves))
    reading.rows.loc[_is_pasted(reading.rows), "reason"] = reasons.FORWARD
    return reading.noting(note).noting(doubt)


READER = Reader(_recognises, _read, _owns)
