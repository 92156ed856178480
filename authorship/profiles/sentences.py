"""A portrait's findings in plain words."""

import re

from authorship.profiles.markers import Kind
from authorship.profiles.traits import OPENINGS as OPENINGS
from authorship.profiles.traits import PROSE_BY_WORDS, STRUCTURE, TRAITS
from authorship.text.masking import END, START, show

TOPICS, SIGNATURES, HOURS, LINKS = "Topics and names", "Signatures", "Hours of the day", "Links and mentions"
PATTERNS = "Flexible patterns"
STYLE = ("Capitals", "Endings", "Punctuation", "Emoji", "Spelling", "Length", "Favourite words", PATTERNS)
"""The groups that say how a person writes, in the order in which a portrait has them."""

FUNCTION_WORDS, SENTENCE_LENGTH = "Function words", "Sentence length"
DOCUMENT_STYLE = (FUNCTION_WORDS, SENTENCE_LENGTH, OPENINGS, STRUCTURE)
"""The further groups of style that documents have."""

PER_WORDS, OF_CHOICES = "per 1,000 words", "% of the times that either is written"

LANGUAGES = "Languages"

COUNTING = (
    "Nothing inside a mention or a link is counted, and those at the start or end of a message are passed "
    "over in finding how it starts and ends. A word is counted in the messages of its own language."
)

COUNTING_RATES = (
    "Rates are counted in documents: texts of about 60 words or more in the commonest language, near-copies "
    "once. One is listed only if it differs by more than documents vary, in the author’s early, middle and "
    "late ones alike. It can still come from a kind of text, or an editor, that the others do not share."
)

HEADINGS = {
    "style": ("Style", "Habits of typing that do not rest on the subject."),
    "template": ("Templates", "Fixed wording or layout, often an app’s. Anyone who uses it writes the same."),
    "subject": ("Subjects and names", "Hashtags, names and other words. They come and go with the subject."),
    "other language": ("Another language", "Unique only because the others here seldom write the language."),
}
"""The heading of each category of signature, and what it is worth."""

_GROUPS = {
    Kind.LENGTH: "Length",
    Kind.LANGUAGE: LANGUAGES,
    Kind.HOURS: HOURS,
    Kind.SIGN: "Punctuation",
    Kind.EMOJI: "Emoji",
    Kind.SPELLING: "Spelling",
    Kind.WORD: "Favourite words",
    Kind.FRAME: PATTERNS,
    Kind.SIGNATURE: SIGNATURES,
}
_RATE_GROUPS = _GROUPS | {Kind.WORD: FUNCTION_WORDS, Kind.LENGTH: SENTENCE_LENGTH, Kind.OPENING: OPENINGS}
_VERBS = {Kind.SIGN: "types “{}”", Kind.EMOJI: "uses {}", Kind.OPENING: "opens a sentence with “{}”"}
_ELSEWHERE = {"@": " other than in a mention", "'": " outside a word"}
_WHOLE_WORD = "As a whole word or hashtag, with or without capitals."
_WHOLE_SIGNS = "Words and runs of signs count only whole, so “!” is not found in “!!”."
_DETAILS = {
    Kind.LANGUAGE: "A program judges each message’s language, and may misjudge a short one.",
    Kind.SIGN: "Also inside a longer run of signs.",
    Kind.SPELLING: _WHOLE_WORD,
    Kind.WORD: _WHOLE_WORD,
    Kind.FRAME: f"{_WHOLE_SIGNS} Capitals and spaces may differ.",
}
SIGNATURE_DETAILS = {
    "characters": "Exactly as in bold, also inside a longer word.",
    "words": f"{_WHOLE_SIGNS} The spaces between them may differ.",
    "patterns": _DETAILS[Kind.FRAME],
    "style": "With exactly these spaces and capitals. A masked word is no function word such as “the”.",
}
"""How each kind of signature is counted."""

_HOW_OFTEN = {1: "Always", 0.9: "Nearly always", 0.55: "Usually", 0.2: "Often", 0: "Sometimes"}
_RARELY = 0.1


