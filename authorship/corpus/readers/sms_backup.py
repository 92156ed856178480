"""The XML of SMS Backup & Restore. A sent message names only its recipient, and is the phone's owner's."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, XMLPullParser

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.owner import NO_NAME, UNNAMED, with_owner

_RECEIVED = "1"
_FROM = "137"
# The app writes an emoji as its two UTF-16 halves, and control characters as they are. XML allows neither.
_HALVES = re.compile(r"&#(5[56]\d{3});&#(5[67]\d{3});")
_FORBIDDEN = re.compile(
    r"&#(?:[0-8]|1[124-9]|2\d|3[01]|55(?:29[6-9]|[3-9]\d\d)|56\d{3}|57[0-2]\d\d|573[0-3]\d|5734[0-3]);"
)


def _emoji(halves: re.Match[str]) -> str:
    pair = chr(int(halves[1])) + chr(int(halves[2]))
    return pair.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _messages(file: InputFile) -> Iterator[Element]:
    parser: XMLPullParser[Element] = XMLPullParser()
    for line in file.lines():
        parser.feed(_FORBIDDEN.sub("", _HALVES.sub(_emoji, line)))
        for *_, element in parser.read_events():
            if isinstance(element, Element) and element.tag in {"sms", "mms"}:
                yield element
                element.clear()
    parser.close()


def _number(address: str) -> str:
    """One phone is listed with and without its country's code."""
    digits = re.sub(r"[\s()+-]", "", address)
    return digits[-9:] if digits.isdecimal() else address


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    names: dict[str, str] = {}

    def rows() -> Iterator[Row]:
        for message in _messages(file):
            address, name = message.get("address", ""), message.get("contact_name", "")
            if "~" not in address and name not in NO_NAME:  # A group lists everyone's numbers and names.
                names[_number(address)] = name
            senders = (one.get("address", "") for one in message.iter("addr") if one.get("type") == _FROM)
            sender = next(senders, "" if "~" in address else address)
            names.setdefault(_number(sender), sender)
            parts = (part.get("text", "") for part in message.iter("part") if part.get("ct") == "text/plain")
            text = message.get("body") or "\n".join(parts)
            received = message.get("type" if message.tag == "sms" else "msg_box") == _RECEIVED
            time = message.get("date")
            yield Row(
                _number(sender) if received else UNNAMED, text, time, key=time and f"{sender} {time} {text}"
            )

    reading = collect(file, "SMS Backup & Restore", rows(), names=names)
    return with_owner(reading, reading.rows["author"] == UNNAMED, file)


READER = Reader(lambda file: bool(re.match(r"(?s)\s*+(<[?!].*?>\s*+)*+<smses\b", file.head)), _read)
