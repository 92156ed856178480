"""What changed between two forms of a text, word by word."""

import re
from difflib import SequenceMatcher

_MOST_TOKENS, _CONTEXT = 1_500, 120


def differences(before: str, after: str) -> list[tuple[str, str]]:
    """Pieces that are the "same", "removed" or "added". A long unchanged one is shortened.

    >>> differences("Tea &amp; toast", "Tea & toast")
    [('Tea &', 'same'), ('amp;', 'removed'), (' toast', 'same')]
    """
    old, new = (re.findall(r"\w+|\W", text)[:_MOST_TOKENS] for text in (before, after))
    pieces = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        was, now = "".join(old[start:end]), "".join(new[new_start:new_end])
        if tag == "equal":
            pieces.append(
                (was if len(was) < 3 * _CONTEXT else f"{was[:_CONTEXT]} … {was[-_CONTEXT:]}", "same")
            )
        elif _MOST_TOKENS not in {end, new_end}:  # There the two are cut off, in different places.
            pieces += [(was, "removed"), (now, "added")]
        else:
            pieces.append((" …", "same"))
    return [piece for piece in pieces if piece[0]]
