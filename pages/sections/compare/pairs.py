"""The likeliest same-person pairs in the corpus, and the groups that they form."""

from typing import Any

import pandas as pd
import streamlit as st

from authorship.workspace import computations
from authorship.workspace.questions import Side
from pages.sections.compare import sets, work
from pages.shared import memory, results
from pages.shared.notices import notice
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim


def show(corpus: str) -> None:
    from authorship.verification.pairs import RARE, SAME_TEXT, STYLE

    if work.background(corpus).same_text.empty and not work.calibrated(corpus):
        return
    work.offer_sequel(corpus)
    found = memory.cached(computations.PAIRS, corpus)
    verbatim(found.summary, "font-size:1.1rem")
    _groups(found.groups)
    st.caption(
        f"Among many pairs, some are alike by chance. A pair stands out if “By chance” is {RARE:g} or less. "
        "The other accounts are the background, and those that post through one app match too. "
        "Click a row for the details."
    )
    columns = {
        "first": st.column_config.TextColumn("Account", width=170),
        "second": st.column_config.TextColumn("Other account", width=170),
        "finding": st.column_config.TextColumn("Finding", width=130),
        "by_chance": st.column_config.NumberColumn(
            "By chance",
            format="%.2f",
            step=0.01,
            width=85,
            help="About how many pairs would be this alike if every account were a different person.",
        ),
    }
    table = found.table.assign(
        finding=found.table["link"].replace({STYLE: "Stands out", SAME_TEXT: "Same text"})
    )
    more = work.RATIO | {"group": "Group", "reason": "Remark"} | work.SHARED
    row = pick_row(
        table,
        "likely-pairs",
        columns | work.circumstances(table),
        version=corpus,
        by=("first", "second"),
        more=more,
    )
    with opened():
        _pair(corpus, row, found.compared)
    work.left_out(found.left_out, "Accounts whose style was not compared")


def _groups(groups: pd.DataFrame) -> None:
    if groups.empty:
        return
    st.markdown(
        "**Linked accounts**", help="Each is linked to at least one other of its group, not always to all."
    )
    joined = groups.groupby("group").agg(accounts=("account", ", ".join), link=("link", _kinds)).reset_index()
    labels = {
        "group": st.column_config.NumberColumn("Group", width=50),
        "accounts": "Accounts",
        "link": "Linked by",
    }
    results.table(joined, "groups", column_config=labels, height=213 if len(joined) > 5 else "content")


def _kinds(links: "pd.Series[str]") -> str:
    return str(links.iloc[0]) if links.nunique() == 1 else "style and same text"


def _pair(corpus: str, row: "pd.Series[Any]", compared: int) -> None:
    from authorship.verification.pairs import SAME_TEXT, STYLE, caution
    from authorship.verification.strength import meaning

    verbatim(f"{row['first']} and {row['second']}", "font-weight:600;font-size:1.15rem")
    verbatim(row["reason"])
    if row["link"] != STYLE and row["log10_ratio"] > 0:
        notice(caution(row, compared), "warning")
    elif pd.notna(row["log10_ratio"]):
        verbatim(f"{row['strength']}. {meaning(row['log10_ratio'])}")
    if common := work.in_common(row):
        verbatim(common)
    if row["link"] == SAME_TEXT:
        texts = work.background(corpus).copies_between(row["first"], row["second"])
        results.table(pd.DataFrame({"Text that both post": texts}), "same-text", height=213)
    verbatim(row["note"])
    listed = (float(row["log10_ratio"]), caution(row, compared)) if pd.notna(row["log10_ratio"]) else None
    sets.offer(corpus, Side(account=row["first"]), Side(account=row["second"]), listed)
