"""The fixed questions that a portrait asks of every message: its capitals, ending, punctuation and so on."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from authorship.arrays import Ints
from authorship.features.family import Span
from authorship.text.masking import TAGS, mask

EMOJI = (
    r"[\x{1F004}-\x{1F3FA}\x{1F400}-\x{1FAFF}\x{231A}\x{231B}\x{23E9}-\x{23FA}\x{2600}-\x{27BF}"
    r"\x{2B05}-\x{2B55}]"
)
_REF, _URL = TAGS["REF"], TAGS["URL"]
_START, _END = rf"^[\s\pZ{_REF}{_URL}]*", rf"[\s\pZ{_REF}{_URL}]*$"
_OPEN, _CLOSE = r"(?:^|[^\pL\pN])", r"(?:$|[^\pL\pN])"
_NO_APOSTROPHE = "im|ive|dont|doesnt|didnt|cant|isnt|wasnt|arent|couldnt|wouldnt|shouldnt|havent|thats|youre"
_STRETCHED = "|".join(f"{letter}{{3,}}" for letter in ascii_lowercase)
_SYMBOLS_TOO = "Pictures such as ♫ and ★ count as emoji."


class Trait(NamedTuple):
    """`words` follow "Often" or "Never". The three patterns are RE2's, for text as `unlinked` gives it."""

    group: str
    words: str
    match: str
    before: str = ""
    after: str = ""
    detail: str = ""
    """Whatever else decides if a message counts."""
    english: bool = False
    """Whether it is asked of English messages only."""

    @property
    def anywhere(self) -> bool:
        """Whether a longer message has more room for it."""
        return not self.before.startswith("^") and not self.after.endswith("$")

    def rows(self, masked: "pa.Array") -> Ints:
        found = pc.match_substring_regex(masked, f"{self.before}(?:{self.match}){self.after}")
        return np.flatnonzero(found.to_numpy(zero_copy_only=False))

    def spans(self, masked: Sequence[str]) -> list[Span]:
        """Its first place in each of some texts that have it."""
        pattern = f"{self.before}(?P<it>{self.match}){self.after}"
        found = pc.extract_regex_span(pa.array(masked, pa.string()), pattern).field(0).to_pylist()
        return [
            (len(text.encode()[:begin].decode()), len(text.encode()[: begin + size].decode()))
            for text, (begin, size) in zip(masked, found, strict=True)
        ]


LINE_BREAKS = Trait("Punctuation", "breaks a message into lines", r"\n+", r"\S\s*", r"\s*\S")

