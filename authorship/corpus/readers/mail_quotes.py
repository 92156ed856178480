"""What the sender of a mail wrote: no quoted reply, forwarded mail, signature or disclaimer.

The wording in each language comes from mail-parser-reply. Its own splitting is not used, because it drops
answers written below or between quotations, and takes a list item or "Thanks, that works" for a signature.
"""

import re
from functools import cache

_LINE_LENGTH = 200
"""No header of a quotation is longer, and the library's patterns are slow on lines that are."""
_SIGNATURE_LINES = 12
_RULE = re.compile(
    r"-- ?|_{20,}|-{2,} ?(?!-).{0,30}(message|nachricht|mensaje|mensagem|messaggio|bericht|forwarded by).*"
    r"|begin forwarded message:|anfang der weitergeleiteten nachricht:"
    r"|début du message (transféré|réexpédié) ?:",
    re.IGNORECASE,
)
_LEGAL = re.compile("confiden|intended|privileg|vertraulich|external|outside of", re.IGNORECASE)
_FIELDS = re.compile(r"(?=(?s:.*)[\d@])(.{1,20}:.*\n){2}")
_FIELD = re.compile(r"\*?[^\s:：>][^:：]{0,19}[:：](?!//)")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_DATED = re.compile(r"\d[:.]\d\d|\d{4}|\d/\d\d?/\d")
_RULED_TITLE = re.compile(r"-{3,} ?[^\s-].*(-{3}|:)")
# Lotus Notes names the writer and the time on bare lines above its "To:".
_NOTES_TIME = re.compile(r"(.* on )?\d\d/\d\d/\d{2,4} \d\d:\d\d(:\d\d)?( [AP]M)?")
_INTRODUCTION = re.compile(r"(?=.*(\d\d:\d\d|\d{4}|@|wrote|writes|schrieb|escribió|écrit)).*[:：]$")


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    from mailparser_reply.constants import MAIL_LANGUAGES

    def any_of(*kinds: str) -> str:
        found = (language.get(kind, []) for language in MAIL_LANGUAGES.values() for kind in kinds)
        listed = (one for each in found for one in ([each] if isinstance(each, str) else each))
        return "|".join(f"(?:{one})" for one in listed if one)

    flags = re.IGNORECASE | re.MULTILINE
    return {
        "header": re.compile(any_of("wrote_header"), flags),
        "fields": re.compile(any_of("from_header"), flags),
        "device": re.compile(rf"(?:{any_of('sent_from')}).{{0,50}}", flags),
        "sign-off": re.compile(rf"(?:{any_of('signatures')}),?", flags),
        "disclaimer": re.compile(
            rf"(?:{any_of('disclaimers')}|This (e-?mail|message) (and any|is conf))", flags
        ),
    }


def own_words(body: str) -> str:
    """Keep answers written between or below quoted lines.

    >>> own_words("On 4 March 2024, Ada wrote:\\n> Tea?\\nYes please.\\n\\n-- \\nBo")
    'Yes please.'
    """
    lines = _without_quotations([line.rstrip() for line in body.split("\n")])
    lines = lines[: _end_of_own(lines)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines[: _sign_off(lines)])).strip()


def _without_quotations(lines: list[str]) -> list[str]:
    """Drop the lines marked with ">", and the "On ... wrote:" that introduces them."""
    kept: list[str] = []
    since = 0
    for line in lines:
        if not re.match(r" {0,3}>", line):
            kept.append(line)
            continue
        end = len(kept)
        while end > since and not kept[end - 1]:
            end -= 1
        wrapped = end - 1 > since and _is_wrapped_header(kept[end - 2], kept[end - 1])
        if wrapped and not _is_header(kept[end - 1]):
            del kept[end - 2 :]
        elif end > since and (_is_header(kept[end - 1]) or _introduces(kept[end - 1])):
            del kept[end - 1 :]
        since = len(kept)
    return kept


def _is_header(text: str) -> bool:
    return (
        len(text) <= 2 * _LINE_LENGTH
        and text.endswith((":", "："))
        and bool(_patterns()["header"].match(text))
    )


def _is_wrapped_header(first: str, second: str) -> bool:
    both = f"{first} {second}"
    begun_above = _DATED.search(first) and not _DATED.search(second) and len(second) <= 60
    return _is_header(f"{first}\n{second}") or bool(begun_above and _names_a_mail(both))


def _names_a_mail(line: str) -> bool:
    """A date, an address in brackets and a colon introduce a quotation in any language."""
    return line.endswith((":", "：")) and bool(re.search(r"\w@[\w.-]+ ?>", line) and _DATED.search(line))


def _opens_other_mail(lines: list[str]) -> bool:
    """Whether these lines begin a quoted mail's header, by their layout and in whatever language."""
    first, second = [*lines, ""][:2]
    if _RULED_TITLE.fullmatch(first):
        sender_below = second.startswith("From:") or (_FIELD.match(second) and _ADDRESS.search(second))
        return bool(_ADDRESS.search(first) or sender_below or _names_a_mail(second))
    if _NOTES_TIME.fullmatch(first) or (_NOTES_TIME.fullmatch(second) and 0 < len(first.split()) <= 4):
        return any(line.startswith("To:") for line in lines)
    return _names_a_mail(first) or _is_field_block(lines)


def _is_field_block(lines: list[str]) -> bool:
    """Sender, date, recipient and subject, a line each."""
    if len(lines) < 4 or not all(map(_FIELD.match, lines[:4])):
        return False
    dated = any(map(_DATED.search, lines[1:4]))
    return bool(dated and _ADDRESS.search(lines[0])) or (lines[0][:5], lines[1][:5]) == ("From:", "Sent:")


def _introduces(line: str) -> bool:
    return len(line) <= _LINE_LENGTH and bool(_INTRODUCTION.match(line))


def _end_of_own(lines: list[str]) -> int:
    """The line from which nothing is the sender's: an unmarked quotation, a signature or a disclaimer."""
    patterns = _patterns()
    for number, line in enumerate(line.strip()[:_LINE_LENGTH] for line in lines):
        if _RULE.fullmatch(line) or patterns["device"].fullmatch(line):
            return number
        ahead = [one.strip()[:_LINE_LENGTH] for one in lines[number : number + 5]]
        if _opens_other_mail(ahead):
            return number
        nearby = "\n".join(ahead[:3])
        if number and patterns["disclaimer"].match(line) and _LEGAL.search(nearby):
            return number
        if line and (_is_header(line) or _is_header("\n".join(ahead[:2]))):
            return number
        if _FIELDS.match(nearby) and patterns["fields"].match(nearby):
            return number
    return len(lines)


def _sign_off(lines: list[str]) -> int:
    """Where "Best regards" stands alone above a few short lines, which give the writer's name away."""
    for number in range(max(1, len(lines) - _SIGNATURE_LINES), len(lines)):
        below = all(len(line) <= 60 and not re.search(r"\w \w+ \w+[.?!]$", line) for line in lines[number:])
        if below and _patterns()["sign-off"].fullmatch(lines[number].strip()) and any(lines[:number]):
            return number
    return len(lines)
