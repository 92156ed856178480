"""Mail: an mbox, a file a message (eml, emlx, Maildir), or a table with a whole mail in each cell."""

import email
import email.policy
import re
from collections.abc import Iterator
from dataclasses import replace
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage, Message
from email.utils import getaddresses, parseaddr, parsedate_to_datetime
from functools import partial
from itertools import pairwise

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reading, Row, gather, many_files
from authorship.corpus.readers.common.column_names import VAGUE_TEXT, rank, roles_named
from authorship.text.artefacts import Artefact
from authorship.text.cells import as_strings
from authorship.text.markup import html_as_plain_mail

# Every header is read as plain text: the address grammar takes "Lovelace, Ada" for two people.
_POLICY = email.policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))
_FIELD = r"[!-9;-~]{1,60}:"
_ENVELOPE = r"From(?: .*)?\n(?:>?From .*\n)*"
# A body's own line may begin with "From", so an envelope without a time needs a sender's header below it.
_NEXT_MAIL = re.compile(
    rf"^(?=From \S* .*\d:\d\d|From(?: .*)?\n(?:.+\n){{0,200}}?(?i:From:)){_ENVELOPE}(?={_FIELD})".encode(),
    re.MULTILINE,
)
_OTHER_CHARSETS = {
    **dict.fromkeys(["utf-7", "utf7", "unicode-1-1-utf-7"], "utf-7"),
    **dict.fromkeys(["cp932", "ms932", "shift_jis", "shift-jis", "sjis", "x-sjis", "windows-31j"], "cp932"),
    **{name: name for name in ("cp936", "cp949", "cp950", "cp874", "cp850", "cp437", "iso-2022-kr")},
}
"""Those that browsers lack, or whose Windows additions, such as "①", Python's codec of that name lacks."""
_ROBOT = re.compile(r"(mailer-daemon|postmaster|.*no[-_.]?reply.*|notifications?)@")
_AUTOMATIC = re.compile(
    r"(automatic reply|auto[- ]?(reply|response)|out of (the )?office( autoreply)?|undeliverable"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática|resposta automática"
    r"|risposta automatica|automatisch antwoord|autosvar|автоматический ответ|自动回复) ?[:：]",
    re.IGNORECASE,
)
_SPAM = re.compile(r"(?:^|,)\s*(?:spam|junk|спам)\s*(?:,|$)", re.IGNORECASE)
_APPLE_LENGTH = re.compile(rb"(\d{1,10}) *\n")
"""Apple Mail's .emlx opens with the length of the mail, after which come its flags."""
_FORWARD = re.compile(r"(fwd?|wg|tr|rv|enc):", re.IGNORECASE)
# What a mail program writes where the plain text cannot show a picture, or behind a link's words.
_STAND_IN = re.compile(r"\[(?:cid:|image: )[^\]\n]{1,200}\]|\ufffc|(?<=\S)<(?:https?://|mailto:)[^<>\s]+>")


_VIA = re.compile(r" \(?(?:via|über|por medio de) ", re.IGNORECASE)
_ORIGINAL = ("X-Original-From", "X-Original-Sender", "X-MailFrom")
_OF_THE_LIST = ("List-Post", "X-BeenThere", "Mailing-List")


def _is_mail(text: str) -> bool:
    lines = (
        re.sub(rf"\A(?:{_ENVELOPE}|\d{{1,10}} *\n)", "", text.lstrip("\n")).partition("\n\n")[0].split("\n")
    )
    names = {line.partition(":")[0].lower() for line in lines if re.match(_FIELD, line)}
    others = names & {"date", "message-id", "received", "subject", "to", "mime-version"}
    return bool(re.match(_FIELD, lines[0]) and "from" in names and others)


def read_table(file: InputFile, table: pd.DataFrame) -> Reading | None:
    named = {"author", "text"} <= roles_named(list(table.columns), file.request.options)
    for name in (one for one in table.columns if not named or rank("text", one) in range(VAGUE_TEXT)):
        top = [cell[:20_000].replace("\r\n", "\n") for cell in as_strings(table[name].head(20)) if cell]
        if sum(map(_is_mail, top)) > len(top) / 2:
            mails = (cell.replace("\r\n", "\n").lstrip("\n").encode() for cell in as_strings(table[name]))
            reading = gather(file, "Mail in a table", (_row(file, mail, as_text=True) for mail in mails))
            return replace(reading, cells=table.drop(columns=[name]))
    return None


def _rows(file: InputFile) -> Iterator[Row]:
    # Each part names its own character set, unless the file as a whole is Unicode text.
    as_text = str(file.encoding).lower().startswith("utf")
    data = (file.text().encode() if as_text else re.sub(rb"\r\n?", b"\n", file.data)).lstrip(b"\n")
    if length := _APPLE_LENGTH.match(data):
        data = data[length.end() :].rpartition(b"<?xml")[0] or data[length.end() :]
    envelopes = list(_NEXT_MAIL.finditer(data)) if data.startswith((b"From ", b"From\n")) else []
    if not envelopes:
        yield _row(file, data, as_text=as_text)
    for envelope, following in pairwise([*envelopes, None]):
        mail = data[envelope.end() if envelope else 0 : following.start() if following else None]
        yield _row(file, re.sub(rb"(?m)^>(>*From )", rb"\1", mail), as_text=as_text)


def _row(file: InputFile, mail: bytes, *, as_text: bool) -> Row:
    mail = re.sub(rb"=[ \t]++\n", b"=\n", mail)  # Spaces that a soft line break gained in transit.
    message = email.message_from_bytes(mail, policy=_POLICY)
    return mail_row(file, message, _body(message, as_text))


