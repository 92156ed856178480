"""A mail that Outlook saved as .msg."""

from collections.abc import Iterator
from email.message import Message as Headers

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Row, many_files
from authorship.corpus.readers.mail import mail_row
from authorship.text.markup import html_as_plain_mail

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PROPERTY = "__substg1.0_".encode("utf-16-le")
_SENDER_NAME, _SENDER_ADDRESS, _SENDER_SMTP_ADDRESS = 0x0C1A, 0x0C1F, 0x5D01


def _recognises(file: InputFile) -> bool:
    """Old Excel and Word files have the same container."""
    return (
        file.magic.startswith(_COMPOUND_FILE)
        and file.suffix not in {".xls", ".doc"}
        and _PROPERTY in file.data
    )


def _rows(file: InputFile) -> Iterator[Row]:
    from oxmsg import Message
    from oxmsg.domain import encodings

    # The library gives these names that Python lacks, or codecs without Windows' additions.
    encodings._CODE_PAGE_ENCODINGS.update({page: f"cp{page}" for page in (720, 874, 932, 936, 949, 950)})
    saved = Message.load(file.data)
    # A mail that never left Exchange has no headers, and a path in its directory for an address.
    addresses = (saved.properties.str_prop_value(id) or "" for id in (_SENDER_SMTP_ADDRESS, _SENDER_ADDRESS))
    address = next((f" <{one}>" for one in addresses if "@" in one), "")
    sender = (saved.properties.str_prop_value(_SENDER_NAME) or "") + address
    headers = Headers()
    for name, value in saved.message_headers.items():
        headers[name] = value
    for name, value in (("From", sender), ("Subject", saved.subject)):
        if name not in headers:
            headers[name] = value
    row = mail_row(file, headers, saved.body or html_as_plain_mail(saved.html_body or ""))
    if saved.message_class.upper().startswith(("REPORT.", "IPM.NOTE.RULES")):
        row = row._replace(reason=reasons.BOT)
    yield row if row.time or not saved.sent_date else row._replace(time=saved.sent_date.isoformat())


READER = many_files("Mail", _recognises, _rows)
