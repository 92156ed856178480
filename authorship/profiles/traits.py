"""The fixed questions about a text: which `TRAITS` a message has, and how often a document has `PROSE`."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from authorship.arrays import Ints
from authorship.features.family import Span
from authorship.text.masking import END, START, TAGS, mask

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
    rival: str = ""
    """The `words` of the trait that is the other way to write the same thing, if there is one."""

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

    def places(self, masked: "pa.Array") -> tuple[Ints, Ints, Ints]:
        """The row, begin and end of every use.

        >>> [one.tolist() for one in Trait("", "", ";").places(pa.array(["é; b;", "c", ";"]))]
        [[0, 0, 2], [1, 4, 0], [2, 5, 1]]
        """
        # Arrow gives only the first match's place, so every match is put between two marks instead.
        pattern = f"({self.before})({self.match})({self.after})"
        rows = self.rows(masked)
        marked = pc.replace_substring_regex(masked.take(rows), pattern, rf"\1{START}\2{END}\3").to_pylist()
        pieces = [text.replace(END, START).split(START)[:-1] for text in marked]
        edges = np.array([edge for own in pieces for edge in accumulate(map(len, own))], np.int64)
        return rows.repeat([len(own) // 2 for own in pieces]), edges[::2], edges[1::2]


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


def without_aside(words: str) -> str:
    """A trait's words as they are said of documents.

    >>> without_aside("uses semicolons, winks included")
    'uses semicolons'
    """
    return re.sub(", [a-z ]+ included$", "", words)


def _english(group: str, words: str, match: str, detail: str = "") -> Trait:
    """Whole words in either case. A space stands for any white space, since mail wraps its lines."""
    pattern = match.replace(" ", r"\s+").replace("'", "['’]")
    return Trait(group, words, f"(?i:{pattern})", r"\b", r"\b", detail, english=True)


def _rivals(first: Trait, second: Trait) -> list[Trait]:
    return [first._replace(rival=second.words), second._replace(rival=first.words)]


def _variants(first: tuple[str, str], second: tuple[str, str], detail: str = "") -> list[Trait]:
    """Two ways to spell one thing, each given by its name and its pattern."""
    pairs = (first, second), (second, first)
    return _rivals(
        *(
            _english("Spelling", f"writes {one[0]} rather than {other[0]}", one[1], detail)
            for one, other in pairs
        )
    )


def _spellings(first: str, second: str) -> list[Trait]:
    return _variants((f"“{first}”", first), (f"“{second}”", second))


OPENINGS, STRUCTURE = "Sentence openings", "Sentence structure"
_BY_FORM = "Found by the form of the words, without parsing, so a few are missed or mistaken."
_BY_PROGRAM = "The writer’s program often decides this."
_BE = "(?:am|is|are|was|were|be|been|being)"
_PARTICIPLE = (
    r"(?:[a-z]+[a-df-z]ed|made|done|given|taken|seen|known|shown|found|held|told|said|written|built|brought"
    "|thought|kept|left|put|set|sent|paid|chosen|drawn|taught|lost|meant|understood)"
)
_SUBORDINATOR = "(?:although|though|because|since|if|when|while|unless|whereas|once)"
_SENTENCE_START = r"(?:^|[.!?][\"”’)]*\s+|\n\n)"
_AUXILIARY = "(?:do|does|did|is|are|was|were|has|have|had|would|could|should)"
_OUR = "(?:col|fav|hon|lab|behavi|neighb|hum|flav|harb|rum|endeav)"
_IZE = (
    "(?:organ|real|recogn|emphas|critic|apolog|summar|util|minim|maxim|character|special|general|categor"
    "|author|optim|initial|standard|symbol|normal|custom|priorit|final)"
)
_IZE_ENDINGS, _OUR_ENDINGS = "(?:e[sd]?|ing|ations?)", "(?:s|ed|ing|ful|ites?|abl[ey]|hoods?|al)?"
_ONLY_IN_MESSAGES = ("CAPITALS", "Four Words", "into lines", "inside a word", "three times")
"""In a document these count acronyms, titles, wrapped lines, possessives and Roman numerals."""

PROSE = (
    *(
        trait._replace(words=without_aside(trait.words)) for trait in TRAITS
        if trait.anywhere and trait.group not in ("Links and mentions", "Emoji")
        and not any(words in trait.words for words in _ONLY_IN_MESSAGES)
    ),
    Trait("Emoji", "uses emoji or smileys", rf"{EMOJI}|[:;]-?[()]|:-?[DP]\b", detail=_SYMBOLS_TOO),
    Trait("Punctuation", "joins words with a hyphen", r"\pL+(?:-\pL+)+"),
    Trait("Punctuation", "joins words with a slash", r"\pL+(?:/\pL+)+"),
    Trait("Punctuation", "types two hyphens as a dash", "--", "[^-]", "[^-]"),
    *_rivals(
        Trait("Punctuation", "puts a comma or full stop inside a closing quotation mark", '[,.]["”]', r"\pL"),
        Trait("Punctuation", "puts a comma or full stop after a closing quotation mark", '["”][,.]', r"\pL"),
    ),
    *_rivals(
        Trait("Punctuation", "types curly apostrophes (’), not straight", r"\pL+’\pL+", detail=_BY_PROGRAM),
        Trait("Punctuation", "types straight apostrophes ('), not curly", r"\pL+'\pL+", detail=_BY_PROGRAM),
    ),
    _english("Punctuation", "puts a comma before “and” or “or”", ", (?:and|or)"),
    *_variants(
        ("“don't”, “isn't” and the like", f"(?:{_AUXILIARY}n|can|won)'t"),
        ("“do not”, “is not”", f"(?:{_AUXILIARY}|can|will) not|cannot"),
    ),
    *_variants(
        ("“I'm”, “it's” and the like", "i'm|(?:it|that|there)'s|(?:we|you|they)'re"),
        ("“I am”, “it is”", "i am|(?:it|that|there) is|(?:we|you|they) are"),
    ),
    *_variants(
        ("-our (“colour”)", f"{_OUR}our{_OUR_ENDINGS}"),
        ("-or (“color”)", f"{_OUR}or{_OUR_ENDINGS}"),
        "Counted in a list of common words.",
    ),
    *_variants(
        ("-ise (“realise”)", f"{_IZE}is{_IZE_ENDINGS}"),
        ("-ize (“realize”)", f"{_IZE}iz{_IZE_ENDINGS}"),
        "Counted in a list of common words.",
    ),
    *_variants(
        ("-re (“centre”)", "(?:cent|theat|fib|lit)res?"),
        ("-er (“center”)", "(?:cent|theat|fib|lit)ers?")
    ),
    *_spellings("towards", "toward"),
    *_spellings("whilst", "while"),
    *_spellings("amongst", "among"),
    *_spellings("can not", "cannot"),
    *_spellings("e-mail", "email"),
    *_spellings("okay", "ok"),
    *_spellings("alright", "all right"),
    *_spellings("alot", "a lot"),
    *_spellings("per cent", "percent"),
    _english(
        STRUCTURE, "uses the passive (“was given”)",
        f"{_BE} (?:not |[a-z]+ly )?{_PARTICIPLE}", _BY_FORM,
    ),
    _english(
        STRUCTURE, "uses the perfect (“has given”)",
        f"(?:has|have|had) (?:not |[a-z]+ly )?(?:been|{_PARTICIPLE})",
        _BY_FORM,
    ),
    _english(STRUCTURE, "uses modal verbs (“could”, “must”)", "can|could|may|might|must|shall|should|would"),
    _english(STRUCTURE, "adds a clause with a comma and “which” or “who”", ", (?:which|who|whose|whom)"),
    _english(
        STRUCTURE, "puts a preposition before “which” or “whom”",
        "(?:in|of|to|for|by|with|on|at|from|through|under|upon) (?:which|whom)",
    ),
    _english(STRUCTURE, "joins clauses with a comma and “but”, “so” or “yet”", ", (?:but|so|yet)"),
    _english(
        STRUCTURE, "goes on with a comma and an -ing form (“, leaving”)",
        ", (?:[a-z]*[a-su-z]h|[a-z]+[a-gi-z])ing", _BY_FORM,
    ),
    _english(STRUCTURE, "uses “there is”, “there are” and the like", "there(?: (?:is|are|was|were)|'s)"),
    _english(STRUCTURE, "writes “in order to”", "in order to"),
    _english(STRUCTURE, "writes “as well as”", "as well as"),
    _english(STRUCTURE, "gives examples with “such as” or “for example”", "such as|for example|for instance"),
    _english(
        STRUCTURE, "uses adverbs in -ly",
        "[a-z]{2,}(?:al|ful|ous|ent|ant|ive|ate|ed|ing|ect|ar|ab|ib)ly", _BY_FORM,
    ),
    _english(
        STRUCTURE, "uses nouns in -tion, -ment, -ness or -ity",
        "[a-z]{3,}(?:[ts]ions?|ments?|ness|ity)", _BY_FORM,
    ),
    Trait(
        OPENINGS, "opens a sentence with “Although”, “If”, “When” or the like", f"(?i:{_SUBORDINATOR})",
        _SENTENCE_START, r"\b", f"The words are {_SUBORDINATOR[3:-1].replace('|', ', ')}.", english=True,
    ),
    Trait(OPENINGS, "opens a sentence with one word and a comma", r"\pL+,", _SENTENCE_START),
)  # fmt: skip
"""What is counted in documents, beside function words, the words that open sentences, and their length."""

PROSE_BY_WORDS = {trait.words: trait for trait in PROSE}


def unlinked(text: str) -> str:
    """A text with its mentions and links masked. Numbers stay, for their signs are typed like any others."""
    return mask(text, numbers=False)


def trait_counts(texts: Iterable[str]) -> Ints:
    """How many of some raw texts have each of `TRAITS`."""
    masked = pa.array([unlinked(text) for text in texts], pa.large_string())
    return np.array([len(trait.rows(masked)) for trait in TRAITS], np.int64)
