"""What the sender of a mail wrote: no quoted reply, forwarded mail, signature or disclaimer."""

import re
from itertools import dropwhile, takewhile

from authorship.corpus.readers.base import Row
from authorship.text.artefacts import Artefact

_LINE_LENGTH = 200
"""No header of a quotation is longer."""
_SIGNATURE_LINES = 30
_HEADER_LINES = 10
_BANNER_LINES = 6
_FIELD = re.compile(r"\*?[^\s:：>][^:：]{0,19}[:：](?!//)")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_CONTACT = re.compile(r"\w@\w|://|www\.|\d{3}[ .-]?\d{3}| \| ")
_DATED = re.compile(r"\d[:.]\d\d|\d{4}|\d/\d\d?/\d")
_RULED_TITLE = re.compile(r"-{3,} ?[^\s-].*(-{3}|:)")
# Lotus Notes names the writer and the time on bare lines above its "To:".
_NOTES_TIME = re.compile(r"(.* on |From:.* )?\d\d/\d\d/\d{2,4} \d\d:\d\d(:\d\d)?( [AP]M)?")
_NOTES_FORWARD = re.compile(
    r"-{5,40} ?(?:Forwarded by |(?:\w+ ){2}[^\n/]{2,60}/\w[^\n]{0,90}\s\d\d[./]\d\d[./]\d)"
)
_OMISSION = re.compile(r"\s*(?:[\[<(*-]+ ?(?:\.{2,}|…|(?i:\w* ?(?:snip|cut|trim)\w*)|8<) ?[\]>)*-]+|\.{3}|…)")
_LIST_FOOTER = re.compile(r"(?i)unsubscribe|/listinfo/")
_INTRODUCTION = re.compile(r"(?=.*(\d\d:\d\d|\d{4}|@)).*[:：]$")


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# The words by which mail programs and writers mark what is not the message, in the common languages.
_WROTE = _any(
    r"\b(wrote|writes|schrieb|escribió|escreveu|écrit|scritto|schreef|skrev|kirjoitti|napsal|napisał|nadesłał"
    r"|pisze|írta|yazdı|scris|έγραψε|пишет|писал|написал|написав)|写道|寫道|작성|書きました"
)
_FROM = _any(r"\*?(from|von|de|da|van|från|fra|od|от|lähettäjä|发件人|寄件者|差出人|보낸 ?사람) ?[:：]")
_OTHER_FIELD = _any(
    r"\*?(sent|date|to|cc|subject|gesendet|datum|an|betreff|envoyé|à|objet|enviad[oa]( el| em)?"
    r"|fecha|para|asunto"
    r"|assunto|inviato|data|a|oggetto|verzonden|aan|onderwerp|skickat|till|ämne|sendt|til|emne|wysłano|do"
    r"|temat|odesláno|komu|předmět|отправлено|кому|тема|发送时间|收件人|主题|送信日時|宛先|件名"
    r"|날짜|보낸 ?날짜"
    r"|받는 ?사람|제목) ?[:：]"
)
_OWN_WRITING = _any(r"\b(I|we|you|ich|wir|j[’']ai|ik) (\w+ )?(wrote|schrieb|écrit|schreef) \w+ \w+ \w+")
"""As in "On 3 March 2021 I wrote this in my diary:", which a mail program would not say."""
_ANY_MESSAGE = _any("message|nachricht|mensaje|mensagem|messaggio|bericht")
_OTHER_MAIL = _any(
    r"-{2,} ?((original|forwarded|reply|ursprüngliche|weitergeleitete|oorspronkelijk|doorgestuurd)[ -]"
    r"(message|nachricht|bericht)|(message|mensaje|mensagem|messaggio) (d[’']origine|transféré|original"
    r"|reenviado|encaminhada|originale|inoltrato)|forwarded by |originalnachricht).*"
    r"|begin forwarded message:|anfang der weitergeleiteten nachricht:"
    r"|début du message (transféré|réexpédié) ?:"
)
_SIGNATURE_RULE = _any(r"-- ?|_{20,}|-{5,} next part -{5,}")