TRAITS = (
    Trait("Capitals", "starts with a small letter", r"\p{Ll}", _START),
    Trait("Capitals", "uses small letters only", r"\p{Ll}", r"^[^\p{Lu}\p{Ll}]*", r"\P{Lu}*$"),
    Trait("Capitals", "writes a word of three or more letters in CAPITALS", r"\p{Lu}{3,}", _OPEN, _CLOSE),
    Trait(
        "Capitals", "writes “i” for “I”", "i", r'(?:^|[\s("“])', r"(?:$|[\s,!?]|['’][mdvl]|\.(?:$|\PL))",
        "Also in “i’m”, “i’d”, “i’ve” and “i’ll”, but not in “i.e.”.", english=True,
    ),
    Trait("Capitals", "goes on with a small letter after a full stop and a space", r"\. +\p{Ll}", "[^.]"),
    Trait(
        "Capitals", "writes Four Words Running With Capitals", r"(?:\p{Lu}\p{Ll}+ +){3}\p{Lu}\p{Ll}+", _OPEN,
        detail="Each is a capital and then small letters.",
    ),
    Trait("Endings", "ends with a full stop", "[.。]", "[^.。]", _END, "A row of dots is no full stop."),
    Trait("Endings", "ends with an exclamation mark", "[!！]+", "", _END),
    Trait("Endings", "ends with a question mark", "[?？]+", "", _END),
    Trait("Endings", "ends with a row of dots", r"\.{2,}|…|。{2,}", "", _END, "Two or more, or “…”."),
    Trait(
        "Endings", "ends on a word or number, with no punctuation", r"[\pL\pN]\pM*",
        r"(?:^-?|[^:;=-]|[^:;=]-)", _END, "A smiley such as :D is no word.",
    ),
    Trait(
        "Endings", "ends with an emoji", rf"(?:{EMOJI}[\x{{FE0F}}\x{{1F3FB}}-\x{{1F3FF}}]?)+", "", _END,
        _SYMBOLS_TOO,
    ),
    Trait("Endings", "ends with a kiss (x)", "[xX]+", _OPEN, _END, "One x or several."),
    Trait("Punctuation", "uses commas", "[,，]"),
    Trait("Punctuation", "uses exclamation marks", "[!！]+"),
    Trait("Punctuation", "uses question marks", "[?？]+"),
    Trait("Punctuation", "types two or more of ! and ? in a row", "[!?！？]{2,}"),
    Trait("Punctuation", "types two or more dots in a row", r"\.{2,}"),
    Trait("Punctuation", "uses the one-character ellipsis (…)", "…"),
    Trait("Punctuation", "uses semicolons, winks included", "[;；]"),
    Trait("Punctuation", "uses colons, smileys and times included", "[:：]"),
    Trait("Punctuation", "puts something in round brackets", r"\([^()]+\)|（[^（）]+）"),
    Trait("Punctuation", "uses a hyphen between spaces as a dash", "-+", " ", " ", "One hyphen or several."),
    Trait("Punctuation", "uses long dashes (– or —)", "[–—]"),
    Trait("Punctuation", "writes “&”", "&"),
    Trait("Punctuation", "uses double quotation marks", '["“”«»„]'),
    Trait("Punctuation", "types a curly apostrophe (’) inside a word", r"\pL+’\pL+"),
    Trait("Punctuation", "types an apostrophe inside a word", r"\pL+['’]\pL+"),
    Trait("Punctuation", "puts a space before a comma, dot, ! or ?", " [,.!?]"),
    Trait(
        "Punctuation", "joins two words by a comma, dot, ! or ?, with no space", r"\pL\pL[,.!?]\pL\pL",
        detail="One sign, between words of two letters or more.",
    ),
    Trait("Punctuation", "types two spaces in a row", " {2,}"),
    LINE_BREAKS,
    Trait("Emoji", "uses emoji", EMOJI, detail=_SYMBOLS_TOO),
    Trait("Emoji", "types the smiley :)", r":\)+"),
    Trait(
        "Emoji", "types smileys with a nose, as in :-)", r"[:;]-[()DPp/]",
        detail="The eyes are : or ; and the mouth is one of ) ( D P p /.",
    ),
    Trait("Emoji", "types the wink ;)", r";\)"),
    Trait("Emoji", "types the grin :D", ":D", "", _CLOSE),
    Trait("Emoji", "types the face :P or :p", ":[Pp]", "", _CLOSE),
    Trait("Emoji", "types the sad face :(", r":\("),
    Trait(
        "Spelling", "leaves out apostrophes, as in “dont”", f"(?i:{_NO_APOSTROPHE})", _OPEN, _CLOSE,
        f"The words are {_NO_APOSTROPHE.replace('|', ', ')}.", english=True,
    ),
    Trait(
        "Spelling", "types a letter three times running, as in “sooo”", f"(?i:{_STRETCHED})",
        detail="A letter from A to Z, in either case.",
    ),
    Trait("Links and mentions", "opens with a mention", _REF, r"^\s*"),
    Trait("Links and mentions", "includes a link", _URL),
    Trait(
        "Links and mentions", "uses hashtags", r"#[\pN_]*\pL[\pL\pN_]*",
        detail="A hashtag has a letter: #100days is one, and #1 is not.",
    ),
)  # fmt: skip


def unlinked(text: str) -> str:
    """A text with its mentions and links masked. Numbers stay, for their signs are typed like any others."""
    return mask(text, numbers=False)


def trait_counts(texts: Iterable[str]) -> Ints:
    """How many of some raw texts have each of `TRAITS`."""
    masked = pa.array([unlinked(text) for text in texts], pa.large_string())
    return np.array([len(trait.rows(masked)) for trait in TRAITS], np.int64)
