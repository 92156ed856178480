"""Several messages that were pasted as one text, and may have line breaks of their own.

Such a text is kept *delimited*: a line feed ends a message, and a line break within one is U+2028. So a saved
question always holds the same messages, whatever a later release would make of the pasted text.
"""

import re

_WITHIN = "\u2028"
_RULE = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)
_EMPTY_LINE = re.compile(r"\n[^\S\n]*\n")


def delimited(pasted: str) -> str:
    r"""Lines of `---` part the messages. Without any, empty lines do, and without those each line is one.

    >>> def messages(pasted):
    ...     return [pasted[begin:end] for begin, end in message_spans(delimited(pasted))]
    >>> messages("one\ntwo\n\n")
    ['one', 'two']
    >>> messages("one\nmore\n\ntwo")
    ['one\nmore', 'two']
    >>> messages("one\n\nmore\n---\ntwo")
    ['one\n\nmore', 'two']
    """
    border = _RULE if _RULE.search(pasted) else _EMPTY_LINE
    if border is _EMPTY_LINE and not border.search(pasted.strip()):
        return pasted
    parts = re.split(f"({border.pattern})", pasted, flags=re.MULTILINE)
    parts[::2] = map(_as_one, parts[::2])
    return "".join(parts)


def message_spans(text: str) -> list[tuple[int, int]]:
    """Where the messages of a `delimited` text are, in it and in its `as_typed` form alike."""
    lines = re.finditer(r"[^\n]+", text)
    return [line.span() for line in lines if line[0].strip() and not _RULE.match(line[0])]


def as_typed(text: str) -> str:
    return text.replace(_WITHIN, "\n")


def has_rule(text: str) -> bool:
    """Whether lines of `---` part the messages, which leaves no doubt about them."""
    return bool(_RULE.search(text))


def one_a_line(text: str) -> str:
    """The text without its empty lines, so that each line is a message."""
    return "\n".join(line for line in as_typed(text).split("\n") if line.strip())


def _as_one(part: str) -> str:
    message = part.strip()
    return part.replace(message, message.replace("\n", _WITHIN), 1)
