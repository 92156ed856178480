"""A signature of style in plain words."""

import re
from itertools import groupby

from authorship.text.masking import END, START, TAGS

_NUMBERS = ("", "a", "two", "three", "four", "five", "six", "seven")
_SIGNS = {
    " ": "space",
    "\n": "new line",
    "\t": "tab",
    "\xa0": "no-break space",
    ".": "dot",
    ",": "comma",
    "!": "exclamation mark",
    "?": "question mark",
    ":": "colon",
    ";": "semicolon",
    "-": "hyphen",
}
_MASKED = {
    "x": "a lower-case word",
    "X": "a capital letter",
    "Xx": "a capitalised word",
    "XX": "a word in capitals",
    TAGS["REF"]: "a mention",
    TAGS["URL"]: "a link",
    TAGS["NUM"]: "a number",
    TAGS["TIME"]: "a time",
    TAGS["DATE"]: "a date",
}
_TAGS = "".join(TAGS.values())
_SHAPE = r"(?<![^\W_])(?<![^\W_]['’])[xX0]++(?:['’][xX0]++)*+(?![^\W_])"
_PIECE = re.compile(rf"(#?{_SHAPE}|[{_TAGS}]| {{2,}}|[^\S ]+)")
_EDGE_SPACE = re.compile(r"^( )(?=\S)|(?<=\S)( )$")
_WORD_EDGE = re.compile(rf"[\w#{_TAGS}]?")
_MOST_PIECES = 4
_VERBS = {(True, True): "sends just", (True, False): "opens with", (False, True): "ends with"}


def in_plain_words(run: str) -> str:
    """A run of masked text, as `features.style_runs` spells it.

    It is "" if the run has too many parts to follow, or if words would only quote it.

    >>> in_plain_words(f"x..{END}"), in_plain_words(f"{START}And so")
    ('ends with a lower-case word, then two dots', 'opens with “And so”')
    >>> in_plain_words("...  Xx")
    'types three dots, two spaces, then a capitalised word'
    >>> in_plain_words("Xx Xx!"), in_plain_words(" i ")
    ('types two capitalised words, then an exclamation mark', '')
    """
    verb = _VERBS.get((run.startswith(START), run.endswith(END)), "types")
    pieces = [
        part for piece in _PIECE.split(run.strip(START + END)) for part in _EDGE_SPACE.split(piece) if part
    ]
    # A space between two words goes without saying.
    told = [
        piece
        for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False)
        if piece != " " or not (_WORD_EDGE.fullmatch(before[-1:]) and _WORD_EDGE.fullmatch(after[:1]))
    ]
    if not 0 < len(told) <= _MOST_PIECES:
        return ""
    if verb == "types" and [_named(piece) for piece in told if piece != " "] == [f"“{run.strip()}”"]:
        return ""
    *others, last = (_named_times(piece, len(list(same))) for piece, same in groupby(told))
    return f"{verb} {', '.join(others)}, then {last}" if others else f"{verb} {last}"


def _named_times(piece: str, times: int) -> str:
    name = _named(piece)
    if times == 1:
        return name
    if piece in _MASKED:
        return re.sub(r"^a (.+?)( in capitals)?$", rf"{_NUMBERS[times]} \1s\2", name)
    return ", ".join([name] * times)


def _named(piece: str) -> str:
    if piece in _MASKED:
        return _MASKED[piece]
    if re.fullmatch(_SHAPE, piece):
        return f"a word shaped like “{piece}”"
    if re.fullmatch(f"#{_SHAPE}", piece):
        return f"a hashtag shaped like “{piece}”"
    if piece[0] in _SIGNS and len(set(piece)) == 1:
        name = _SIGNS[piece[0]]
        if len(piece) > 1:
            return f"{_NUMBERS[len(piece)]} {name}s"
        return f"an {name}" if name[0] in "aeiou" else f"a {name}"
    if piece.isspace():
        return ", ".join(f"a {_SIGNS.get(char, 'special space')}" for char in piece)
    return f"“{piece}”"
