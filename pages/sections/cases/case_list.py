"""The saved cases: to find, open and delete."""

import pandas as pd
import streamlit as st

from authorship.workspace import case_files
from authorship.workspace.case_files import CaseFile
from authorship.workspace.store import Saved
from pages.shared import case_bar, current, keeping, results
from pages.shared.mistakes import handled
from pages.shared.navigation import go_to
from pages.shared.text import verbatim

_PAGE_ROWS = 20
_SHOWN_LENGTH = 300


def show(every: list[Saved]) -> None:
    workspace = current.workspace()
    by_id = {saved.id: saved for saved in every}
    table = pd.DataFrame([case_files.summary(workspace, saved) for saved in every], list(by_id)).fillna("")
    if len(every) > 5 and (words := st.text_input("Find a case", width=460).strip().casefold()):
        table = table[[words in " ".join(row).casefold() for row in table.to_numpy()]]
    place = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        page = results.paged(table, "cases", _PAGE_ROWS)
        results.download(table, "cases", "Download the list")
    for id, facts in zip(page.index, page.to_dict("records"), strict=True):
        with place.container(border=True, key=f"case-{id}"):
            _card(by_id[id], {str(label): value for label, value in facts.items() if value})


def _card(saved: Saved, facts: dict[str, str]) -> None:
    words, buttons = st.columns([3, 1], vertical_alignment="center")
    with words.container(gap=None):
        verbatim(facts.pop("Case"), "font-weight:600;font-size:1.15rem")
        notes = facts.pop("Notes", "")
        verbatim(
            " · ".join(f"{label}: {value}" for label, value in facts.items()), "opacity:.75;font-size:.875rem"
        )
        if notes:
            verbatim(f"{notes[:_SHOWN_LENGTH]}…" if len(notes) > _SHOWN_LENGTH else notes)
    with buttons.container(horizontal=True, horizontal_alignment="right"):
        if st.button("Reopen", type="primary", key=f"open-{saved.id}"):
            with words, handled():
                case = CaseFile.of(saved)
                case_bar.reopen(case)
                go_to(case.kind.page)
        keeping.deletion("case", saved, "Its model or corpus stays.")