_DEVICE = (
    r"(?:iphone|ipad|ipod|android|blackberry|samsung|galaxy|huawei|xiaomi|pixel|nokia|xperia|kindle|outlook"
    r"|gmail|yahoo|proton|mail|courrier|correo|posta|windows|aol|k-9|thunderbird|superhuman|verizon|t-mobile"
    r"|(?:smart|cell|i)?phone|mobile|tablet|handy|móvil|celular|téléphone|telefoon|telefonu?)"
)
_FILLER = (
    r"(?:for|on|für|pour|para|per|voor|device|wireless|handheld|network|app|gerät|secure|email|new|the|with)"
)
_MODEL = rf"(?:{_DEVICE}\w*|{_FILLER}|(?-i:[A-Z0-9][\w&+]*|iOS))[®™]?"
_DEVICE_FOOTER = _any(
    r"(?:sent (?:from|with|via|using)|(?:get|obtenir|obtener)(?= outlook \w)|von(?= meinem|.* gesendet)"
    r"|gesendet (?:von|mit)|envoyé (?:de|depuis|à partir de)"
    r"|enviado (?:desde|do|de)|inviato da(?:l)?|verstuurd vanaf|verzonden (?:vanaf|vanuit|met)"
    r"|skickat från|sendt fra|wysłane z|odesláno z|отправлено (?:с|из)|发自|從|从)"
    r" ?(?:(?:my|meinem|mon|mi|meu|mio|mijn|min|mojego|mého|моего|我的) ?)?"
    rf"(?=.{{0,30}}{_DEVICE}){_MODEL}(?:,?[ -]{_MODEL}){{0,8}}(?: gesendet| ?发送| ?傳送)?[.!]?"
    r"(?:.{0,30}(?:typos|brevity|spelling|excuse|forgive).{0,40})?"
    rf"|{_DEVICE} ?(?:から送信|에서 보냄)|나의 {_DEVICE}에서 보냄"
)
"""Only a device's name may follow the opening words: "Sent from my office, so allow a day" is a sentence."""

_SIGN_OFF = _any(
    r"((best|kind|warm|warmest|with( kind| best)?) )?(regards|wishes)[,.!]?|(yours )?(sincerely"
    r"|faithfully)[,.]?"
    r"|(all the )?best,?|cheers,?|(many )?thanks,|thank you,"
    r"|(mit )?(freundliche|beste|viele|liebe|herzliche|schöne)[nm]? gr(ü|ue)(ß|ss)en?,?|mfg,?"
    r"|((bien )?cordialement|salutations|bien à vous|amicalement|(un )?saludos?( cordiales)?|atentamente"
    r"|atenciosamente|cumprimentos|(cordiali|distinti) saluti|(met )?(vriendelijke|hartelijke) groet(en)?"
    r"|(med )?(vänliga hälsningar|venlig hilsen|vennlig hilsen)|mvh|pozdrawiam|z poważaniem|s pozdravem"
    r"|с уважением|此致|敬具|よろしくお願いします|감사합니다)[,.。]?"
)
_NOTICE = _any(
    r"\W{0,5}((caution|warning|disclaimer|confidential(ity)?( notice)?|notice|hinweis|achtung|aviso"
    r"|avertissement) ?:|this (e-?mail|message|communication)\b"
    r"|diese e-?mail|the information (contained )?in this)"
)
_LEGAL = _any(
    r"confidential|privileged|intended (only|solely|recipient|for)|addressee|in error|prohibited"
    r"|unauthori[sz]ed|notify the sender|vertraulich|irrtümlich|adressat"
)
_FROM_OUTSIDE = _any(r"external|outside (of )?(the|our|your)|extern|außerhalb")
_WARNING = _any(r"\b(click|attachments?|caution|warning|phishing|links|anhänge)\b")
_BANNER_TAG = _any(
    r"[\[*(]+ ?external( e-?mail| sender)? ?[\]*)]+|you don[’']t often get email from \S+ learn why.*"
)


def own_words(row: Row) -> Row:
    """Keep answers written between or below quoted lines.

    >>> own_words(Row(text="On 4 March 2024, Ada wrote:\\n> Tea?\\nYes please.\\n\\n-- \\nBo")).text
    'Yes please.'
    """
    lines = [line.rstrip() for line in row.text.split("\n")]
    row = row._replace(text=_joined(lines), verbatim=row.verbatim or row.text)
    forward = _NOTES_FORWARD.search(row.text)  # It may begin in mid-line, and be wrapped anywhere.
    lines = _without_quotations(row.text[: forward.start()].split("\n") if forward else lines)
    lines = lines[: _start_of_other_mail(lines)]
    row = row.cut(_joined(lines), Artefact.QUOTATION)
    lines = _without_banner(
        [line for line in lines if not _is_footer(line)]
    )  # The writer may go on below it.
    lines = lines[: _start_of_footer(lines)]
    return row.cut(_joined(lines[: _sign_off(lines)]), Artefact.BOILERPLATE)


