"""Cutting long texts into passages, so that a long text weighs as much as it holds and no more."""

import re

PASSAGE_CHARACTERS = 1000
"""About 170 English words. Characters serve also for scripts without spaces."""

_GAP = re.compile(r"\s+")


def passage_spans(text: str, length: int = PASSAGE_CHARACTERS) -> list[tuple[int, int]]:
    """Passages of about equal length that cover the text, cut between words. A short text stays whole.

    >>> passage_spans("word " * 400)
    [(0, 1005), (1005, 2000)]
    """
    count = round(len(text) / length)
    if count < 2:
        return [(0, len(text))]
    cuts = [0]
    for number in range(1, count):
        ideal = number * len(text) // count
        gap = _GAP.search(text, ideal, ideal + length // 4)
        cuts.append(gap.end() if gap else ideal)
    return list(zip(cuts, [*cuts[1:], len(text)], strict=True))
