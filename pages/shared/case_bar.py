"""Saving any kind of question as a case, and saying how the page stands to it."""

from collections.abc import Iterable

import streamlit as st

from authorship.charts.particulars import Particulars
from authorship.workspace import bin, case_files
from authorship.workspace.case_files import CaseFile
from authorship.workspace.questions import Asked
from pages.shared import address, browser_tab, current, mistakes, notices
from pages.shared.text import literal, verbatim


def opened(kind: type[Asked]) -> CaseFile | None:
    """The tab's case as the tab opened or saved it, if it asks this kind of question."""
    tab, id, cases = browser_tab.this(), address.get("case"), current.workspace().cases
    if tab.case is None or tab.case.id != id:
        saved = cases.get(id) or cases.bin.get(id)
        tab.case = CaseFile.of(saved) if saved and saved.details else None
    return tab.case if tab.case and tab.case.kind is kind else None


def about(asked: Asked) -> CaseFile | None:
    """The tab's case, while the page has its texts and its model or corpus. The settings may differ."""
    case = opened(type(asked))
    if case is None or not _is_on_its_basis(case):
        return None
    saved = _question(case)
    return case if saved and saved.exhibits == asked.exhibits else None


def particulars(asked: Asked, exhibits: Iterable[str] = ()) -> Particulars:
    """For a report. It bears the case's name only while `asked` is the saved question."""
    case = about(asked)
    if case and _is_saved(asked, case):
        return case.particulars(exhibits)
    return Particulars(exhibits=tuple(exhibits))


def reopen(case: CaseFile) -> None:
    browser_tab.this().case = case
    address.change(**case.address, section=case.kind.section)


def show(asked: Asked, basis: str) -> None:
    """`asked` has every default filled in that could change later.

    `basis` is the id of the open model or corpus, or "" if no corpus is open.
    """
    case = opened(type(asked))
    if not (case or asked.exhibits):
        return
    with st.container(
        horizontal=True, horizontal_alignment="right", vertical_alignment="center", key="case-bar"
    ):
        with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            if case:
                _standing(asked, case)
        # A new key closes it.
        key = f"case-{asked.kind}-{hash(case)}"
        with st.popover("Save or close" if case else "Save as a case", key=key):
            if asked.exhibits:
                _form(asked, basis, case, f"{key}-form")
            else:
                st.caption("There is nothing to save yet. Give the messages in question first.")
            if case and st.button("Close the case", key=f"close-{case.id}", help="It stays under Cases."):
                address.change(case=None, **({asked.kind: None} if about(asked) else {}))
                st.rerun()


def answered(asked: Asked, answer: str) -> None:
    """Note the answer on screen, in a line, for a case to keep. Say so if the open case had another."""
    browser_tab.this().seen[f"answer-{asked.kind}"] = asked, answer
    case = about(asked)
    if case and case.answer not in ("", answer) and _is_saved(asked, case):
        notices.notice(
            f"When this case was saved, the answer was: {case.answer} Today it is: {answer}", "warning"
        )


def _answer_to(asked: Asked) -> str:
    shown, answer = browser_tab.this().seen.get(f"answer-{asked.kind}", (None, ""))
    return str(answer) if shown and asked.asks_as(shown) else ""


def _question(case: CaseFile) -> Asked | None:
    """None if it has been erased along with the case."""
    workspace = current.workspace()
    return case.asked(workspace) if workspace.questions.get(case.question) else None


def _is_on_its_basis(case: CaseFile) -> bool:
    return case.basis in (None, address.get(case.kind.rests_on))


def _stored(case: CaseFile) -> CaseFile | None:
    saved = current.workspace().cases.get(case.id)
    return CaseFile.of(saved) if saved else None


def _is_saved(asked: Asked, case: CaseFile) -> bool:
    return _stored(case) == case and asked.asks_as(case.asked(current.workspace()))


def _standing(asked: Asked, case: CaseFile) -> None:
    """Say how the page differs from the saved case, and offer the way back."""
    workspace, stored, outside = current.workspace(), _stored(case), ""
    binned = workspace.cases.bin.get(case.id)
    if stored is None:
        words = "in the bin" if binned else "erased"
    elif stored != case:
        words = "changed in another tab"
    elif not _is_on_its_basis(case):
        words = f"saved {'with another' if case.basis else 'without a'} {asked.rests_on}"
    elif not about(asked):
        words = "saved about other texts"
    elif outside := asked.changed_since(case.asked(workspace)):
        words = f"saved, but {outside}"
    elif not _is_saved(asked, case):
        words = "changed, not yet saved"
    else:
        whole = asked.narrowed() == _question(case)
        words = "saved" if whole else "saved, with another row or rival open"
    verbatim(f"Case: {case.name} · {words}", "text-align:end")
    if binned and st.button("Restore", key=f"restore-{case.id}"):
        bin.restore(workspace, case.id)
        st.rerun()
    if stored and words != "saved" and not outside and st.button("Back to the case", key=f"reopen-{case.id}"):
        reopen(stored)
        st.rerun()


def _form(asked: Asked, basis: str, case: CaseFile | None, key: str) -> None:
    """Its key changes only by this tab's own doing, so that what is typed outlasts another tab's change."""
    before = case.particulars() if case else Particulars()
    with st.form(key, border=False, width=420), mistakes.handled():
        typed = Particulars(
            st.text_input("Name of the case", before.name),
            st.text_input("Reference", before.reference),
            st.text_input("Examiner", before.examiner),
            st.text_area("Notes", before.notes, height=90),
        )
        # The first button is the one that Enter presses, so another question never replaces a case by that.
        buttons: dict[str, CaseFile | None] = {"Save the case": None}
        if case and about(asked):
            buttons = {"Save the changes": case, "Save as a new case": None}
        elif case:
            buttons = {"Save as a new case": None, "Replace the case’s question": case}
        row = st.container(horizontal=True)
        pressed = [
            replacing
            for place, (label, replacing) in enumerate(buttons.items())
            if row.form_submit_button(label, type="secondary" if place else "primary")
        ]
        if pressed:
            saved = case_files.save(current.workspace(), asked, basis, typed, pressed[0], _answer_to(asked))
            notices.say(f"Saved the case {literal(saved.name)}.")
            browser_tab.this().case = saved
            address.change(**saved.address)
            st.rerun()
