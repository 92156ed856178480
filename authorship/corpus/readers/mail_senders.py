"""Who sent a mail: an address, also where a mailing list has put its own in the sender's place."""

import re
from email.message import Message
from email.utils import getaddresses, parseaddr

_VIA = re.compile(r" \(?(?:via|über|por medio de) ", re.IGNORECASE)
_ORIGINAL = ("X-Original-From", "X-Original-Sender", "X-MailFrom")
_OF_THE_LIST = ("List-Post", "X-BeenThere", "Mailing-List")


def header(message: Message, name: str) -> str:
    return " ".join(str(message.get(name, "")).split())[:1_000]


def sender(message: Message) -> str:
    """In lower case. Without an address of their own, the sender's name."""
    field = header(message, "From")
    address = _address(field)
    name, *via = _VIA.split(field.partition("<")[0], maxsplit=1)
    of_list = " ".join(header(message, one) for one in _OF_THE_LIST).lower()
    if not via and address not in re.findall(r"[^\s<>:;,]+", of_list):
        return address
    name = _plain(name)
    return (
        _member(message, name, address, f"{address} {of_list} {header(message, 'To').lower()}")
        or name
        or address
    )


def shown_name(message: Message) -> str:
    return _plain(header(message, "From").rpartition("<")[0])


def _member(message: Message, name: str, list_address: str, of_list: str) -> str:
    """A list moves the member's address to another header, and may ask for the replies itself."""
    if original := next(filter(None, (header(message, one) for one in _ORIGINAL)), ""):
        return _address(original)
    replies, copies = (getaddresses([header(message, one)]) for one in ("Reply-To", "Cc"))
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
