"""Which account is a wanted writer's: of the corpus, or of a file of any size?"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from authorship.errors import InputError
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress
from authorship.workspace import computations, intake
from authorship.workspace.questions import ACCOUNT, Side, Wanted
from pages.sections.compare import result, sets, work
from pages.sections.compare.choice import choose, choose_method, exhibits, messages_of
from pages.sections.corpus.loading import on_loopback
from pages.shared import asking, case_bar, current, memory, results
from pages.shared.notices import notice
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.verification.comparison import Comparison
    from authorship.verification.search import Search, Searched

TITLE = Wanted.section

_CANDIDATES = 10
_MOST_INDEXED_MESSAGES = 300_000

File = tuple[Path, int]
"""With the time of its last change, so that a changed file is searched again."""


def show(corpus: str | None) -> None:
    if corpus:
        work.offer_sequel(corpus)
    asked, (left, right) = asking.recall(Wanted), st.columns(2, gap="large")
    with left:
        choice = choose(corpus, asked, "wanted")
    with right:
        if corpus and (choice or case_bar.opened(Wanted)):
            case_bar.show(replace(asked, wanted=choice or asked.wanted), corpus)
        file = _choose_file(asked, needed=corpus is None)
    if choice is None or not (file or corpus):
        st.caption(
            "Give a wanted writer's messages, or a file of several writers, to search the accounts for them."
        )
        return
    method, is_held = choose_method(asked), False
    if corpus and not file and (is_held := _fits_in_memory(corpus)):
        if not work.calibrated(corpus):
            return
        if _is_indexed(choice, method):
            memory.cached(computations.ACCOUNT_INDEX, corpus)  # With a bar of its own.
    found = _search(corpus, file, choice, method)
    for note in found.notes:
        notice(note)
    if row := _results(found, version=(corpus, file, choice, method)):
        writer, candidate = row
        known = replace(choice, file_account=writer)
        if is_held:
            sets.offer(known, Side(account=candidate), asked.without_topic)
        elif st.toggle("Compare these two in full", key="search-in-full"):
            comparison = _comparison(corpus, file, choice, method, known, candidate)
            result.show(comparison, sets.report_on(comparison, Wanted, exhibits(choice), corpus))
    work.left_out(found.left_out, "Accounts that were not searched")


def _choose_file(asked: Wanted, needed: bool) -> File | None:
    if not on_loopback():
        return None
    with st.expander("Search a file of any size", expanded=needed or bool(asked.dump)):
        st.text_input(
            "Its path on this computer",
            placeholder="" if needed else "Empty, to search the corpus",
            help="A whole forum's dump, with an author and a text column. It is read in parts, and not kept.",
            **asking.bound(asked, "dump"),
        )
    if not asked.dump.strip():
        return None
    path = Path(intake.local(asked.dump).paths[0])
    try:
        return path, path.stat().st_mtime_ns
    except (OSError, ValueError) as error:
        raise InputError(f"There is no file at {path}. Check the path, or empty the box.") from error


def _fits_in_memory(corpus: str) -> bool:
    from authorship.verification.accounts import MOST_ACCOUNTS

    overview = current.overview(corpus)
    return len(overview.authors) <= MOST_ACCOUNTS and overview.usable <= _MOST_INDEXED_MESSAGES


def _is_indexed(choice: Side, method: str) -> bool:
    """One of the corpus's own accounts is searched for among the others, which are learnt without it."""
    return choice.way != ACCOUNT and method == DEFAULT_METHOD


@memory.remembered_with_progress("Searching")
def _search(progress: Progress, corpus: str | None, file: File | None, choice: Side, method: str) -> "Search":
    from authorship.verification.accounts import Accounts
    from authorship.verification.search import WANTED, Search

    writers = Accounts.of(messages_of(corpus, choice, whole_file=True), WANTED)
    accounts = file[0] if file else _accounts_of(str(corpus), choice, method)
    return Search.of(accounts, writers, top=_CANDIDATES, method=method, progress=progress)


def _accounts_of(corpus: str, choice: Side, method: str) -> "Searched":
    if not _fits_in_memory(corpus):
        return current.corpus(corpus)
    return (
        memory.cached(computations.ACCOUNT_INDEX, corpus)
        if _is_indexed(choice, method)
        else work.background(corpus)
    )


@memory.remembered_with_progress("Comparing")
def _comparison(
    progress: Progress,
    corpus: str | None,
    file: File | None,
    choice: Side,
    method: str,
    known: Side,
    candidate: str,
) -> "Comparison":
    from authorship.verification.comparison import compare

    background = _search(corpus, file, choice, method).background
    questioned = background.accounts.passages_of(candidate)
    return compare(background, messages_of(corpus, known), questioned, method=method, progress=progress)


def _results(found: "Search", version: object) -> tuple[str, str] | None:
    """Gives the writer's name in their file, and the candidate that is open."""
    from authorship.verification.search import NAMED, WANTED

    table = found.table.assign(named=found.table["answer"] != "")
    verbatim(found.summary, "font-size:1.1rem")
    st.caption(
        "The chances rest on these accounts as the background. They allow for their number, and take it as "
        f"likely as not that the writer has one. An account is named from {NAMED:.0%}. "
        "A name is a lead, not proof."
    )
    writer = _pick_writer(table, version) if table["wanted"].nunique() > 1 else table["wanted"].iloc[0]
    own = table[(table["wanted"] == writer) & (table["candidate"] != "")]
    if own.empty:
        return None
    if own["none"].notna().all():
        st.markdown(f"The chance that it is none of them: **{own['none'].iloc[0]:.0%}**.")
    shown = {
        "rank": st.column_config.NumberColumn("Rank", width=50),
        "candidate": "Account (click one)",
        "probability": results.chance("Chance, from style"),
        "named": st.column_config.CheckboxColumn("Named", width=60),
    }
    more = work.RATIO | work.SHARED
    row = pick_row(own, "candidates", shown | work.circumstances(own), version=(version, writer), more=more)
    verbatim(f"{writer} and {row['candidate']}. {work.in_common(row)}")
    return "" if writer == WANTED else writer, row["candidate"]


def _pick_writer(table: pd.DataFrame, version: object) -> str:
    best = table.drop_duplicates("wanted").sort_values("probability", ascending=False)
    best["answer"] = (
        best["answer"].mask(~best["named"], "None of them").mask(best["probability"].isna(), "No result")
    )
    columns = {"wanted": "Wanted writer (click one)", "answer": "Answer", "candidate": "Nearest account"}
    shown = columns | {"probability": results.chance("Its chance")}
    row = pick_row(best, "search", shown, version=version, more={"reason": "Why"})
    with opened():
        verbatim(f"Candidates for {row['wanted']}", "font-weight:600")
        verbatim(row["reason"])
    return str(row["wanted"])
