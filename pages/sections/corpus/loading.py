"""Getting messages in: an upload or a path, and correcting how they are read."""

from dataclasses import replace
from typing import Any

import streamlit as st

from authorship.corpus.options import FILE_NAME, FOLDER_NAME, ReadOptions
from authorship.workspace import intake
from authorship.workspace.intake import Intake
from authorship.workspace.sample import add_sample
from authorship.workspace.shelf import Saved
from pages.shared import address, current
from pages.shared.notices import notice

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_PURPOSES = {False: "Start a new corpus", True: "Add to this corpus"}
_ENCODINGS = (
    "utf-8", "utf-16", "windows-1252", "windows-1250", "windows-1251", "windows-1256", "mac-roman",
    "shift_jis", "gb18030", "big5", "euc-kr",
)  # fmt: skip


def loader(add_to: str | None = None) -> None:
    """The files become a new corpus, or a new version of the corpus `add_to`."""
    files = st.file_uploader("Upload files", accept_multiple_files=True, key=f"upload-{add_to}-{_turn()}")
    st.caption(
        "A table with an author and a text column (CSV, Excel, JSON, Parquet); an export from X, WhatsApp, "
        "Telegram, Discord, Slack, Reddit, Mastodon, Bluesky or a mailbox; or documents in a folder for each "
        "author. For a folder or many files, upload one zip: it is much quicker."
    )
    if files:
        _take_in(intake.upload(current.workspace(), [(file.name, file.getvalue()) for file in files], add_to))
    # A path reads the server's disk, which is the user's own only on loopback.
    if st.get_option("server.address") in _LOOPBACK:
        with (
            st.form(f"path-{_turn()}", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            path = st.text_input("Or the path of a file, folder or archive on this computer")
            if st.form_submit_button("Read") and path.strip():
                _take_in(intake.local(path, add_to))


def more(saved: Saved) -> None:
    """Loading while there is a corpus already."""
    with st.popover("Load files", key=f"load-{saved.id}-{_turn()}"):
        adding = st.radio("The files", list(_PURPOSES), format_func=_PURPOSES.__getitem__, horizontal=True)
        loader(saved.id if adding else None)
        if st.button("Use the sample", help="Model-written fiction, for trying things out."):
            _next_turn()
            address.change(corpus=add_sample(current.workspace()))
            st.rerun()


def unfinished() -> None:
    """Show the reading that failed, if any, with the ways to cure it."""
    failed = intake.unfinished(current.workspace(), address.get("reading"))
    if failed is None:
        return
    with st.container(border=True):
        notice(failed.problem, "error")
        with st.container() if failed.wanted else st.expander("Read it another way"):
            corrections(failed, "unfinished")
        if st.button(
            "Dismiss",
            key=f"dismiss-{address.get('reading')}",
            help="Your saved corpora and your own files stay as they are.",
        ):
            address.change(reading=None)
            st.rerun()


def corrections(reading: Intake, key: str) -> None:
    """A form that reads the same files again in another way."""
    names = {column: column for column in reading.columns}
    cells = {column: column for column in names if column not in (FILE_NAME, FOLDER_NAME)}
    questions: dict[str, tuple[str, dict[Any, str]]] = {
        "author_column": ("Author column", names),
        "text_column": ("Text column", cells),
        "time_column": ("Time column", cells and cells | {"": "No times"}),
        "encoding": ("Encoding (if letters look wrong)", {name: name for name in _ENCODINGS}),
        "day_first": ("The date 03/04 means", {True: "3 April (day first)", False: "March 4 (month first)"}),
        "one_per_line": ("A plain text file holds", {True: "A message a line", False: "One document"}),
    }
    asked = {field: question for field, question in questions.items() if question[1]}
    with st.form(f"corrections-{key}", border=False):
        places = st.columns(3) + st.columns(3)
        answers: dict[str, Any] = {}
        for place, (field, (label, choices)) in zip(places, asked.items(), strict=False):
            chosen = getattr(reading.options, field)
            answers[field] = place.selectbox(
                label,
                list(choices),
                index=list(choices).index(chosen) if chosen in choices else None,
                format_func=choices.__getitem__,
                placeholder="Choose one" if field == reading.wanted else "Automatic",
                key=f"{key}-{field}-{hash(reading)}",
            )
        if st.form_submit_button("Read again", type="primary"):
            _take_in(replace(reading, options=ReadOptions(**answers)))


def _take_in(reading: Intake) -> None:
    with st.spinner("Reading…"):
        _next_turn()
        begun = intake.begin(current.workspace(), reading)
        address.change(reading=begun)
        if corpus := intake.take_in(current.workspace(), begun):
            address.change(corpus=corpus, reading=None)
    st.rerun()


def _turn() -> int:
    """Part of some keys. A new one closes the popover and empties the uploader, so no file is read twice."""
    return int(st.session_state.get("loading-turn", 0))


def _next_turn() -> None:
    st.session_state["loading-turn"] = _turn() + 1
