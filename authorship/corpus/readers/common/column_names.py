"""What a column's name says about its role: author, text or time.

A name is looked up whole, and else by its words: "msg_content" is a text, and "reply_to.text" is not.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from authorship.corpus.options import ReadOptions

# Best first. The names on one line fit equally well.
_NAMES = {
    "author": (
        "author writer autor auteur autore verfasser 作者 автор",
        "screenname username handle userscreenname userusername userhandle authorusername authorhandle "
        "authorscreenname twitterhandle",
        "authorname user sender sendername from speaker account accountname poster postedby writtenby by "
        "commenter usuario utilisateur benutzer nutzer absender expéditeur remitente 用户 发送人 отправитель",
        "name displayname nickname nick person nombre nom nome",
        "authorid userid senderid fromid accountid",
    ),
    "text": (
        "fulltext",
        "text tweet body message content post comment tweettext tweetcontent messagetext messagebody "
        "posttext commenttext commentbody rawcontent contents texts tweets messages msg sms texto texte "
        "testo tekst nachricht inhalt mensaje mensagem contenido contenu 内容 文本 текст сообщение",
        "status caption review reviewtext document sentence utterance cooked raw",
    ),
    "time": (
        "createdat createdutc timestamp datetime timestampms",
        "date datum fecha data 日期 дата",
        "time created createdtime creationdate datecreated posted postedat postdate published publishedat "
        "sent sentat tweetcreatedat tweetcreated tweettime ts when zeit 时间 "
        "uhrzeit zeitpunkt zeitstempel hora fechahora datahora heure horodatage ora quando tid tijd czas "
        "aika tarih время 時間 日時 일시 시간",
    ),
}
_RANKS = {
    role: {name: rank for rank, line in enumerate(lines) for name in line.split()}
    for role, lines in _NAMES.items()
}
ROLES = tuple(_NAMES)
VAGUE_TEXT = 2
"""From this rank on, a name may as well head something other than a text."""
NAME_RANK, ID_RANK = 3, 4
"""From these ranks on, a column may name a thing instead of a person, or give only a number."""
OTHER_TIME = 9
"""The rank of a time that is near the message's own, such as when it was read or when its chat began."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PERSON = _set("author user sender from owner creator poster speaker writer commenter actor member by")
_HANDLE = _set("username screenname handle login uniqueid acct")
_SHOWN = _set("name nickname nick displayname fullname")
_NUMBER = _set("id ids uid jid number phone email address")
_CONTACT = _set("contact party parties partner correspondent talker remote kontakt contacto contato contatto")
_FORM = {
    "original": 0.0,
    "raw": 0.0,
    "plain": 0.0,
    "value": 0.0,
    "display": 0.1,
    "html": 0.1,
    "rendered": 0.1,
}
_SOMEONE_ELSES = _set(
    "to reply replied replying quote quoted parent recipient recipients receiver forward forwarded fwd "
    "retweet retweeted repost reposted shared referenced mention mentions mentioned reaction reactions "
    "attachment embed last latest first pinned target edited deleted liked"
)
_NOT_A_TEXT = _set("alt accessibility translated translation error preview link url num count total has is")
_TIME = re.compile(r".*(?:time|date|stamp)|created?|sent|posted|published|taken|received|ts")
_NEAR_TIME = _set("start end read delivered edited modified updated seen chat conversation thread")
_NO_TIME = re.compile(r"user|author|account|birth|join|retriev|collect|scrap|crawl|fetch|export|expir")


def plain_name(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name[:200].casefold())


@lru_cache(maxsize=10_000)
def words_of(name: str) -> tuple[str, ...]:
    """Without a remark in brackets, or a zone.

    >>> words_of("snippet.authorIDs"), words_of("Message Date/Time - UTC+01:00 (dd/MM/yyyy)")
    (('snippet', 'author', 'ids'), ('message', 'date', 'time'))
    """
    bare = re.sub(r"[(\[].*|\b(?:UTC|GMT)\b.*", "", name[:200]).replace("#", " number")
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold()))


def is_exact(role: str, name: str) -> bool:
    return _exact_rank(role, name) is not None


def _exact_rank(role: str, name: str) -> int | None:
    return None if name.endswith(" #") else _RANKS[role].get(plain_name(re.sub(r" \(\d+\)$", "", name)))


@lru_cache(maxsize=10_000)
def rank(role: str, name: str) -> float | None:
    """The lower, the better the name fits the role. None if it does not."""
    if (exact := _exact_rank(role, name)) is not None:
        return exact
    words = words_of(name)
    if not words or is_someone_elses(name):
        return None
    return {"author": _author_rank, "text": _text_rank, "time": _time_rank}[role](words)


def is_someone_elses(name: str) -> bool:
    """Whether a column is about another message or person than the row's own."""
    return not _SOMEONE_ELSES.isdisjoint(words_of(name))


def is_other_date(name: str) -> bool:
    """An account's or a download's date is not the message's."""
    return bool(_NO_TIME.search(name.lower()))


def is_contact_column(name: str) -> bool:
    """Whether a column plainly names the other party."""
    return bool(_CONTACT.intersection(words_of(name))) or (rank("author", name) or 0) > ID_RANK + 0.5


def names_a_contact(name: str) -> bool:
    """Whether a column may name the other party of a conversation, whoever sent the message."""
    words = set(words_of(name))
    is_plain = _exact_rank("author", name) in {0, 1, 2} and plain_name(name) != "handle"
    return not (words & (_PERSON - {"user"}) or is_plain or plain_name(name) == "nickname")


def _author_rank(words: tuple[str, ...]) -> float | None:
    endings = {words[-1], "".join(words[-2:])}
    if endings & _HANDLE:
        return 2.2 if _PERSON.intersection(words) else 2.6
    if _PERSON.intersection(words[:-1]):
        return 2.4 if endings & _SHOWN else ID_RANK + 0.2 if endings & _NUMBER else None
    if words[-1] in _PERSON:
        return 2.8
    if _CONTACT.intersection(words) and endings & (_CONTACT | _SHOWN | _NUMBER):
        return ID_RANK + 0.4 if endings & _NUMBER else 3.4 if endings & _SHOWN else 3.5
    return ID_RANK + 0.6 if "".join(words) in {"address", "number", "phone", "phonenumber"} else None


def _text_rank(words: tuple[str, ...]) -> float | None:
    form = _FORM.get(words[-1], 0.0)
    head = words[:-1] if words[-1] in _FORM and words[:-1] else words
    if _NOT_A_TEXT.intersection(words) or _PERSON.intersection(words) or head[-1] == "status":
        return None
    ranks = [_RANKS["text"].get(ending) for ending in ("".join(head[-2:]), head[-1])]
    found = next((one for one in ranks if one is not None), None)
    return None if found is None else form + (1.2 + found / 4 if found < VAGUE_TEXT else VAGUE_TEXT + 0.5)


def _time_rank(words: tuple[str, ...]) -> float | None:
    if is_other_date(" ".join(words)) or not any(map(_TIME.fullmatch, words)):
        return None
    return OTHER_TIME if _NEAR_TIME.intersection(words) else 4 if "received" in words else 3


def roles_named(cells: Sequence[str], options: ReadOptions) -> set[str]:
    """Which of author, text and time a row of cells names in so many words, if it is a header."""
    names = set(map(plain_name, cells))
    return {
        role
        for role, ranks in _RANKS.items()
        if names & ranks.keys() or plain_name(getattr(options, f"{role}_column") or "") in names - {""}
    }
