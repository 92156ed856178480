"""The words by which mail programs and writers mark what is not the message, in the common languages."""

import re


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


WROTE = _any(
    r"\b(wrote|writes|schrieb|escribió|escreveu|écrit|scritto|schreef|skrev|kirjoitti|napsal|napisał|nadesłał"
    r"|pisze|írta|yazdı|scris|έγραψε|пишет|писал|написал|написав)|写道|寫道|작성|書きました"
)
FROM = _any(r"\*?(from|von|de|da|van|från|fra|od|от|lähettäjä|发件人|寄件者|差出人|보낸 ?사람) ?[:：]")
OTHER_FIELD = _any(
    r"\*?(sent|date|to|cc|subject|gesendet|datum|an|betreff|envoyé|à|objet|enviad[oa]( el| em)?"
    r"|fecha|para|asunto"
    r"|assunto|inviato|data|a|oggetto|verzonden|aan|onderwerp|skickat|till|ämne|sendt|til|emne|wysłano|do"
    r"|temat|odesláno|komu|předmět|отправлено|кому|тема|发送时间|收件人|主题|送信日時|宛先|件名"
    r"|날짜|보낸 ?날짜"
    r"|받는 ?사람|제목) ?[:：]"
)
OWN_WRITING = _any(r"\b(I|we|you|ich|wir|j[’']ai|ik) (\w+ )?(wrote|schrieb|écrit|schreef) \w+ \w+ \w+")
"""As in "On 3 March 2021 I wrote this in my diary:", which a mail program would not say."""
ANY_MESSAGE = _any("message|nachricht|mensaje|mensagem|messaggio|bericht")
OTHER_MAIL = _any(
    r"-{2,} ?((original|forwarded|reply|ursprüngliche|weitergeleitete|oorspronkelijk|doorgestuurd)[ -]"
    r"(message|nachricht|bericht)|(message|mensaje|mensagem|messaggio) (d[’']origine|transféré|original"
    r"|reenviado|encaminhada|originale|inoltrato)|forwarded by |originalnachricht).*"
    r"|begin forwarded message:|anfang der weitergeleiteten nachricht:"
    r"|début du message (transféré|réexpédié) ?:"
)
SIGNATURE_RULE = _any(r"-- ?|_{20,}|-{5,} next part -{5,}")

_DEVICE = (
    r"(?:iphone|ipad|ipod|android|blackberry|samsung|galaxy|huawei|xiaomi|pixel|nokia|xperia|kindle|outlook"
    r"|gmail|yahoo|proton|mail|courrier|correo|posta|windows|aol|k-9|thunderbird|superhuman|verizon|t-mobile"
    r"|(?:smart|cell|i)?phone|mobile|tablet|handy|móvil|celular|téléphone|telefoon|telefonu?)"
)
_FILLER = (
    r"(?:for|on|für|pour|para|per|voor|device|wireless|handheld|network|app|gerät|secure|email|new|the|with)"
)
_MODEL = rf"(?:{_DEVICE}\w*|{_FILLER}|(?-i:[A-Z0-9][\w&+]*|iOS))[®™]?"
DEVICE_FOOTER = _any(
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

SIGN_OFF = _any(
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


def is_disclaimer(line: str, below: list[str]) -> bool:
    """One legal word is thin evidence: "This message is confidential, so keep it" is the sender's."""
    if not _NOTICE.match(line):
        return False
    paragraph = " ".join([line, *below]).lower()
    return len({found[0] for found in _LEGAL.finditer(paragraph)}) > 1 or is_banner(line)


def is_banner(paragraph: str) -> bool:
    """A gateway's warning about a mail from outside."""
    announced = _NOTICE.match(paragraph) or re.match(r"(?i)\W{0,5}external\b", paragraph)
    warns = announced and _FROM_OUTSIDE.search(paragraph) and _WARNING.search(paragraph)
    return bool(warns or _BANNER_TAG.fullmatch(paragraph))
