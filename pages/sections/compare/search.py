"""Which accounts are a wanted writer's: of the corpus, or of a file of any size?"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from authorship.corpus.options import ReadOptions, UnclearFileError
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress
from authorship.workspace import computations, intake
from authorship.workspace.dumps import Snapshot
from authorship.workspace.questions import ACCOUNT, Side, Wanted
from pages.sections.compare import result, sets, work
from pages.sections.compare.choice import UNNAMED, choose, choose_method, exhibits, messages_of
from pages.sections.corpus import by_example
from pages.sections.corpus.loading import on_loopback
from pages.shared import asking, browser_tab, caching, case_bar, current, notices, results
from pages.shared.mistakes import handled
from pages.shared.notices import notice
from pages.shared.picking import choose_row, opened
from pages.shared.text import literal, verbatim

if TYPE_CHECKING:
    from authorship.verification.comparison import Comparison
    from authorship.verification.search import Search, Searched

TITLE = Wanted.section

_CANDIDATES = 10
_MOST_INDEXED_MESSAGES = 300_000


def dump_of(asked: Wanted) -> Path | None:
    """The file or folder that is searched in place of the corpus."""
    return Path(intake.local(asked.dump).paths[0]) if asked.dump.strip() and on_loopback() else None


def show(corpus: str | None) -> None:
    asked = asking.recall(Wanted)
    path = dump_of(asked)
    with st.container():
        if corpus and not path:
            work.offer_sequel(corpus)
    bar, (left, right) = st.container(), st.columns(2, gap="large")
    with left:
        choice = choose(corpus, asked, "wanted")
    with right:
        _choose_dump(asked, needed=corpus is None)
    dump, digest = _as_it_is_now(path)
    ready = choice is not None and bool(dump if path else corpus)
    asked = replace(asked, wanted=choice or Side(), dump=asked.dump if path else "", dump_digest=digest)
    if ready or case_bar.opened(Wanted):
        with bar:
            case_bar.show(asked if path or corpus else Wanted(), corpus or "")
    if ready:
        _answer(corpus, dump, asked)
    else:
        st.caption(
            "Give a wanted writer's messages, or a file of several writers, to search the accounts for them."
        )


def _answer(corpus: str | None, dump: Snapshot | None, asked: Wanted) -> None:
    choice, method, is_held = asked.wanted, choose_method(asked), False
    corpus = corpus if asked.uses_basis else None
    if corpus and not dump and (is_held := _fits_in_memory(corpus)):
        if not work.calibrated(corpus):
            return
        if _is_indexed(choice, method):
            caching.cached_on_disk(computations.ACCOUNT_INDEX, corpus)  # With a bar of its own.
    options = ReadOptions(**(asked.by_example or {}) if dump else {})
    found = _search(corpus, dump, options, choice, method)
    if dump:
        _correct(dump, options, found if isinstance(found, UnclearFileError) else ())
    if isinstance(found, UnclearFileError):
        raise found
    for note in found.notes:
        notice(note)
    case_bar.answered(asked, found.summary)
    if row := _results(found, asked):
        writer, candidate = row
        known = replace(choice, file_account=writer)
        if corpus and is_held:
            sets.offer(
                corpus, known, Side(account=candidate), found.listed(writer, candidate), asked.without_topic
            )
        elif st.toggle("Compare these two in full", key="search-in-full"):
            comparison = _comparison(found, corpus, method, known, candidate)
            files = exhibits(choice) + ([f"{dump.path.name} (SHA-256 {asked.dump_digest})"] if dump else [])
            from_corpus = {"the known messages": choice.way == ACCOUNT, "the searched accounts": not dump}
            result.show(comparison, sets.report_on(comparison, asked, files, corpus, from_corpus))
    work.left_out(found.left_out, "Accounts that were not searched")


def _correct(dump: Snapshot, options: ReadOptions, read: tuple[()] | UnclearFileError) -> None:
    if answers := by_example.offer([dump.path], options, read, f"dump-{hash(dump)}"):
        asking.change(Wanted, by_example=answers)
        st.rerun()


def _choose_dump(asked: Wanted, needed: bool) -> None:
    if not on_loopback():
        return
    with st.expander("Search a file of any size", expanded=needed or bool(asked.dump)):
        st.text_input(
            "Its path on this computer",
            placeholder="" if needed else "Empty, to search the corpus",
            help="A whole forum's dump, with an author and a text column. It is read in parts, and not kept.",
            **asking.bound(asked, "dump", by_example=None),
        )


def _as_it_is_now(path: Path | None) -> tuple[Snapshot | None, str]:
    """The dump and its digest, if it can be read. A change since the tab last saw it is said."""
    if path is None:
        return None, ""
    with handled():
        dump = Snapshot.of(path)
        digest, seen = _digest(dump), browser_tab.this().seen
        if seen.setdefault(f"dump-{path}", digest) != digest:
            notices.say(f"{literal(path.name)} has changed, so it is searched again.")
        seen[f"dump-{path}"] = digest
        return dump, digest
    return None, ""


@caching.cached_with_progress("Checking the file")
def _digest(progress: Progress, dump: Snapshot) -> str:
    return dump.digest(progress)


def _fits_in_memory(corpus: str) -> bool:
    from authorship.verification.accounts import MOST_ACCOUNTS

    overview = current.overview(corpus)
    return len(overview.authors) <= MOST_ACCOUNTS and overview.usable <= _MOST_INDEXED_MESSAGES


def _is_indexed(choice: Side, method: str) -> bool:
    """One of the corpus's own accounts is searched for among the others, which are learnt without it."""
    return choice.way != ACCOUNT and method == DEFAULT_METHOD