def mail_row(file: InputFile, message: Message, body: str) -> Row:
    """The sender's own words in `body`, or the reason why the headers of `message` rule it out."""
    from authorship.corpus.readers.mail_quotes import own_words  # Its patterns would slow every table.

    field = partial(_header, message)
    author = _sender(message)
    if "@" in author and (name := _shown_name(message)):
        file.request.addresses.setdefault(name, set()).add(author)
    row = Row(author, body.replace("\r\n", "\n"), _time(field("Date")), key=field("Message-ID"))
    row = own_words(row.cut(_STAND_IN.sub("", row.text), Artefact.PLACEHOLDER))
    if _SPAM.search(field("X-Gmail-Labels")):  # Its sender is as a rule forged.
        return row._replace(reason=reasons.SPAM)
    automatic = (
        field("Auto-Submitted").lower() not in {"", "no"}
        or field("X-Autoreply")
        or field("X-Autorespond")
        or field("Precedence").lower() == "auto_reply"
        or message.get_content_type() == "multipart/report"
        or _AUTOMATIC.match(field("Subject"))
        or _ROBOT.match(author)
    )
    forwarded = not row.text and _FORWARD.match(field("Subject"))
    reason = reasons.BOT if automatic else reasons.FORWARD if forwarded else ""
    return row._replace(reason=reason)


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
        return html_as_plain_mail(_decoded(part, as_text))
    inner = [
        one for one in part.iter_parts() if isinstance(one, EmailMessage) and kind.startswith("multipart/")
    ]
    if kind == "multipart/alternative":
        inner.sort(key=lambda one: one.get_content_type() != "text/plain")
        return next(filter(str.strip, (_body(one, as_text) for one in inner)), "")
    return "\n".join(filter(str.strip, (_body(one, as_text) for one in inner)))


def _decoded(part: EmailMessage, as_text: bool) -> str:
    import webencodings

    transfer = _header(part, "Content-Transfer-Encoding").lower()
    if packed := transfer in {"base64", "quoted-printable"}:
        part.replace_header("Content-Transfer-Encoding", transfer)  # The parser minds a space after it.
    # Mail programs read a character set's name as browsers do: "iso-8859-1" means its Windows superset.
    label = part.get_content_charset("")
    if as_text and not packed and not re.search("2022|utf-?7", label):
        label = ""
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    if label in _OTHER_CHARSETS:
        text = data.decode(_OTHER_CHARSETS[label], "replace")
    else:
        text = webencodings.decode(data, webencodings.lookup(label) or "utf-8")[0]
    return text.replace("\r\n", "\n")


def _unwrapped(part: EmailMessage, text: str) -> str:
    """RFC 3676: a space ends a line that was wrapped, and one was put before any that opens with a space."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?m)^(?!>|-- $)(.*) \n(?![>\n])", rf"\1{joint}", re.sub("(?m)^ ", "", text))


def recognises(file: InputFile) -> bool:
    """A chat saved as text may label its fields "From" and "Date" too, but has no address there."""
    if file.suffix == ".txt" and not re.search(r"(?im)^From:.*(?:@| at )|^Subject:", file.head[:20_000]):
        return False
    return _is_mail(file.head)


def _header(message: Message, name: str) -> str:
    return " ".join(str(message.get(name, "")).split())[:1_000]


def _sender(message: Message) -> str:
    """In lower case. Without an address of their own, the sender's name."""
    field = _header(message, "From")
    address = _address(field)
    name, *via = _VIA.split(field.partition("<")[0], maxsplit=1)
    of_list = " ".join(_header(message, one) for one in _OF_THE_LIST).lower()
    if not via and address not in re.findall(r"[^\s<>:;,]+", of_list):
        return address
    name = _plain(name)
    return (
        _member(message, name, address, f"{address} {of_list} {_header(message, 'To').lower()}")
        or name
        or address
    )


def _shown_name(message: Message) -> str:
    return _plain(_header(message, "From").rpartition("<")[0])


def _member(message: Message, name: str, list_address: str, of_list: str) -> str:
    """A list moves the member's address to another header, and may ask for the replies itself."""
    if original := next(filter(None, (_header(message, one) for one in _ORIGINAL)), ""):
        return _address(original)
    replies, copies = (getaddresses([_header(message, one)]) for one in ("Reply-To", "Cc"))
    for shown, address in replies + copies:
        if _plain(shown) == name and "@" in address and address.lower() != list_address:
            return address.lower()
    for shown, address in replies:
        user, at, domain = address.lower().partition("@")
        is_named = any(word in user for word in re.findall(r"\w{3,}", name))
        elsewhere = not shown and domain != list_address.partition("@")[2]
        if at and address.lower() not in re.findall(r"[^\s<>:;,]+", of_list) and (is_named or elsewhere):
            return address.lower()
    return ""


def _plain(name: str) -> str:
    return name.strip("\"' ").lower()


def _address(field: str) -> str:
    """Outlook may give only a name, which is then kept whole: its first word could be anyone's."""
    bracketed = re.search(r"<([^<>\s]+@[^<>\s]+)>$", field)
    archived = field.replace(" at ", "@", 1)  # Mailing-list archives hide the @.
    address = bracketed[1] if bracketed else parseaddr(archived)[1]
    return address.lower() if "@" in address else _plain(re.sub("<[^<>]*>$", "", field)) or field.lower()


READER = many_files("Mail", recognises, _rows)