def _joined(lines: list[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _without_banner(lines: list[str]) -> list[str]:
    """A gateway puts its warning on top."""
    lines = list(dropwhile(lambda line: not line, lines))
    paragraph = list(takewhile(bool, lines[:_BANNER_LINES]))
    for length in (len(paragraph), 1):
        if lines and _is_banner(" ".join(paragraph[:length])[: 3 * _LINE_LENGTH]):
            # Without a blank line below it, the sender's words may begin right after its first line.
            return lines[length if any(lines[length:]) else 1 :]
    return lines


def _without_quotations(lines: list[str]) -> list[str]:
    """Drop the lines marked with ">", and the "On ... wrote:" that introduces them.

    A table's lines open with "|" too, so that marks a quotation only once it has been introduced.
    """
    kept: list[str] = []
    since, marks = 0, ">"
    for line in lines:
        if not (mark := re.match(r" {0,3}(>|\|(?!.*\w.*\|$))", line)):
            kept.append(line)
            continue
        end = len(kept)
        while end > since and (not kept[end - 1] or _OMISSION.fullmatch(kept[end - 1])):
            end -= 1
        if length := _introduction_length(kept[max(since, end - 3) : end]):
            del kept[end - length :]
            marks += mark[1]
        elif mark[1] == ">" and not since and _is_header(next(filter(None, kept), "")):
            kept.clear()  # The quotation's first lines lack their marks.
        elif mark[1] in marks:
            kept[end:] = [""] * (end < len(kept))
        else:
            kept.append(line)
        since = len(kept)
    return kept


def _introduction_length(above: list[str]) -> int:
    """How many of the lines above a quotation name its writer. A program may have wrapped them anywhere."""
    for length in range(len(above), 1, -1):
        first, *rest = above[-length:]
        begun = re.search(r"\d:\d\d|\w@\w|^\w\w .*\d{4}", first) and not re.search(r"\w\w[.!?]$", first)
        is_whole = _is_header(" ".join(rest)) and re.match(r"[A-Z]\w .*\d:\d\d|.*\d{4}.*\d:\d\d", rest[0])
        if begun and all(rest) and not is_whole and _is_header(" ".join(above[-length:])):
            return length
    if len(above) > 1 and _is_wrapped_header(*above[-2:]) and not _is_header(above[-1]):
        return 2
    return int(bool(above) and (_is_header(above[-1]) or _introduces(above[-1])))


def _is_header(text: str) -> bool:
    """ "On 4 March 2024, Ada wrote:". Some programs end it with the address instead of a colon."""
    if len(text) > 2 * _LINE_LENGTH or not text.endswith((":", "：", ">")):
        return False
    if text.endswith(">"):
        return bool(_WROTE.search(text) and _ADDRESS.search(text) and _DATED.search(text))
    exact = _ADDRESS.search(text) or re.search(r"\d[:.]\d\d|\d[./-]\d\d?[./-]\d|\b\d\d?\b.{1,20}\d{4}", text)
    return bool(exact and _WROTE.search(text) and not _OWN_WRITING.search(text))


def _is_wrapped_header(first: str, second: str) -> bool:
    both = f"{first} {second}"
    begun_above = (
        _DATED.search(first) and (first.endswith("<") or not _DATED.search(second)) and len(second) <= 80
    )
    is_sentence = first.endswith((".", "!", "?"))
    return bool(begun_above and not is_sentence and (_is_header(both) or _names_a_mail(both)))


def _names_a_mail(line: str) -> bool:
    """A date, an address in brackets and a colon introduce a quotation in any language."""
    return line.endswith((":", "：")) and bool(re.search(r"\w@[\w.-]+ ?>", line) and _DATED.search(line))


def _opens_other_mail(lines: list[str]) -> bool:
    """Whether these lines begin a quoted mail's header, by their layout and in whatever language."""
    first, second = [*lines, ""][:2]
    if _RULED_TITLE.fullmatch(first):
        sender_below = second.startswith("From:") or (_FIELD.match(second) and _ADDRESS.search(second))
        titled = _OTHER_MAIL.fullmatch(first) or (_FIELD.match(second) and _ANY_MESSAGE.search(first))
        return bool(titled or _ADDRESS.search(first) or sender_below or _names_a_mail(second))
    if _NOTES_TIME.fullmatch(first) or (_NOTES_TIME.fullmatch(second) and 0 < len(first.split()) <= 4):
        return any(line.startswith("To:") for line in lines[:5])
    return bool(_OTHER_MAIL.fullmatch(first)) or _names_a_mail(first) or _is_field_block(lines)


def _is_field_block(lines: list[str]) -> bool:
    """Sender, date, recipient and subject. A field that is too long goes on in the next line."""
    if not _FIELD.match(lines[0]):
        return False
    fields: list[str] = []
    for line in takewhile(bool, lines):
        if _FIELD.match(line) and not line.startswith(("<", "[")):
            fields.append(line)
        elif fields:
            fields[-1] += f" {line}"
    if not fields:
        return False
    dated = any(map(_DATED.search, fields[1:4]))
    known = sum(bool(_OTHER_FIELD.match(field)) for field in fields[1:])
    if _FROM.match(fields[0]) and (known > 1 or (known and (dated or _ADDRESS.search(fields[0])))):
        return True
    return len(fields) >= 4 and dated and bool(_ADDRESS.search(fields[0]))


def _introduces(line: str) -> bool:
    """Whether the line directly above a quotation names its writer."""
    if len(line) > _LINE_LENGTH:
        return False
    if line.endswith((":", "：")):
        return bool(_INTRODUCTION.match(line) or _WROTE.search(line))
    named = line.endswith(">") and _ADDRESS.search(line)
    stamped = re.search(r"\d:\d\d", line) and _WROTE.search(line) and not line.endswith((".", "!", "?"))
    return bool(_DATED.search(line) and (named or stamped))


def _start_of_other_mail(lines: list[str]) -> int:
    """The line at which a quotation without marks begins. A rule above it belongs to it."""
    short = [line.strip()[:_LINE_LENGTH] for line in lines]
    for number, line in enumerate(short):
        ahead = short[number : number + _HEADER_LINES]
        wrapped = len(ahead) > 1 and _is_wrapped_header(line, ahead[1])
        if line and (_opens_other_mail(ahead) or _is_header(line) or wrapped):
            return number
    return len(lines)


def _start_of_footer(lines: list[str]) -> int:
    """The line at which a signature, a list's footer, or a disclaimer begins."""
    short = [line.strip()[: 3 * _LINE_LENGTH] for line in lines]
    for number, line in enumerate(short):
        if _SIGNATURE_RULE.fullmatch(line):
            return number
        if (
            number
            and re.fullmatch(r"[-=*~_]{10,}", line)
            and _is_list_footer(short[number + 1 : number + 10])
        ):
            return number
        if number and _is_disclaimer(line, short[number + 1 : number + 4]):
            return number
    return len(lines)


def _is_list_footer(lines: list[str]) -> bool:
    text = "\n".join(lines)
    return len(lines) < 9 and bool(_LIST_FOOTER.search(text) and _CONTACT.search(text))


def _is_footer(line: str) -> bool:
    return bool(_DEVICE_FOOTER.fullmatch(re.sub(r" ?[<(]?https?://\S+", "", line.strip()[:_LINE_LENGTH])))


def _may_be_in_a_signature(line: str) -> bool:
    """A name, a title or contact details, as opposed to a sentence."""
    if len(line) > 60:
        return (
            len(line) <= _LINE_LENGTH and bool(_CONTACT.search(line)) and not line.endswith((".", "?", "!"))
        )
    return not re.search(r"\w \w+ \w+[.?!]$", line) and not re.match(r"(?i)p\.?s\b", line)


def _sign_off(lines: list[str]) -> int:
    """Where "Best regards" stands alone above a few short lines, which give the writer's name away."""
    for number in range(max(1, len(lines) - _SIGNATURE_LINES), len(lines)):
        below = all(map(_may_be_in_a_signature, lines[number:]))
        if below and _SIGN_OFF.fullmatch(lines[number].strip()) and any(lines[:number]):
            return number
    return len(lines)


def _is_disclaimer(line: str, below: list[str]) -> bool:
    """One legal word is thin evidence: "This message is confidential, so keep it" is the sender's."""
    if not _NOTICE.match(line):
        return False
    paragraph = " ".join([line, *below]).lower()
    return len({found[0] for found in _LEGAL.finditer(paragraph)}) > 1 or _is_banner(line)


def _is_banner(paragraph: str) -> bool:
    """A gateway's warning about a mail from outside."""
    announced = _NOTICE.match(paragraph) or re.match(r"(?i)\W{0,5}external\b", paragraph)
    warns = announced and _FROM_OUTSIDE.search(paragraph) and _WARNING.search(paragraph)
    return bool(warns or _BANNER_TAG.fullmatch(paragraph))
