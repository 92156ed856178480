"""The right half of the Authors page: one habit, who has it, and the messages that show it."""

import html
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st
from markupsafe import Markup

from authorship.arrays import Ints
from authorship.charts import habit_list
from authorship.charts.style import GREY, author_colour
from authorship.charts.templating import percent
from authorship.plural import counted
from authorship.profiles.usage import usage_of
from pages.sections.authors import indexes
from pages.shared import results
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.profiles.index import Profiles
    from authorship.profiles.portraits import Portraits

_QUIET = "opacity:.75;font-size:.875rem"
_FEWEST_TESTS = 5
"""A precision that rests on fewer held-out messages is not shown."""

Find = Callable[[bool, int], pd.DataFrame]
"""Gives a concordance: of the other authors or of this one, and of at most so many messages."""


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


def messages(subject: Subject, find: Find, rows: Ints | None = None) -> None:
    """With `rows`, all the messages that hold the habit, it also says when the author used it."""
    if rows is not None:
        known = subject.profiles.known
        if usage := usage_of(known, known.number(subject.author), rows):
            st.html(habit_list.when(usage, subject.author))
    st.html(habit_list.messages(find))


def download_messages(find: Find, name: str) -> None:
    def table() -> pd.DataFrame:
        every = pd.concat([find(others, sys.maxsize) for others in (False, True)])
        return every[["author", "text", "time"]]

    results.download(table, f"{name}-messages", "Download these messages")


def held_out(right: int, wrong: int, precision: float, tests: int, kind: str) -> str:
    """What a habit marked in held-out messages, and how often the author's like `kind` were right there."""
    own = "In held-out messages it marked none."
    if right + wrong:
        own = f"In held-out messages it marked {right:,} of theirs" + (
            f" and {wrong:,} by others." if wrong else "."
        )
    if tests < _FEWEST_TESTS:
        return f"{own} There were too few tests to judge it."
    return f"{own} Similar {kind} were right in {precision:.0%} of {tests:,} tests."
