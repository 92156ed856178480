"""The right half of the Authors page: one habit, who has it, and the messages that show it."""

import html
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st
from markupsafe import Markup

from authorship.charts.highlight import marked
from authorship.charts.style import GREY, author_colour
from authorship.charts.templating import percent
from authorship.plural import counted
from pages.sections.authors import indexes
from pages.shared import results
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.profiles.index import Profiles
    from authorship.profiles.portraits import Portraits

_QUIET = "opacity:.75;font-size:.875rem"
_ROW = "padding:.45rem .7rem;border-bottom:1px solid rgba(128,128,128,.15)"
_SHOWN = 40
_LONG_TEXT, _CONTEXT = 400, 100


@dataclass(frozen=True)
class Subject:
    """The author being looked at."""

    corpus: str
    portraits: "Portraits"
    author: str
    sizes: dict[str, int]
    """Every author's usable messages."""

    @property
    def profiles(self) -> "Profiles":
        """The full index, which is built when a section first needs it."""
        return indexes.profiles(self.corpus)


def labelled(author: str, size: int) -> str:
    return f"{author} · {counted(size, 'message')}"


def heading(habit: str, *remarks: str) -> None:
    with st.container(gap="xxsmall"):
        if isinstance(habit, Markup):
            st.html(f'<div style="font-size:1.3rem">{habit}</div>')
        else:
            verbatim(habit, "font-weight:600;font-size:1.3rem;line-height:1.3")
        for remark in filter(None, remarks):
            verbatim(remark, _QUIET)


def contrast(
    author: str, shares: tuple[float, float], counts: tuple[int, int], unit: str = "messages"
) -> None:
    """Two bars on one scale, each with its count: the author, and everyone else."""
    bars = zip((author, "Everyone else"), shares, counts, (author_colour(author), GREY), strict=True)
    cells = "".join(
        f'<bdi style="overflow:hidden;text-overflow:ellipsis;white-space:nowrap">{html.escape(name)}</bdi>'
        f'<div style="height:.7rem;border-radius:3px;background:{colour};'
        f'width:{share / max(shares):.1%}"></div>'
        f"<div>{html.escape(percent(share))} of {unit} ({count:,})</div>"
        for name, share, count, colour in bars
    )
    grid = "display:grid;grid-template-columns:fit-content(35%) 1fr auto;gap:.1rem .6rem;align-items:center"
    st.html(f'<div style="{grid};font-size:.875rem">{cells}</div>')


def by_others(name: str) -> bool:
    """Whether to list the other authors' messages."""
    choice = st.segmented_control(
        "Messages by",
        ["This author", "Everyone else"],
        default="This author",
        required=True,
        key=f"whose-{name}",
        label_visibility="collapsed",
    )
    return choice == "Everyone else"


def listing(find: Callable[[int], pd.DataFrame], name: str, *, named: bool = False) -> None:
    """`find(limit)` gives a concordance. With `named`, each message comes under its author's name."""
    found = find(_SHOWN + 1)
    if found.empty:
        st.caption("No such message.")
        return
    shown = found.head(_SHOWN)
    lines = map(_line, shown["text"], shown["spans"], shown["author"] if named else [""] * len(shown))
    frame = "max-height:340px;overflow-y:auto;border:1px solid rgba(128,128,128,.25);border-radius:8px"
    st.html(f'<div tabindex="0" style="{frame}">{"".join(lines)}</div>')
    label = (
        f"Download all; these are the first {_SHOWN}" if len(found) > _SHOWN else "Download these messages"
    )
    results.download(lambda: find(sys.maxsize)[["author", "text"]], f"{name}-messages", label)


def _line(text: str, spans: list[tuple[int, int]], author: str) -> str:
    edge = f"border-left:4px solid {author_colour(author)};padding-left:.4rem"
    writer = f'<div style="{_QUIET};{edge}"><bdi>{html.escape(author)}</bdi></div>' if author else ""
    words = marked(text, spans, context=_CONTEXT if len(text) > _LONG_TEXT else None)
    return f'<div style="{_ROW}">{writer}{words}</div>'
