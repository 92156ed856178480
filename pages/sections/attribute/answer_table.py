"""The answers for a file's rows, to filter, sort, download, and open one of."""

from typing import Any

import pandas as pd
import streamlit as st

from authorship.attribution import listing
from authorship.attribution.wording import DONT_KNOW, ONLY_CLOSEST
from authorship.workspace.questions import Question
from pages.shared import asking, picking, results
from pages.shared.binding import bind

_PAGE_ROWS = 5_000
"""More would slow the sliders, since each move sends the table anew."""
_SHOWN_LENGTH = 300
_HEIGHT = 283
_OWN_WIDTH = 120
_TEXT_WIDTH = 400
"""In pixels, with the file's own columns that come before it. The table then fits a window of 1280."""


def show(answers: pd.DataFrame, own: list[str], asked: Question) -> int:
    """`answers` has the input's `own` columns too. Gives the row that is open, from 1."""
    named = answers["answer"] != ""
    what = "texts" if asked.by is None else "accounts"
    st.markdown(
        f"**{named.sum():,} of {len(answers):,}** {what} get a name. Click a row for its evidence, below."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        listed = _chosen(answers, own, asked)
        row = asked.row if 0 < asked.row <= len(answers) else int(answers.index[0]) + 1
        st.number_input("Open row", 1, len(answers), width=140, **bind(f"row-{asked.upload}", row, _open))
    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        page = results.paged(listed, f"answers-{asked.upload}", _PAGE_ROWS)
        which = "all" if len(listed) == len(answers) else "these"
        results.download(listed, "answers", f"Download {which} {len(listed):,} answers", as_named=True)
    with place:
        _grid(page, own, asked, row)
    return row


def _chosen(answers: pd.DataFrame, own: list[str], asked: Question) -> pd.DataFrame:
    def kept(name: str) -> dict[str, Any]:
        return {"key": f"answers-{name}-{asked.upload}-{asked.by}", "persist_state": "session"}

    words = st.text_input("Find", placeholder="In any column", **kept("find"))
    # Every author who could be named, so that the list stays as it is while a slider moves.
    names = sorted(set(answers["candidate"]) - {""}, key=str.casefold)
    answer = st.selectbox(
        "Answer",
        ["", *names],
        index=None,
        format_func=lambda name: name or DONT_KNOW,
        placeholder="Any",
        **kept("answer"),
    )
    orders = {
        "Best chance, highest first": ("probability", True),
        "Best chance, lowest first": ("probability", False),
        "Answer": ("answer", False),
        "Text": ("text", False),
    }
    orders |= {f"The file’s {column}": (column, False) for column in own}
    unsorted = "Row" if asked.by is None else "Likeliest first"
    order = st.selectbox("Sort by", list(orders), index=None, placeholder=unsorted, **kept("order"))
    found = listing.filtered(answers, words=words, answer=answer)
    return listing.ordered(found, *orders[order]) if order else found


def _grid(page: pd.DataFrame, own: list[str], asked: Question, row: int) -> None:
    # Numbered, since the file's own columns may have any name.
    theirs = {f"own {number}": column for number, column in enumerate(own)}
    shown = pd.DataFrame(
        {
            "row": page.index + 1,
            "text": page["text"].str[:_SHOWN_LENGTH],
            "answer": page["answer"].where(page["answer"] != "", DONT_KNOW),
            "probability": page["probability"],
            "remark": (page["note"] + " " + page["reason"]).str.strip(),
            **{place: page[column] for place, column in theirs.items()},
        }
    )
    closest = {}
    if (page["probability"].isna() & page["if_suspect"].notna()).any():
        shown = shown.assign(candidate=page["candidate"], if_suspect=page["if_suspect"])
        closest = {
            "candidate": st.column_config.Column("Most like", width=135, help=ONLY_CLOSEST),
            "if_suspect": results.chance("If a suspect", "Their chance, if one of the suspects wrote it."),
        }
    first = list(theirs) if asked.by else list(theirs)[:1]
    column = st.column_config.Column
    columns = {
        "row": st.column_config.NumberColumn("Row", width=55),
        **{place: column(theirs[place], width=_OWN_WIDTH) for place in first},
        "text": column("Text", width=_TEXT_WIDTH - _OWN_WIDTH * len(first)),
        "answer": column("Answer", width=135),
        "probability": results.chance("Best chance", "The chance of the best known author, named or not."),
        **closest,
        "remark": column("Note, or why no name", width=150, help="Click a row to read it in full."),
        **{place: name for place, name in theirs.items() if place not in first},
    }
    if closest and page["probability"].isna().all():
        shown = shown.drop(columns="probability")
        del columns["probability"]
    rows = shown["row"].tolist()
    picking.grid(
        shown,
        "answers",
        columns,
        version=(asked.upload, asked.by, *rows),
        marked=rows.index(row) if row in rows else None,
        on_click=lambda at: _open(rows[at]),
        height=_HEIGHT,
    )


def _open(row: int) -> None:
    asking.change(Question, row=row, rival="")
