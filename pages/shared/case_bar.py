"""Saving a page's question as a case, and saying which case is open. It serves any kind of question."""

from collections.abc import Iterable

import streamlit as st

from authorship.charts.particulars import Particulars
from authorship.workspace import case_files, questions
from authorship.workspace.case_files import CaseFile
from authorship.workspace.questions import Asked
from pages.shared import address, current, mistakes, notices
from pages.shared.text import literal, verbatim


def opened(kind: type[Asked]) -> CaseFile | None:
    """The tab's case, if it asks this kind of question of the tab's model or corpus."""
    saved = current.chosen("case")
    if saved and saved.details.get("kind") == kind.kind:
        case = CaseFile.of(saved)
        return case if case.basis == address.get(kind.rests_on) else None
    return None


def particulars(kind: type[Asked], exhibits: Iterable[str] = ()) -> Particulars:
    """For the report on this tab's question."""
    case = opened(kind)
    return case.particulars(exhibits) if case else Particulars(exhibits=tuple(exhibits))


def show(asked: Asked, basis: str) -> None:
    """`asked` has every default filled in that could change later. `basis` is the model's or corpus's id."""
    case = opened(type(asked))
    with st.container(
        horizontal=True, horizontal_alignment="right", vertical_alignment="center", key="case-bar"
    ):
        if case:
            changed = asked != questions.read(current.workspace(), case.kind, case.question)
            verbatim(
                f"Case: {case.name} · {'changed, not yet saved' if changed else 'saved'}", "text-align:end"
            )
        # A new key closes it.
        with st.popover("Save or close" if case else "Save as a case", key=f"case-{asked.kind}-{hash(case)}"):
            _form(asked, basis, case)
            if case and st.button("Close the case", key=f"close-{case.id}", help="It stays under Cases."):
                address.change(case=None, **{asked.kind: None})
                st.rerun()


def _form(asked: Asked, basis: str, case: CaseFile | None) -> None:
    before = case.particulars() if case else Particulars()
    with st.form(f"case-form-{asked.kind}-{hash(case)}", border=False, width=420), mistakes.handled():
        typed = Particulars(
            st.text_input("Name of the case", before.name),
            st.text_input("Reference", before.reference),
            st.text_input("Examiner", before.examiner),
            st.text_area("Notes", before.notes, height=90),
        )
        with st.container(horizontal=True):
            own = st.form_submit_button("Save the changes" if case else "Save the case", type="primary")
            new = bool(case) and st.form_submit_button("Save as a new case")
        if own or new:
            saved = case_files.save(current.workspace(), asked, basis, typed, case if own else None)
            notices.say(f"Saved the case {literal(saved.name)}.")
            address.change(**saved.address)
            st.rerun()
