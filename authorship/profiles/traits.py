"""The fixed questions that a portrait asks of every message: its capitals, ending, punctuation and so on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from authorship.arrays import Ints
from authorship.features.family import Span
from authorship.text.masking import TAGS, mask

EMOJI = r"[\x{1F1E6}-\x{1F3FA}\x{1F400}-\x{1FAFF}\x{2600}-\x{27BF}\x{2B50}]"
_REF, _URL = TAGS["REF"], TAGS["URL"]
_START = rf"^[\s{_REF}]*"
_END = rf"(?:\s|{_REF}|{_URL})*$"
_OPEN, _CLOSE = r"(?:^|[^\pL\pN'’])", r"(?:$|[^\pL\pN'’])"
_NO_APOSTROPHE = "im|ive|dont|doesnt|didnt|cant|isnt|wasnt|arent|couldnt|wouldnt|shouldnt|havent|thats|youre"
_STRETCHED = "|".join(f"{letter}{{3,}}" for letter in "adefghklmnoprstuyz")


class Trait(NamedTuple):
    """`words` follow "Often" or "Never". The three patterns are RE2's, for masked text."""

    group: str
    words: str
    match: str
    before: str = ""
    after: str = ""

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


TRAITS = (
    Trait("Capitals", "starts with a small letter", r"\p{Ll}", _START),
    Trait("Capitals", "writes a message without any capital", r"\p{Ll}", r"^[^\p{Lu}\p{Ll}]*", r"\P{Lu}*$"),
    Trait("Capitals", "writes a word in CAPITALS", r"\p{Lu}{3,}", _OPEN, _CLOSE),
    Trait("Capitals", "writes “i” for “I”", "i", r"(?:^|\s)", r"(?:\s|['’][mdvl])"),
    Trait("Capitals", "goes on with a small letter after a full stop", r"\. \p{Ll}", r"\pL{3}"),
    Trait("Capitals", "writes Four Words Running With Capitals", r"(?:\p{Lu}\p{Ll}+ ){3}\p{Lu}\p{Ll}+"),
    Trait("Endings", "ends with a full stop", "[.。]", "[^.。]", _END),
    Trait("Endings", "ends with an exclamation mark", "[!！]+", "", _END),
    Trait("Endings", "ends with a question mark", "[?？]+", "", _END),
    Trait("Endings", "ends with a row of dots", r"\.{2,}|…|。{2,}", "", _END),
    Trait("Endings", "ends on a word, with no punctuation", r"[\pL\pN]", "", _END),
    Trait("Endings", "ends with an emoji", rf"(?:{EMOJI}[\x{{FE0F}}\x{{1F3FB}}-\x{{1F3FF}}]?)+", "", _END),
    Trait("Endings", "ends with a kiss (x)", "[xX]+", r"\s", _END),
    Trait("Punctuation", "uses commas", "[,，]"),
    Trait("Punctuation", "uses exclamation marks", "[!！]+"),
    Trait("Punctuation", "uses question marks", "[?？]+"),
    Trait("Punctuation", "doubles exclamation or question marks", "[!?！？]{2,}"),
    Trait("Punctuation", "uses rows of dots (...)", r"\.{2,}"),
    Trait("Punctuation", "uses the one-character ellipsis (…)", "…"),
    Trait("Punctuation", "uses semicolons", ";", r"\pL", r"\s"),
    Trait("Punctuation", "uses colons", ":", r"\pL", r"\s"),
    Trait("Punctuation", "puts words in brackets", r"\([^()]{2,}\)"),
    Trait("Punctuation", "uses a hyphen between spaces as a dash", "-+", " ", " "),
    Trait("Punctuation", "uses long dashes (– or —)", "[–—]"),
    Trait("Punctuation", "writes “&”", "&"),
    Trait("Punctuation", "uses quotation marks", '["“”«»„]'),
    Trait("Punctuation", "types curly apostrophes (’)", r"\pL+’\pL+"),
    Trait("Punctuation", "writes words with an apostrophe", r"\pL+['’]\pL+"),
    Trait("Punctuation", "puts a space before punctuation", " [,.!?]", r"\pL", r"(?:$|[\s!?])"),
    Trait("Punctuation", "leaves out the space after punctuation", r"\p{Ll}[,.!?]\p{Latin}", r"\pL", r"\pL"),
    Trait("Punctuation", "types two spaces in a row", " {2,}", r"\S", r"\S"),
    Trait("Punctuation", "breaks a message into lines", r"\n+", r"\S *"),
    Trait("Emoji", "uses emoji", EMOJI),
    Trait("Emoji", "types the smiley :)", r":\)+"),
    Trait("Emoji", "types smileys with a nose, as in :-)", r"[:;]-[()DPp/]"),
    Trait("Emoji", "types the wink ;)", r";\)"),
    Trait("Emoji", "types the grin :D", ":D", "", _CLOSE),
    Trait("Emoji", "types the face :P", ":[Pp]", "", _CLOSE),
    Trait("Emoji", "types the sad face :(", r":'?\("),
    Trait("Spelling", "leaves out apostrophes, as in “dont”", f"(?i:{_NO_APOSTROPHE})", _OPEN, _CLOSE),
    Trait("Spelling", "stretches words, as in “sooo”", _STRETCHED),
    Trait("Links and mentions", "opens by addressing someone", _REF, r"^\s*"),
    Trait("Links and mentions", "includes a link", _URL),
    Trait("Links and mentions", "uses hashtags", r"#\pL[\pL\pN_]*"),
)


def trait_counts(texts: Iterable[str]) -> Ints:
    """How many of some raw texts have each of `TRAITS`."""
    masked = pa.array([mask(text) for text in texts], pa.large_string())
    return np.array([len(trait.rows(masked)) for trait in TRAITS], np.int64)