def group_of(kind: Kind, marker: int, topic: bool) -> str:
    if kind == Kind.TRAIT:
        return TRAITS[marker].group
    return TOPICS if topic and kind != Kind.SIGNATURE else _GROUPS[kind]


def detail(kind: Kind, marker: int, label: str) -> str:
    """What decides if a message counts, beyond what the sentence says."""
    if kind == Kind.TRAIT:
        return TRAITS[marker].detail
    alike = " Straight and curly apostrophes count alike." if "'" in label and kind < Kind.FRAME else ""
    return _DETAILS.get(kind, "") + alike


def sentence(
    kind: Kind, label: str, share: float, others_share: float, *, described: str = "", among: str = ""
) -> str:
    """What an author does. `described` stands for the label, and `among` names the messages counted.

    >>> sentence(Kind.SPELLING, "gonna", 0.3, 0.01), sentence(Kind.TRAIT, "uses commas", 0.2, 0.6)
    ('Often writes “gonna”.', 'Uses commas less often than the others.')
    """
    if kind == Kind.LANGUAGE:
        return f"Mostly writes {label}." if share > 0.5 else f"Also writes {label}."
    does = described or (label if kind <= Kind.HOURS else _does(kind, label))
    if share > others_share:
        said = f"{next(words for least, words in _HOW_OFTEN.items() if share >= least)} {does}"
    elif share < _RARELY:
        said = f"{'Rarely' if share else 'Never'} {does}"
    else:
        said = f"{does[0].upper()}{does[1:]} less often than the others"
    return f"{said} (in messages {among})." if among else f"{said}."


def rate_group(kind: Kind, label: str) -> str:
    return PROSE_BY_WORDS[label].group if kind == Kind.TRAIT else _RATE_GROUPS[kind]


def rate_does(kind: Kind, label: str) -> str:
    return label if kind <= Kind.HOURS else _does(kind, label)


def rate_detail(kind: Kind, label: str) -> str:
    if kind == Kind.TRAIT:
        return PROSE_BY_WORDS[label].detail
    if kind in (Kind.LENGTH, Kind.OPENING):
        return "A sentence ends at a full stop, ! or ? before a space, or at an empty line."
    return "As a whole word, with or without capitals."


def rate_sentence(does: str, rate: float, others_rate: float, unit: str) -> str:
    """
    >>> rate_sentence("uses semicolons", 4.12, 0.9, PER_WORDS)
    'Uses semicolons more often: 4.1 per 1,000 words, against 0.9.'
    """
    said = does[0].upper() + does[1:]
    if unit == OF_CHOICES:
        return f"{said}: {rate:.0f}% of the time, against {others_rate:.0f}%."
    how = "more" if rate > others_rate else "less"
    return f"{said} {how} often: {figure(rate)} {unit}, against {figure(others_rate)}."


def figure(number: float) -> str:
    """A rate or an expected count. Only none at all reads as 0.

    >>> [figure(number) for number in (0, 0.02, 4.12, 61.7)]
    ['0', 'under 0.1', '4.1', '62']
    """
    if 0 < number < 0.1:
        return "under 0.1"
    return f"{number:,.{int(0 < number < 10)}f}"


def _does(kind: Kind, label: str) -> str:
    rest = label.removeprefix(show(START)).removesuffix(show(END)).strip(" ")
    match label.startswith(show(START)), label.endswith(show(END)):
        case True, True:
            verb = "sends just “{}”"
        case True, False:
            verb = "opens with “{}”"
        case False, True:
            verb = "closes with “{}”"
        case _:
            verb = _VERBS.get(kind, "writes “{}”")
    if kind == Kind.SIGN:
        verb += _ELSEWHERE.get("@" if "@" in label else label, "")
    return verb.format(re.sub(r"(?<=\w) (?=[,.;:!?]+(?: |$))", "", rest) if kind == Kind.FRAME else rest)
