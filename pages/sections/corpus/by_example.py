"""Correcting a reading on examples from its own files: for a corpus, a questioned file or a dump."""

import html
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from authorship.corpus.corpus import Source
from authorship.corpus.options import NO_DIRECTION, DirectionError, ReadOptions, UnclearFileError
from authorship.corpus.ranks import author_in
from authorship.errors import SettingError
from pages.shared import caching
from pages.shared.mistakes import handled
from pages.shared.notices import notice
from pages.shared.text import literal

if TYPE_CHECKING:
    from authorship.workspace.examples import Chat, Examples

_COLOURS = {"name": "rgba(255,170,0,.4)", "time": "rgba(60,140,255,.3)", "text": "rgba(40,180,100,.22)"}
_BOX = (
    "white-space:pre-wrap;overflow-wrap:anywhere;font-family:monospace;font-size:.85rem;line-height:1.6;"
    "max-height:19rem;overflow:auto;border:1px solid rgba(128,128,128,.3);border-radius:.5rem;padding:.6rem"
)
_SHOWN_ADDRESSES, _MOST_BOXES = 5, 6


def offer(
    paths: Sequence[Path], options: ReadOptions, read: Sequence[Source] | Exception, key: str
) -> dict[str, Any] | None:
    """The whole section, for files that were `read` so or failed so.

    Once its button is pressed, it gives fields of `ReadOptions`, as JSON can store them.
    """
    sources = () if isinstance(read, Exception) else read
    found = [value for source in sources for value in source.directions]
    wanted = read.wanted if isinstance(read, UnclearFileError) else ""
    directions = read.choices if isinstance(read, DirectionError) else found
    phones = [phone for source in sources for phone in source.phones]
    with st.expander("Wrong names, or messages run together?", expanded=bool(wanted)):
        answers = controls(paths, options, f"{key}-{hash(options)}", wanted, directions, phones)
        if st.button("Read again", type="primary", key=f"{key}-again"):
            with handled():
                ReadOptions(**answers)
                return answers
    return None


def controls(
    paths: Sequence[Path],
    options: ReadOptions,
    key: str,
    wanted: str = "",
    directions: Sequence[str] = (),
    phones: Sequence[str] = (),
) -> dict[str, Any]:
    """The fields of `ReadOptions` as they stand on screen. `wanted` is the one that reading has asked for."""
    found = _examples(tuple(paths), options.encoding, key)
    answers: dict[str, Any] = {
        name: getattr(options, name) for name in ("layout", "author_pattern", "sent_value")
    }
    answers["owners"] = dict(options.owners)
    if found.chats:
        answers["layout"] = _layout(found.chats, options.layout, key, asked=wanted == "layout")
    if found.addresses and wanted not in {"layout", "sent_value"}:
        answers["author_pattern"] = _author_pattern(found, options.author_pattern, key)
    if directions or options.sent_value:
        answers["sent_value"] = _sent_value(directions, options.sent_value, key)
    if phones:
        answers["owners"] = owners(phones, options, key)
    return answers


def owners(phones: Sequence[str], options: ReadOptions, key: str) -> dict[str, str]:
    """A name for each file, where one is typed."""
    named = dict(options.owners)
    names = [PurePosixPath(phone).name for phone in phones]
    shown = {
        phone: name if names.count(name) == 1 else phone for phone, name in zip(phones, names, strict=True)
    }
    if len(phones) <= _MOST_BOXES:
        for phone in phones:
            label = "The owner’s name" + (f" for {literal(shown[phone])}" if len(phones) > 1 else "")
            named[phone] = st.text_input(
                label, named.get(phone, options.owner or ""), key=f"{key}-{phone}", width=480
            )
        return named
    usual = st.text_input(
        "The owner’s name, unless the table gives another", options.owner or "", key=f"{key}-all", width=480
    )
    table = pd.DataFrame({"File": list(shown.values()), "Owner": [named.get(phone, "") for phone in phones]})
    edited = st.data_editor(table, disabled=["File"], hide_index=True, key=f"{key}-owners")
    return {phone: name or usual for phone, name in zip(phones, edited["Owner"].fillna(""), strict=True)}


@caching.cached("Looking at the files")
def _examples(paths: tuple[Path, ...], encoding: str | None, key: str) -> "Examples":
    """The `key` changes with the reading, so that a file which has changed since is looked at again."""
    from authorship.workspace.examples import examples

    return examples(paths, encoding)


def _layout(chats: "Sequence[Chat]", told: str | None, key: str, *, asked: bool) -> str | None:
    chat = chats[0]
    if len(chats) > 1:
        by_name = {one.name: one for one in chats}
        chat = by_name[st.selectbox("The file to look at", list(by_name), key=f"{key}-chat")]
    typed = st.text_input(
        "How each message is written",
        told or chat.guess,
        placeholder="[TIME] NAME: TEXT",
        help="NAME{Ada Quill|Bo} lists the senders, if nothing else shows where a name ends.",
        key=f"{key}-layout-{chat.name}",
    ).strip()
    st.caption(
        "Copy a message’s signs, with NAME, TIME and TEXT in their places, three dots for anything else that "
        "varies, and \\\\n for a new line. Press Enter to see the result."
    )
    pieces = chat.pieces("")
    try:
        pieces = chat.pieces(ReadOptions(layout=typed).layout or "")
        if typed and not any(kind for _, kind in pieces):
            notice("None of these lines is written like that.", "warning")
    except SettingError as error:
        notice(str(error), "warning")
    _coloured(
        [piece for kind in _COLOURS for piece in ((kind.capitalize(), kind), ("  ", ""))], "white-space:pre"
    )
    _coloured(pieces, _BOX)
    return typed if told or asked or typed != chat.guess else None


def _author_pattern(found: "Examples", told: str | None, key: str) -> str | None:
    parts = found.author_patterns()
    picked = st.selectbox(
        f"The part that names the author in {literal(found.addresses[0])}",
        list(parts),
        index=None,
        format_func=lambda pattern: f"{parts[pattern]}  ({pattern})",
        placeholder="Automatic",
        key=f"{key}-part",
    )
    if not (picked or told):
        return None
    typed = st.text_input(
        "As a pattern, where `*` is anything that varies", picked or told, key=f"{key}-pattern-{picked}"
    )
    pieces = []
    with suppress(SettingError):  # The button says what is wrong with it.
        pattern = ReadOptions(author_pattern=typed).author_pattern
        for address in found.addresses[:: len(found.addresses) // _SHOWN_ADDRESSES + 1] if pattern else ():
            author = author_in(address, str(pattern))
            pieces += [(author, "name") if author else ("(nobody)", ""), (f"  ←  {address}\n", "")]
    _coloured(pieces, _BOX)
    return typed


def _sent_value(values: Sequence[str], told: str | None, key: str) -> str:
    chosen = told.split(",") if told else []
    picked = st.multiselect(
        "The values that mean “sent by the phone’s owner”",
        list(dict.fromkeys([*values, *chosen, NO_DIRECTION])),
        chosen,
        format_func=lambda value: "None: this is no phone’s table" if value == NO_DIRECTION else value,
        placeholder="Choose",
        key=f"{key}-sent",
    )
    return NO_DIRECTION if NO_DIRECTION in picked else ",".join(picked)


def _coloured(pieces: Sequence[tuple[str, str]], style: str) -> None:
    spans = (
        f'<span style="background:{_COLOURS[kind]};border-radius:3px">{html.escape(text)}</span>'
        if kind
        else html.escape(text)
        for text, kind in pieces
    )
    st.html(f'<div style="{style}">{"".join(spans)}</div>')
