"""What chat programs write in a sender's name and that no structure shows: placeholders, notices, markers."""

import re

from authorship.corpus import reasons
from authorship.corpus.readers.base import Row
from authorship.corpus.readers.discord import EVENT as DISCORD_EVENT
from authorship.corpus.readers.transcript.resemblance import start_of_other_chat
from authorship.text.artefacts import Artefact

_MARK = "\u200e"
"""On iOS, WhatsApp puts this invisible mark before whatever the sender did not type."""
PASTED = re.compile(
    r"\[(?=[^\]\n]{0,30}\d[./-] ?\d)(?=[^\]\n]{0,30}\d(?:[:.]|\sh\s)\d\d)[^\]\n]{9,40}\] [^:\n]{1,40}: "
)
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
    r"|This message was (?:unsent|deleted from the conversation)[.!]?|☎ ?[A-Z].{0,40}"
    r"|(?s:[^\W\d]{4,12} ?:\n.*\n[^\W\d]{5,8} ?: .*\(\d+ \w+\))"
)
_FORWARDED = re.compile(r"\[Forwarded(?: from [^\]\n]{1,100})?\]")
_IN_REPLY = re.compile(r"\A\[(?:In reply to [^\]\n]{1,100}| [A-Z][\w ]{1,20} )\]\n")
_APPENDIX = re.compile(
    r"^(?:\{[A-Z][\w ]{2,20}\}|Tapbacks:|Reactions:|={20,}|This message responded to an earlier message\."
    r"|\(- [^\n]{1,300}: [^\w\s]{1,12} -\)|[/~]?(?:[\w .-]{1,60}/){0,8}[Aa]ttachments/\S.*)$",
    re.MULTILINE,
)
"""From such a line on, an exporter lists a message's attachments and reactions."""
_LOCAL_LINK = re.compile(r"!?\[[^\[\]\n]{0,200}\]\(\.?/?media/[^\n)]{1,300}\)")
_BOT = re.compile(r"(?i:(chan|nick)serv|ubottu|(.*[-_]|ubo|flood|log|meet|info|lambda)?bot\d*)|.*[a-z]Bot\d*")


def from_a_log(row: Row) -> Row:
    """IRC has no placeholders, and its bots are known only by their names."""
    return row._replace(reason=reasons.BOT) if _BOT.fullmatch(row.author) else row


def from_an_app(row: Row) -> Row:
    """The row with only what its sender typed, or with the reason why nothing is."""
    body = row.text
    if _MARK in body:
        row = row._replace(text=body.replace(_MARK, ""))
    shown = row.text[:5_000]
    if _DELETED.fullmatch(shown):
        return row._replace(reason=reasons.DELETED)
    if _FORWARDED.match(shown):
        return row._replace(reason=reasons.FORWARD)
    if row.author == "Meta AI" or _BOT.fullmatch(row.author):
        return row._replace(reason=reasons.BOT)
    if _EVENT.fullmatch(shown) or DISCORD_EVENT.fullmatch(shown):
        return row._replace(reason=reasons.SYSTEM)
    if typed := _typed(body):
        own = PASTED.split(typed[: start_of_other_chat(typed)], maxsplit=1)[0]
        return row.cut(typed, Artefact.PLACEHOLDER).cut(own, Artefact.QUOTATION)
    is_event = body.startswith(_MARK) and len(shown.split()) > 2 and not shown.startswith("<")
    return row._replace(reason=reasons.SYSTEM if is_event else reasons.NO_TEXT)


def _typed(body: str) -> str:
    if _MARK in body:
        if body.startswith(_MARK) and not body.startswith(f"{_MARK}<"):
            return ""
        if re.match(rf".{{1,200}}\.\w{{2,5}} (• )?{_MARK}", body):  # A document's name and page count.
            return ""
        body = re.sub(rf"{_MARK}(<[^<>\n]{{1,300}}>|(?<= {_MARK})[^\W\d]+( [^\W\d]+){{1,2}}$)", "", body)
    body = _EDITED.sub("", _LOCAL_LINK.sub("", body).replace(_MARK, "").strip())
    first, _, rest = _IN_REPLY.sub("", _APPENDIX.split(body, maxsplit=1)[0]).partition("\n")
    return (rest if _ATTACHMENT.fullmatch(first.strip()[:500]) else f"{first}\n{rest}").strip()
