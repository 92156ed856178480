"""Banners, footers and signatures: the same lines at the top or the bottom of many messages."""

import re
from collections import Counter
from dataclasses import dataclass, field

import pandas as pd

_EDGE_LINES = 40
_FEWEST_MESSAGES = 3
_USUAL_SHARE = 0.3
"""A program adds its lines to much of what a sender sends. People repeat their phrases far less."""
_SHORTEST_BLOCK = 25
_SHORTEST_OWN_BANNER = 80
_VARIABLE = re.compile(r"https?://\S+|\S{1,64}@\S+|\d+")


@dataclass
class _Uses:
    messages: int = 0
    senders: set[str] = field(default_factory=set)


def without_boilerplate(rows: pd.DataFrame, *, signatures: bool) -> pd.Series:
    """The texts that lose lines. Those of one sender alone count only as `signatures`: elsewhere they are
    that account's habit.
    """
    has_lines = rows["text"].str.contains("\n", regex=False)
    if has_lines.sum() < _FEWEST_MESSAGES:
        return rows["text"].head(0)
    found = rows[has_lines & (has_lines.groupby(rows["author"]).transform("mean") >= _USUAL_SHARE)]
    distinct = found.drop_duplicates("text")
    edges = {
        text: _edges(text, sender) for sender, text in zip(distinct["author"], distinct["text"], strict=True)
    }
    uses: dict[str, _Uses] = {}
    for sender, text in zip(distinct["author"], distinct["text"], strict=True):
        for wording in set(edges[text].values()):
            use = uses.setdefault(wording, _Uses())
            use.messages += 1
            use.senders.add(sender)
    sent = Counter(rows["author"].value_counts().to_dict())
    usual = {
        wording: len(use.senders) > 1
        for wording, use in uses.items()
        if use.messages >= _FEWEST_MESSAGES
        and (signatures or len(use.senders) > 1)
        and use.messages >= _USUAL_SHARE * sum(sent[sender] for sender in use.senders)
    }
    return found["text"].map(lambda text: _own(text, edges[text], usual)) if usual else rows["text"].head(0)


def _edges(text: str, sender: str) -> dict[int, str]:
    """The first and last lines that are not blank, by number, without what varies: numbers, links, names."""
    filled = [(number, line) for number, line in enumerate(text.split("\n")) if line.strip()]
    edges = dict(filled[:_EDGE_LINES] + filled[-_EDGE_LINES:])
    names = set(re.findall(r"[^\W\d_]{2,}", sender.partition("@")[0].casefold()))
    return {
        number: " ".join(
            "0" if word.casefold() in names else word for word in _VARIABLE.sub("0", line[:1_000]).split()
        )
        for number, line in edges.items()
    }


def _own(text: str, edges: dict[int, str], usual: dict[str, bool]) -> str:
    """`usual` says for each recurring line whether several senders have it."""
    lines, numbers = text.split("\n"), list(edges)
    own = [number for number in numbers if edges[number] not in usual]
    if not own:
        return text
    top, bottom = [n for n in numbers if n < own[0]], [n for n in numbers if n > own[-1]]
    # A greeting below a banner recurs too, but is short.
    while (
        top
        and len(edges[top[-1]]) < _SHORTEST_BLOCK
        and re.search(r"\w", edges[top[-1]])
        and _opens(lines, top[-1])
    ):
        top.pop()
    shortest = _SHORTEST_BLOCK if all(usual[edges[number]] for number in top) else _SHORTEST_OWN_BANNER
    start = top[-1] + 1 if sum(len(edges[number]) for number in top) >= shortest else 0
    end = bottom[0] if sum(len(edges[number]) for number in bottom) >= _SHORTEST_BLOCK else len(lines)
    return "\n".join(lines[start:end]).strip()


def _opens(lines: list[str], number: int) -> bool:
    """Whether a line opens a paragraph."""
    return number == 0 or not lines[number - 1].strip()
