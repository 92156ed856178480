"""A portrait's findings in plain words."""

import re

from authorship.profiles.markers import Kind
from authorship.profiles.traits import TRAITS
from authorship.text.masking import END, START, show

TOPICS, SIGNATURES, HOURS, LINKS = "Topics and names", "Signatures", "Hours of the day", "Links and mentions"
STYLE = ("Capitals", "Endings", "Punctuation", "Emoji", "Spelling", "Length", "Favourite words", "Frames")
"""The groups that say how a person writes, in the order in which a portrait has them."""

KEY = (
    "␣ is a space and ↵ a new line; ⟨start⟩ and ⟨end⟩ are the ends of a message. "
    "REF, URL, NUM, TIME and DATE stand for any mention, link, number, time and date. "
    "In a frame, … is a slot for other words. A slot takes no very frequent word, "
    "so “is … !” finds “is wonderful!” but may miss “is out!”."
)

_GROUPS = {
    Kind.LENGTH: "Length",
    Kind.HOURS: HOURS,
    Kind.SIGN: "Punctuation",
    Kind.EMOJI: "Emoji",
    Kind.SPELLING: "Spelling",
    Kind.WORD: "Favourite words",
    Kind.FRAME: "Frames",
    Kind.SIGNATURE: SIGNATURES,
}
_VERBS = {Kind.SIGN: "types “{}”", Kind.EMOJI: "uses {}"}
_HOW_OFTEN = {1: "Always", 0.9: "Nearly always", 0.55: "Usually", 0.2: "Often", 0: "Sometimes"}
_RARELY = 0.1


def group_of(kind: Kind, marker: int, topic: bool) -> str:
    if kind == Kind.TRAIT:
        return TRAITS[marker].group
    return TOPICS if topic and kind != Kind.SIGNATURE else _GROUPS[kind]


def sentence(kind: Kind, label: str, share: float, others_share: float) -> str:
    """What an author does.

    >>> sentence(Kind.SPELLING, "gonna", 0.3, 0.01), sentence(Kind.TRAIT, "uses commas", 0.2, 0.6)
    ('Often writes “gonna”.', 'Uses commas less often than the others.')
    """
    does = label if kind <= Kind.HOURS else _does(kind, label)
    if share > others_share:
        return f"{next(words for least, words in _HOW_OFTEN.items() if share >= least)} {does}."
    if share < _RARELY:
        return f"{'Rarely' if share else 'Never'} {does}."
    return f"{does[0].upper()}{does[1:]} less often than the others."


def _does(kind: Kind, label: str) -> str:
    rest = label.removeprefix(f"{show(START)} ").removesuffix(f" {show(END)}")
    match label.startswith(f"{show(START)} "), label.endswith(f" {show(END)}"):
        case True, True:
            verb = "sends just “{}”"
        case True, False:
            verb = "opens with “{}”"
        case False, True:
            verb = "closes with “{}”"
        case _:
            verb = _VERBS.get(kind, "writes “{}”")
    return verb.format(re.sub(r" (?=[,.;:!?]+(?: |$))(?<!… )", "", rest) if kind == Kind.FRAME else rest)
