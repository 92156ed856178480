"""Changing, undoing, exporting, renaming and deleting a corpus."""

import streamlit as st

from authorship.corpus.cleaning import clean
from authorship.corpus.edits import AtLeast, AtMost, Edit, Exclude, KeepPeriod, Rename
from authorship.corpus.export import corpus_csv
from authorship.errors import SettingError
from authorship.workspace import versions
from authorship.workspace.store import Saved
from pages.sections.corpus import loading
from pages.shared import address, current, keeping, notices, results
from pages.shared.fragments import fragment
from pages.shared.mistakes import handled
from pages.shared.text import literal, verbatim


def toolbar(saved: Saved) -> None:
    """It needs nothing of the corpus's files, so a damaged corpus can still be left or deleted."""
    workspace = current.workspace()
    with st.container(horizontal=True, vertical_alignment="center", key="corpus-toolbar"):
        verbatim(_origin(saved), "opacity:.7;font-size:.875rem")
        if (parent := versions.parent_of(workspace, saved)) and st.button("Undo", key=f"undo-{saved.id}"):
            notices.say(f"Back at {literal(parent.name)}. The sidebar still lists {literal(saved.name)}.")
            address.change(corpus=parent.id)
            st.rerun()
        loading.more(saved)
        results.file(
            "Export",
            lambda: corpus_csv(clean(workspace.corpus(saved.id))),
            "messages.csv",
            on_click="rerun",
            help="The usable messages, as the tab “Messages” lists them, as CSV.",
        )
        keeping.renaming("corpus", saved)
        _deletion(saved)


@fragment
def show(saved: Saved) -> None:
    st.caption("Each change is saved as a new version, so Undo always brings the last one back.")
    cards = {"Rename or merge": _naming, "Exclude": _exclusion, "Keep a period": _dates, "Even out": _counts}
    for place, (title, card) in zip(st.columns(2) + st.columns(2), cards.items(), strict=True):
        with place.form(f"{title}-{saved.id}", height="stretch"), handled():
            st.subheader(title)
            card(saved)


def save(saved: Saved, change: str, *edits: Edit) -> None:
    with st.spinner("Saving…"):
        address.change(corpus=versions.edit(current.workspace(), saved, change, *edits))
    st.rerun()


def listed(authors: list[str]) -> str:
    return ", ".join(authors) if len(authors) <= 3 else f"{len(authors):,} authors"


def _origin(saved: Saved) -> str:
    formats = dict.fromkeys(source["format"] for source in saved.details.get("sources", []))
    about = saved.details.get("change") or f"Recognised as: {', '.join(formats) or 'unknown'}"
    return (
        f"{about}. The sample's people and messages are invented." if saved.details.get("sample") else about
    )


def _deletion(saved: Saved) -> None:
    workspace = current.workspace()
    family, parent = versions.family(workspace, saved), versions.parent_of(workspace, saved)
    several = {"Delete this version": ([saved], parent), f"Delete all {len(family)} versions": (family, None)}
    remark = "Trained models stay, and they hold the messages that they learnt from."
    keeping.deletion("corpus", saved, remark, choices=several if len(family) > 1 else None)


def _naming(saved: Saved) -> None:
    authors = current.authors(saved.id)
    chosen = st.multiselect("One author to rename, or several who are one person", authors)
    name = st.text_input("New name").strip()
    if st.form_submit_button("Rename or merge"):
        _require(chosen)
        if not name:
            raise SettingError("An author's name cannot be empty. Type a name.")
        if name in set(authors) - set(chosen):
            raise SettingError(f"{name} is another author. Choose them too, or type another name.")
        change = (
            f"Renamed {chosen[0]} to {name}" if len(chosen) == 1 else f"Merged {listed(chosen)} as {name}"
        )
        save(saved, change, Rename(dict.fromkeys(chosen, name)))


def _exclusion(saved: Saved) -> None:
    chosen = st.multiselect("Authors to leave out", current.authors(saved.id))
    if st.form_submit_button("Exclude"):
        _require(chosen)
        save(saved, f"Excluded {listed(chosen)}", Exclude(tuple(chosen)))


def _dates(saved: Saved) -> None:
    times = current.corpus(saved.id).messages["time"]
    if times.isna().all():
        st.form_submit_button("These messages have no times", disabled=True)
        return
    first, last = times.min().date(), times.max().date()
    left, right = st.columns(2)
    start, end = left.date_input("From", first, first, last), right.date_input("To", last, first, last)
    undated = not times.hasnans or st.checkbox("Keep messages without a time", True)
    if st.form_submit_button("Keep this period"):
        change = f"Kept {start} to {end}"
        save(saved, change, KeepPeriod(str(start), str(end), undated))


def _counts(saved: Saved) -> None:
    left, right = st.columns(2)
    least = left.number_input(
        "Fewest messages", 1, value=1, help="Authors with fewer usable ones are left out."
    )
    most = right.number_input(
        "Most messages", 1, value=None, placeholder="No limit", help="Authors with more keep a random choice."
    )
    if st.form_submit_button("Apply to each author"):
        change = f"Kept {least:,} {f'to {most:,}' if most else 'or more'} messages an author"
        if most and most < least:
            raise SettingError(f"At most {most:,} messages is fewer than the fewest. Raise that number.")
        save(saved, change, AtLeast(least), *([AtMost(most)] if most else []))


def _require(chosen: list[str]) -> None:
    if not chosen:
        raise SettingError("No author is chosen. Choose at least one from the list.")
