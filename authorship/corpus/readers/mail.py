"""Mail: an mbox, or a file a message (eml, Maildir). The author is the sender's address."""

import email
import re
from collections.abc import Iterator
from email.message import Message
from email.utils import parseaddr
from functools import partial
from itertools import pairwise

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Row, many_files
from authorship.corpus.readers.mail_quotes import own_words
from authorship.corpus.readers.markup import html_text

_HEADER = re.compile(r"([!-9;-~]{1,60}):")
_MBOX_LINE = re.compile(rb"^From \S* .*\d:\d\d.*\n(?=[!-9;-~]+:)", re.MULTILINE)
_ROBOT = re.compile(r"(mailer-daemon|postmaster|.*no[-_.]?reply.*|notifications?)@")
_AUTOMATIC = re.compile(r"(automatic reply|auto[- ]?reply|out of office( autoreply)?|undeliverable):", re.I)
_FORWARD = re.compile(r"(fwd?|wg|tr|rv|enc):", re.IGNORECASE)


def _recognises(file: InputFile) -> bool:
    lines = file.head.lstrip("\n").partition("\n\n")[0].split("\n")
    if lines[0].startswith("From ") and len(lines) > 1:
        lines = lines[1:]
    headers = {found[1].lower() for line in lines if (found := _HEADER.match(line))}
    others = headers & {"date", "message-id", "received", "subject", "to", "mime-version"}
    return bool(_HEADER.match(lines[0]) and "from" in headers and others)


def _messages(file: InputFile) -> Iterator[Message]:
    # Each part names its own character set, so the bytes go to the mail parser as they are.
    data = file.text().encode() if file.data.startswith((b"\xff\xfe", b"\xfe\xff")) else file.data
    data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").lstrip(b"\n")
    if not data.startswith(b"From "):
        yield email.message_from_bytes(data)
        return
    starts = [0, *(line.start() for line in _MBOX_LINE.finditer(data, 1)), len(data)]
    for start, end in pairwise(starts):
        yield email.message_from_bytes(re.sub(rb"(?m)^>(>*From )", rb"\1", data[start:end]))


def _parts(message: Message) -> Iterator[Message]:
    """The message's own parts: not its attachments, nor a message attached to it."""
    if message.get_content_disposition() == "attachment":
        return
    payload = message.get_payload()
    if message.get_content_maintype() == "multipart" and isinstance(payload, list):
        for part in payload:
            if isinstance(part, Message):
                yield from _parts(part)
    elif not message.get_filename():
        yield message


def _body(message: Message) -> str:
    texts = {part.get_content_type(): part for part in reversed(list(_parts(message)))}
    plain = _decode(texts["text/plain"]) if "text/plain" in texts else ""
    if plain.strip() or "text/html" not in texts:
        return plain
    return html_text(_decode(texts["text/html"]), quote_mark=">")


def _decode(part: Message) -> str:
    import webencodings

    # Mail programs read a character set's name as browsers do: "iso-8859-1" means its Windows superset.
    charset = webencodings.lookup(part.get_content_charset("")) or webencodings.UTF8
    text: str = webencodings.decode(part.get_payload(decode=True) or b"", charset)[0]
    text = text.replace("\r\n", "\n")
    if str(part.get_param("format")).lower() == "flowed":  # RFC 3676: a space ends a line that was wrapped.
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?![>\n])", rf"\1{joint}", text)
    return text


def _header(message: Message, name: str) -> str:
    return " ".join(str(message.get(name, "")).split())[:1_000]


def _address(field: str) -> str:
    """Outlook may give only a name, which is then kept whole: its first word could be anyone's."""
    bracketed = re.search(r"<([^<>\s]+@[^<>\s]+)>$", field)
    archived = field.replace(" at ", "@", 1)  # Mailing-list archives hide the @.
    address = bracketed[1] if bracketed else parseaddr(archived)[1]
    return (address if "@" in address else field).lower()


def _sender(message: Message) -> str:
    field = _header(message, "From")
    name, via, _ = field.partition(" via ")
    if not via:
        return _address(field)
    # A list sends everyone's mail under its own address, and may ask for the replies too.
    others = (_address(_header(message, one)) for one in ("X-Original-From", "Reply-To"))
    return next((one for one in others if one not in ("", _address(field))), name.strip("\"' ").lower())


def _row(message: Message) -> Row:
    header = partial(_header, message)
    author = _sender(message)
    text = own_words(_body(message))
    automatic = (
        header("Auto-Submitted").lower() not in {"", "no"}
        or header("X-Autoreply")
        or header("X-Autorespond")
        or header("Precedence").lower() == "auto_reply"
        or message.get_content_type() == "multipart/report"
        or _AUTOMATIC.match(header("Subject"))
        or _ROBOT.match(author)
    )
    forwarded = not text and _FORWARD.match(header("Subject"))
    reason = reasons.BOT if automatic else reasons.FORWARD if forwarded else ""
    return Row(author, text, header("Date"), reason, header("Message-ID"))


def _rows(file: InputFile) -> Iterator[Row]:
    return map(_row, _messages(file))


READER = many_files("Mail", _recognises, _rows)
