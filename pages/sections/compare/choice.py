"""Choosing a set of messages: one of the two to compare, or those to search for."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from authorship.corpus.options import ReadOptions
from authorship.corpus.reading import read_questioned
from authorship.methods.registry import DEFAULT_METHOD
from authorship.workspace.computations import messages_by
from authorship.workspace.questions import ACCOUNT, FILE, PASTED, Asked, Pairing, Side, Wanted
from pages.shared import asking, caching, current
from pages.shared.binding import bind
from pages.shared.text import verbatim

_KINDS: dict[str, type[Asked]] = {"known": Pairing, "questioned": Pairing, "wanted": Wanted}
UNNAMED = "(no name given)"

_WAYS = {ACCOUNT: "From the corpus", PASTED: "Paste", FILE: "File"}


def choose(corpus: str | None, asked: Pairing | Wanted, side: str) -> Side | None:
    """The field `side` of the question, with its defaults filled in. None until the set is given."""
    choice: Side = getattr(asked, side)
    names = current.authors(corpus) if corpus else []
    if choice.way == ACCOUNT and not names:
        choice = replace(choice, way=PASTED)
    st.segmented_control(
        f"{side.title()} messages",
        [way for way in _WAYS if names or way != ACCOUNT],
        format_func=_WAYS.__getitem__,
        required=True,
        **_bound(side, choice, "way"),
    )
    hidden: dict[str, Any] = {"label_visibility": "collapsed"}
    if choice.way == ACCOUNT:
        account = choice.account if choice.account in names else None
        kept = bind(
            f"{asked.kind}-{side}.account",
            account,
            lambda name: asking.change(type(asked), side, account=name or ""),
        )
        st.selectbox("Account", names, index=None, placeholder="Choose an account", **hidden, **kept)
        return choice if account else None
    if choice.way == PASTED:
        hint = "Messages by one writer, one on each line."
        st.text_area("Messages", placeholder=hint, **hidden, **_bound(side, choice, "text"))
        # The box sends its text when it loses the focus, which a click on this brings about.
        st.button("Search" if side == "wanted" else "Compare", key=f"compare-{side}-go")
        return choice if choice.is_given else None
    return _file(side, choice)


def same_account(known: Side, questioned: Side) -> bool:
    return known.way == questioned.way == ACCOUNT and known.account == questioned.account


def exhibits(*choices: Side) -> list[str]:
    paths = (current.workspace().file(choice.upload) for choice in choices if choice.way == FILE)
    return [path.name for path in paths if path]


def messages_of(corpus: str | None, choice: Side, *, whole_file: bool = False) -> pd.DataFrame:
    if corpus and choice.way == ACCOUNT:
        return messages_by(current.corpus(corpus), choice.account)
    if choice.way == FILE and (path := current.workspace().file(choice.upload)):
        rows = _read(path, choice.text_column)
        return rows if whole_file else rows[rows["author"] == choice.file_account]
    return pd.DataFrame({"text": choice.text.splitlines()})


def _file(side: str, choice: Side) -> Side | None:
    if not (path := current.workspace().file(choice.upload)):
        key = f"compare-{side}-file"
        st.file_uploader("A file", key=key, on_change=_keep, args=(side, key), label_visibility="collapsed")
        return None
    with st.container(horizontal=True, vertical_alignment="center"):
        verbatim(path.name, "font-weight:600")
        with st.popover("Text column"):
            st.text_input("Its name", placeholder="Automatic", **_bound(side, choice, "text_column"))
        st.button("Remove the file", key=f"remove-{choice.upload}", on_click=_use, args=(side, ""))
    rows = _read(path, choice.text_column)
    if side == "wanted":
        return choice
    names = sorted(rows.loc[rows["reason"] == "", "author"].unique()) or [""]
    if choice.file_account not in names:
        choice = replace(choice, file_account=names[0])
    if len(names) > 1:
        st.selectbox(
            "Account in the file",
            names,
            format_func=lambda name: name or UNNAMED,
            **_bound(side, choice, "file_account"),
        )
    return choice


def _bound(side: str, choice: Side, field: str) -> dict[str, Any]:
    # Without a corpus the way shown is not the default, so it is stored with whatever else is given.
    also = {} if field == "way" else {"way": choice.way}
    return asking.bound(_KINDS[side](**{side: choice}), f"{side}.{field}", **also)


def _keep(side: str, key: str) -> None:
    if file := st.session_state[key]:
        _use(side, current.workspace().add_file(file.name, file.getvalue()))


def _use(side: str, upload: str) -> None:
    asking.change(_KINDS[side], side, upload=upload, text_column="")


@caching.cached("Reading", keep=4)
def _read(path: Path, text_column: str) -> pd.DataFrame:
    return read_questioned(path, options=ReadOptions(text_column=text_column or None))


def choose_method(asked: Pairing | Wanted) -> str:
    st.toggle(
        "Hide the topic",
        help="Masks the content words. Choose it if the writers share a "
        "subject, which could otherwise link them. It finds fewer true links.",
        **asking.bound(asked, "without_topic"),
    )
    return "style" if asked.without_topic else DEFAULT_METHOD
