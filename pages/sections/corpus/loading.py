"""Getting messages in: an upload or a path, and correcting how they are read."""

from dataclasses import replace
from datetime import date
from itertools import count
from typing import Any

import streamlit as st

from authorship.corpus.options import FILE_NAME, FOLDER_NAME, OWNER, ReadOptions
from authorship.errors import SettingError
from authorship.workspace import intake
from authorship.workspace.intake import Intake
from authorship.workspace.sample import add_sample
from authorship.workspace.store import Saved
from authorship.workspace.workspace import is_edited
from pages.sections.corpus import by_example
from pages.shared import address, current, quick_start
from pages.shared.mistakes import handled
from pages.shared.notices import notice
from pages.shared.text import literal

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_PURPOSES = {False: "Start a new corpus", True: "Add to this corpus"}
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar", " ": "Space"}
_ENCODINGS = (
    "utf-8", "utf-16", "windows-1252", "windows-1250", "windows-1251", "windows-1256", "mac-roman",
    "shift_jis", "gb18030", "big5", "euc-kr",
)  # fmt: skip


def on_loopback() -> bool:
    """A path reads the server's disk, which is the user's own only then."""
    return st.get_option("server.address") in _LOOPBACK


def loader(add_to: str | None = None) -> None:
    """The files become a new corpus, or a new version of the corpus `add_to`."""
    files = st.file_uploader("Upload files", accept_multiple_files=True, key=f"upload-{add_to}-{_turn()}")
    st.caption(
        "A table with an author and a text column (CSV, Excel, JSON, Parquet); a chat saved as text; a "
        "phone’s report or SMS backup; an export from X, Telegram, Messenger, Instagram, Discord, Slack, "
        "Reddit, Mastodon, Bluesky or a mailbox; or documents in a folder for each author. For a folder or "
        "many files, upload one zip: it is much quicker."
    )
    path, path_place = "", st.container()
    with st.expander("Only some authors or dates"):
        st.caption("For a large dump. Set these first, then give the files.")
        filters = _filters(ReadOptions(), f"filters-{add_to}-{_turn()}")
    if on_loopback():
        with (
            path_place,
            st.form(f"path-{_turn()}", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            typed = st.text_input("Or the path of a file, folder or archive on this computer")
            path = typed.strip() if st.form_submit_button("Read") else ""
    with handled():
        options = ReadOptions(**filters)
        if files:
            contents = [(file.name, file.getvalue()) for file in files]
            _take_in(replace(intake.upload(current.workspace(), contents, add_to), options=options))
        if path:
            _take_in(replace(intake.local(path, add_to), options=options))


def _filters(options: ReadOptions, key: str) -> dict[str, Any]:
    """The fields of `ReadOptions` that narrow a reading."""
    chosen: dict[str, Any] = {}
    chosen["authors"] = st.multiselect(
        "Only these authors",
        options.authors,
        default=options.authors,
        accept_new_options=True,
        placeholder="Everyone. Type a name and press Enter",
        key=f"{key}-authors",
    )
    fewest, *ends = st.columns(3)
    chosen["min_messages"] = fewest.number_input(
        "Messages needed", 1, value=options.min_messages, placeholder="Any", key=f"{key}-fewest"
    )
    for place, (field, label) in zip(ends, {"since": "Since", "until": "Until"}.items(), strict=True):
        if day := getattr(options, field):  # Not as the default, which could not be cleared.
            st.session_state.setdefault(f"{key}-{field}", date.fromisoformat(day))
        chosen[field] = place.date_input(
            label, None, date(1900, 1, 1), date(2100, 1, 1), format="YYYY-MM-DD", key=f"{key}-{field}"
        )
    return chosen


def more(saved: Saved) -> None:
    """Loading while there is a corpus already."""
    with st.popover("Load files", key=f"load-{saved.id}-{_turn()}"):
        adding = st.radio("The files", list(_PURPOSES), format_func=_PURPOSES.__getitem__, horizontal=True)
        loader(saved.id if adding else None)
        if st.button("Use the sample", help="Model-written fiction, for trying things out."):
            _next_turn()
            address.change(corpus=add_sample(current.workspace()))
            st.rerun()
        quick_start.offer_real_messages()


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


def correct_one_of(readings: list[Intake], saved: Saved) -> None:
    reading = readings[0]
    if len(readings) > 1:
        names = {f"{len(readings) - place}. {one.name}": one for place, one in enumerate(readings)}
        reading = names[st.selectbox("The files to read again", list(names), key=f"again-{saved.id}")]
    st.caption(
        "This reads the files again, as a new version. Renamed and excluded authors stay so. Other edits "
        "that were made with an earlier release do not."
        if is_edited(current.workspace().part(str(reading.corrects)))
        else "This reads the files again, as a new version, and applies all your edits to them."
    )
    corrections(reading, saved.id)


def corrections(reading: Intake, key: str) -> None:
    """A form that reads the same files again in another way."""
    names = {column: column for column in reading.columns}
    cells = {column: column for column in names if column not in (FILE_NAME, FOLDER_NAME, OWNER)}
    questions: dict[str, tuple[str, dict[Any, str]]] = {
        "records": ("The messages are in", {name: name for name in reading.record_lists}),
        "author_column": ("Author column", names),
        "text_column": ("Text column", cells),
        "time_column": ("Time column", cells and cells | {"": "No times"}),
        "encoding": ("Encoding (if letters look wrong)", {name: name for name in _ENCODINGS}),
        "day_first": ("The date 03/04 means", {True: "3 April (day first)", False: "March 4 (month first)"}),
        "one_per_line": ("A plain text file holds", {True: "A message a line", False: "One document"}),
        "separator": ("Separator between cells", _SEPARATORS),
    }
    asked = {field: question for field, question in questions.items() if question[1]}
    paths = [current.workspace().uploads.folder / path for path in reading.paths]
    answers = by_example.controls(
        paths, reading.options, f"{key}-{hash(reading)}", reading.wanted, reading.directions, reading.phones
    )
    answers["owner"] = None if reading.phones else reading.options.owner
    by_example_alone = reading.wanted in {"layout", "sent_value"} or answers["author_pattern"]
    with st.form(f"corrections-{key}", border=False):
        top = st.container()
        others = st.expander("Other corrections") if by_example_alone else st.container()
        places = (place for _ in count() for place in others.columns(3))
        for field, (label, choices) in asked.items():
            chosen = getattr(reading.options, field)
            answers[field] = next(places).selectbox(
                label,
                list(choices),
                index=list(choices).index(chosen) if chosen in choices else None,
                format_func=choices.__getitem__,
                placeholder="Choose one" if field == reading.wanted else "Automatic",
                key=f"{key}-{field}-{hash(reading)}",
            )
        answers["header_row"] = next(places).number_input(
            "Row with the column names",
            0,
            value=reading.options.header_row,
            placeholder="Automatic",
            help="Counted from 1. Give 0 if the table has no such row.",
            key=f"{key}-header-{hash(reading)}",
        )
        if reading.owner_rows and not reading.phones:  # An earlier release listed no files.
            answers["owner"] = next(places).text_input(
                "The phone’s owner", reading.options.owner, key=f"{key}-owner-{hash(reading)}"
            )
        with top if reading.wanted == intake.FILTERS else others:
            answers |= _filters(reading.options, f"{key}-{hash(reading)}")
        if st.form_submit_button("Read again", type="primary"):
            if answers["one_per_line"] is not None and reading.wanted == "layout":
                answers["layout"] = None
            with handled():
                reading = intake.resumed(current.workspace(), reading, current.chosen("corpus"))
                _take_in(replace(reading, options=ReadOptions(**answers)))


def ask_for_owner(saved: Saved) -> None:
    """The owner's own messages are often the suspect's, and only the analyst knows whose phone it is."""
    for reading in intake.readings(current.workspace(), saved):
        if reading.unnamed_phones:
            _ask_for_owner(reading)


def _ask_for_owner(reading: Intake) -> None:
    key, phones = f"owner-{reading.add_to}-{reading.corrects}", reading.unnamed_phones
    with st.form(key):
        st.markdown(
            f"**Whose phone is this?** {literal(reading.name)} does not name its owner. Their messages are "
            "left out until you give a name."
            if len(phones) == 1
            else "**Whose phones are these?** The files do not name their owners, whose messages are "
            "left out until you do. Give the same name for files from one phone."
        )
        owners = by_example.owners(phones, reading.options, key)
        if not st.form_submit_button("Keep their messages"):
            return
        with handled():
            if not any(owners[phone].strip() for phone in phones):
                raise SettingError("No name is given. Type the name of the phone’s owner.")
            named: dict[str, Any] = (
                {"owners": dict(reading.options.owners) | owners}
                if reading.phones
                else {"owner": owners[phones[0]]}
            )
            _take_in(replace(reading, options=replace(reading.options, **named)))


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