@caching.cached_with_progress("Searching")
def _search(
    progress: Progress,
    corpus: str | None,
    dump: Snapshot | None,
    options: ReadOptions,
    choice: Side,
    method: str,
) -> "Search | UnclearFileError":
    """A question about the file is returned: raised, it would end the page before it could be answered."""
    from authorship.verification.accounts import Accounts
    from authorship.verification.search import Search

    writers = Accounts.of(messages_of(corpus, choice, whole_file=True))
    accounts = dump.path if dump else _accounts_of(str(corpus), choice, method)
    try:
        return Search.of(
            accounts, writers, top=_CANDIDATES, method=method, options=options, progress=progress
        )
    except UnclearFileError as error:
        return error


def _accounts_of(corpus: str, choice: Side, method: str) -> "Searched":
    if not _fits_in_memory(corpus):
        return current.corpus(corpus)
    return (
        caching.cached_on_disk(computations.ACCOUNT_INDEX, corpus)
        if _is_indexed(choice, method)
        else work.background(corpus)
    )


@caching.cached_with_progress("Comparing")
def _comparison(
    progress: Progress,
    found: "Search",
    corpus: str | None,
    method: str,
    known: Side,
    candidate: str,
) -> "Comparison":
    from authorship.verification.comparison import compare

    sides = messages_of(corpus, known), found.background.accounts.passages_of(candidate)
    listed = found.listed(known.file_account, candidate)
    return compare(found.background, *sides, method=method, listed=listed, progress=progress)


def _results(found: "Search", asked: Wanted) -> tuple[str, str] | None:
    """Gives the writer's name in their file, and the candidate that is open."""
    from authorship.verification.search import NAMED

    table = found.table.assign(named=found.table["answer"] != "")
    verbatim(found.summary, "font-size:1.1rem")
    st.caption(
        "The chances rest on these accounts as the background. They allow for their number, and take it as "
        f"likely as not that the writer has one. An account is named from {NAMED:.0%}. "
        "A name is a lead, not proof."
    )
    writer = _pick_writer(table, asked) if table["wanted"].nunique() > 1 else table["wanted"].iloc[0]
    own = table[(table["wanted"] == writer) & (table["candidate"] != "")]
    if own.empty:
        return None
    if own["none"].notna().all():
        st.markdown(f"The chance that it is none of them: **{own['none'].iloc[0]:.0%}**.")
    shown = {
        "rank": st.column_config.NumberColumn("Rank", width=50),
        "candidate": st.column_config.TextColumn("Account (click one)", width=240),
        "probability": results.chance("Chance, from style") | {"width": 150},
        "named": st.column_config.CheckboxColumn("Named", width=60),
    }
    row = choose_row(
        own,
        "candidates",
        shown | work.circumstances(own),
        own["candidate"].tolist(),
        asked.candidate if asked.writer == writer else None,
        lambda candidate: asking.change(Wanted, writer=writer, candidate=candidate),
        more=work.RATIO | work.SHARED,
    )
    verbatim(f"{writer or 'The wanted writer'} and {row['candidate']}. {work.in_common(row)} {row['note']}")
    return writer, row["candidate"]


def _pick_writer(table: pd.DataFrame, asked: Wanted) -> str:
    best = table.drop_duplicates("wanted").sort_values("probability", ascending=False, kind="stable")
    best["answer"] = (
        best["answer"].mask(~best["named"], "None of them").mask(best["probability"].isna(), "No result")
    )
    every = table[table["named"]].groupby("wanted")["answer"].agg(", ".join)
    best["answer"] = best["wanted"].map(every).fillna(best["answer"])
    best["writer"] = best["wanted"].replace("", UNNAMED)
    labels = {"writer": "Wanted writer (click one)", "answer": "Answer", "candidate": "Nearest account"}
    shown = {name: st.column_config.TextColumn(label, width=230) for name, label in labels.items()}
    row = choose_row(
        best,
        "search",
        shown | {"probability": results.chance("Its chance") | {"width": 150}},
        best["wanted"].tolist(),
        asked.writer,
        lambda writer: asking.change(Wanted, writer=writer, candidate=""),
        more={"reason": "Why"},
    )
    with opened():
        verbatim(f"Candidates for {row['writer']}", "font-weight:600")
        verbatim(row["reason"])
    return str(row["wanted"])
