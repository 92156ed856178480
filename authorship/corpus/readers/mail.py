"""Mail: an mbox, a file a message (eml, Maildir), or a table with a whole mail in each cell."""

import email
import email.policy
import re
from collections.abc import Iterator
from dataclasses import replace
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from functools import partial
from itertools import pairwise

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reading, Row, gather, many_files
from authorship.corpus.readers.mail_quotes import own_words
from authorship.corpus.readers.mail_senders import header, sender
from authorship.text.cells import as_strings
from authorship.text.markup import html_text

# Every header is read as plain text: the address grammar takes "Lovelace, Ada" for two people.
_POLICY = email.policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))
_FIELD = r"[!-9;-~]{1,60}:"
_ENVELOPE = r"From(?: .*)?\n(?:>?From .*\n)*"
# A body's own line may begin with "From", so an envelope without a time needs a sender's header below it.
_NEXT_MAIL = re.compile(
    rf"^(?=From \S* .*\d:\d\d|From(?: .*)?\n(?:.+\n){{0,200}}?(?i:From:)){_ENVELOPE}(?={_FIELD})".encode(),
    re.MULTILINE,
)
_ROBOT = re.compile(r"(mailer-daemon|postmaster|.*no[-_.]?reply.*|notifications?)@")
_AUTOMATIC = re.compile(
    r"(automatic reply|auto[- ]?(reply|response)|out of (the )?office( autoreply)?|undeliverable"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática|resposta automática"
    r"|risposta automatica|automatisch antwoord|autosvar|автоматический ответ|自动回复) ?[:：]",
    re.IGNORECASE,
)
_FORWARD = re.compile(r"(fwd?|wg|tr|rv|enc):", re.IGNORECASE)
# What a mail program writes where the plain text cannot show a picture, or behind a link's words.
_STAND_IN = re.compile(r"\[(?:cid:|image: )[^\]\n]{1,200}\]|\ufffc|(?<=\S)<(?:https?://|mailto:)[^<>\s]+>")


def _is_mail(text: str) -> bool:
    lines = re.sub(rf"\A{_ENVELOPE}", "", text.lstrip("\n")).partition("\n\n")[0].split("\n")
    names = {line.partition(":")[0].lower() for line in lines if re.match(_FIELD, line)}
    others = names & {"date", "message-id", "received", "subject", "to", "mime-version"}
    return bool(re.match(_FIELD, lines[0]) and "from" in names and others)


def read_table(file: InputFile, table: pd.DataFrame) -> Reading | None:
    for name in table.columns:
        top = [cell[:20_000].replace("\r\n", "\n") for cell in as_strings(table[name].head(20)) if cell]
        if sum(map(_is_mail, top)) > len(top) / 2:
            mails = (cell.replace("\r\n", "\n").lstrip("\n").encode() for cell in as_strings(table[name]))
            reading = gather(file, "Mail in a table", (_row(mail, as_text=True) for mail in mails))
            return replace(reading, cells=table.drop(columns=[name]))
    return None


def _rows(file: InputFile) -> Iterator[Row]:
    # Each part names its own character set, unless the file as a whole is Unicode text.
    as_text = str(file.encoding).lower().startswith("utf")
    data = (file.text().encode() if as_text else re.sub(rb"\r\n?", b"\n", file.data)).lstrip(b"\n")
    envelopes = list(_NEXT_MAIL.finditer(data)) if data.startswith((b"From ", b"From\n")) else []
    if not envelopes:
        yield _row(data, as_text=as_text)
    for envelope, following in pairwise([*envelopes, None]):
        mail = data[envelope.end() if envelope else 0 : following.start() if following else None]
        yield _row(re.sub(rb"(?m)^>(>*From )", rb"\1", mail), as_text=as_text)


def _row(mail: bytes, *, as_text: bool) -> Row:
    mail = re.sub(rb"=[ \t]++\n", b"=\n", mail)  # Spaces that a soft line break gained in transit.
    message = email.message_from_bytes(mail, policy=_POLICY)
    field = partial(header, message)
    author = sender(message)
    text = own_words(_STAND_IN.sub("", _body(message, as_text)))
    automatic = (
        field("Auto-Submitted").lower() not in {"", "no"}
        or field("X-Autoreply")
        or field("X-Autorespond")
        or field("Precedence").lower() == "auto_reply"
        or message.get_content_type() == "multipart/report"
        or _AUTOMATIC.match(field("Subject"))
        or _ROBOT.match(author)
    )
    forwarded = not text and _FORWARD.match(field("Subject"))
    reason = reasons.BOT if automatic else reasons.FORWARD if forwarded else ""
    return Row(author, text, _time(field("Date")), reason, field("Message-ID"))


def _time(written: str) -> str:
    try:
        return parsedate_to_datetime(written).isoformat()
    except (ValueError, OverflowError):
        return ""


def _body(part: EmailMessage, as_text: bool) -> str:
    """The text of all the message's own parts: not of its attachments, nor of a message attached to it."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return ""
    if kind == "text/plain":
        return _unwrapped(part, _decoded(part, as_text))
    if kind == "text/html":
        return html_text(_decoded(part, as_text), quote_mark=">")
    inner = [
        one for one in part.iter_parts() if isinstance(one, EmailMessage) and kind.startswith("multipart/")
    ]
    if kind == "multipart/alternative":
        inner.sort(key=lambda one: one.get_content_type() != "text/plain")
        return next(filter(str.strip, (_body(one, as_text) for one in inner)), "")
    return "\n".join(filter(str.strip, (_body(one, as_text) for one in inner)))


def _decoded(part: EmailMessage, as_text: bool) -> str:
    import webencodings

    transfer = header(part, "Content-Transfer-Encoding").lower()
    if packed := transfer in {"base64", "quoted-printable"}:
        part.replace_header("Content-Transfer-Encoding", transfer)  # The parser minds a space after it.
    # Mail programs read a character set's name as browsers do: "iso-8859-1" means its Windows superset.
    label = (
        part.get_content_charset("") if packed or not as_text or "2022" in str(part.get_charsets()) else ""
    )
    text: str = webencodings.decode(part.get_payload(decode=True), webencodings.lookup(label) or "utf-8")[0]
    return text.replace("\r\n", "\n")


def _unwrapped(part: EmailMessage, text: str) -> str:
    """RFC 3676: a space ends a line that was wrapped, and one was put before any that opens with a space."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?m)^(?!>|-- $)(.*) \n(?![>\n])", rf"\1{joint}", re.sub("(?m)^ ", "", text))


READER = many_files("Mail", lambda file: _is_mail(file.head), _rows)
