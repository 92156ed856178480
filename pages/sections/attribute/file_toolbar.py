"""Above a questioned file's answers: how its texts are taken together, and corrections to its reading."""

from typing import Any

import streamlit as st

from authorship.corpus.options import ColumnError, ReadOptions, RecordsError
from authorship.corpus.questioned import QuestionedTexts
from authorship.errors import InputError
from authorship.workspace.questions import Question
from pages.shared import asking
from pages.shared.text import verbatim

_CORRECTIONS = ("text_column", "one_per_line", "day_first", "separator", "header_row", "records", "owner")
_LINES = {True: "A message a line", False: "One document"}
_DATES = {True: "The third of April", False: "The fourth of March"}
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar"}


def read_options(asked: Question) -> ReadOptions:
    return ReadOptions(**{name: getattr(asked, name) for name in _CORRECTIONS} | (asked.by_example or {}))


def use(upload: str) -> None:
    """Ask about another file, or about none."""
    unset = dict.fromkeys(["by", "by_example", *_CORRECTIONS])
    asking.change(Question, upload=upload, together=False, estimate_strangers=True, row=1, rival="", **unset)


def groupings(questioned: QuestionedTexts) -> list[str]:
    """The columns by which the texts can be taken together."""
    return list(map(str, questioned.columns)) if len(questioned) > 1 else []


def show(asked: Question, name: str, read: QuestionedTexts | InputError) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        verbatim(name, "font-weight:600")
        st.toggle(
            "All by one writer",
            help="One answer for the whole file.",
            **asking.bound(asked, "together", rival=""),
        )
        if isinstance(read, QuestionedTexts) and groupings(read) and not asked.together:
            st.selectbox(
                "The column with the account",
                groupings(read),
                index=None,
                format_func="An answer for each {}".format,
                placeholder="An answer for each account…",
                label_visibility="collapsed",
                width=270,
                # There is no row 0, so the likeliest account opens.
                **asking.bound(asked, "by", row=0, rival=""),
            )
        with st.popover("Read it another way"):
            _corrections(asked, read)
        st.button(
            "Remove the file",
            key=f"remove-{asked.upload}",
            on_click=use,
            args=("",),
            help="Your own file stays as it is. The workspace’s copy goes when the bin is emptied.",
        )


def _corrections(asked: Question, read: QuestionedTexts | InputError) -> None:
    def bound(field: str) -> dict[str, Any]:
        return asking.bound(asked, field, row=1, rival="")

    def choose(label: str, field: str, found: tuple[str, ...]) -> None:
        names = [name for name in dict.fromkeys([*found, getattr(asked, field)]) if name]
        hint = "Choose one" if found and isinstance(read, InputError) else "Automatic, or type its name"
        st.selectbox(label, names, index=None, accept_new_options=True, placeholder=hint, **bound(field))

    def pick(label: str, field: str, words: dict[Any, str]) -> None:
        st.selectbox(
            label,
            list(words),
            index=None,
            format_func=words.__getitem__,
            placeholder="Automatic",
            **bound(field),
        )

    choose("Text column", "text_column", _columns(read))
    choose("Sheet, or list in a JSON file", "records", read.choices if isinstance(read, RecordsError) else ())
    pick("A plain text file holds", "one_per_line", _LINES)
    pick("03/04/2024 is", "day_first", _DATES)
    pick("Separator between cells", "separator", _SEPARATORS)
    st.number_input(
        "Row with the columns’ names (0 for none)",
        0,
        value=None,
        placeholder="Automatic",
        **bound("header_row"),
    )
    st.text_input("A name for the phone’s owner, to include what they sent", value=None, **bound("owner"))


def _columns(read: QuestionedTexts | InputError) -> tuple[str, ...]:
    if isinstance(read, QuestionedTexts):
        return tuple(column for source in read.sources for column in source.columns)
    return read.columns if isinstance(read, ColumnError) else ()
