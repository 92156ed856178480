"""Which of the corpus's accounts is a wanted writer's?"""

from dataclasses import replace
from typing import TYPE_CHECKING

import streamlit as st

from authorship.methods.registry import DEFAULT_METHOD, method_class
from authorship.workspace import entries
from authorship.workspace.questions import ACCOUNT, Side, Wanted
from pages.sections.compare import sets, work
from pages.sections.compare.choice import choose, choose_method, messages_of
from pages.shared import asking, case_bar, jobs, results
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.verification.search import Search

TITLE = Wanted.section

_CANDIDATES = 10


def show(corpus: str) -> None:
    if not work.calibrated(corpus):
        return
    work.offer_sequel(corpus)
    asked, (left, right) = asking.recall(Wanted), st.columns(2, gap="large")
    with left:
        choice = choose(corpus, asked, "wanted")
    if choice or case_bar.opened(Wanted):
        with right:
            case_bar.show(replace(asked, wanted=choice or asked.wanted), corpus)
    if choice is None:
        st.caption(
            "Give a wanted writer's messages, or a file of several writers, to search the corpus for them."
        )
        return
    _results(corpus, choice, _search(corpus, choice, choose_method(asked)), asked.without_topic)


def _search(corpus: str, choice: Side, method: str) -> "Search":
    from authorship.verification.accounts import Accounts
    from authorship.verification.search import WANTED, Search

    learnt, messages = work.background(corpus), messages_of(corpus, choice, whole_file=True)
    # One of the corpus's own accounts is searched for among the others, which are learnt without it.
    indexed = choice.way != ACCOUNT and method == DEFAULT_METHOD
    accounts = jobs.cached(entries.ACCOUNT_INDEX, corpus) if indexed else learnt
    return jobs.result(
        "Searching",
        (corpus, choice, method),
        lambda progress: Search.of(
            accounts,
            Accounts.of(messages, WANTED),
            top=_CANDIDATES,
            method=method_class(method)(),
            progress=progress,
        ),
    )


def _results(corpus: str, choice: Side, found: "Search", without_topic: bool) -> None:
    from authorship.verification.search import NAMED, WANTED

    table, version = found.table.assign(named=found.table["answer"] != ""), (corpus, choice, without_topic)
    verbatim(found.summary, "font-size:1.1rem")
    st.caption(
        f"The chances allow for the number of accounts, and take it as likely as not that the writer has "
        f"one of them. An account is named from {NAMED:.0%}. A name is a lead, not proof."
    )
    writer = table["wanted"].iloc[0]
    if table["wanted"].nunique() > 1:
        best = table.drop_duplicates("wanted").sort_values("probability", ascending=False)
        best["answer"] = (
            best["answer"].mask(~best["named"], "None of them").mask(best["probability"].isna(), "No result")
        )
        columns = {"wanted": "Wanted writer (click one)", "answer": "Answer", "candidate": "Nearest account"}
        row = pick_row(
            best,
            "search",
            columns | {"probability": results.percent("Its chance")},
            version=version,
            more={"reason": "Why"},
        )
        writer = row["wanted"]
        with opened():
            verbatim(f"Candidates for {writer}", "font-weight:600")
            verbatim(row["reason"])
    own = table[(table["wanted"] == writer) & (table["candidate"] != "")]
    if not own.empty:
        if own["none"].notna().all():
            st.markdown(f"The chance that it is none of them: **{own['none'].iloc[0]:.0%}**.")
        shown = {
            "rank": st.column_config.NumberColumn("Rank", width=50),
            "candidate": "Account (click one)",
            "probability": results.percent("Chance, from style"),
            "named": st.column_config.CheckboxColumn("Named", width=60),
        }
        row = pick_row(
            own, "candidates", shown | work.circumstances(own), version=(version, writer), more=work.SHARED
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            sets.offer(
                replace(choice, file_account="" if writer == WANTED else writer),
                Side(account=row["candidate"]),
                without_topic,
            )
            verbatim(f"{writer} and {row['candidate']}. {work.in_common(row)}")
    work.left_out(found.left_out, "Accounts that were not searched")
