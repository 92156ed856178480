"""The groups of accounts that seem to be one person's, and the likeliest pairs."""

from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from authorship.workspace import computations
from authorship.workspace.questions import Side
from pages.sections.compare import result, sets, work
from pages.shared import caching, results
from pages.shared.notices import notice
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.verification.background import Background

_BY_CHANCE = st.column_config.NumberColumn(
    "By chance",
    format="%.2f",
    step=0.01,
    width=85,
    help="About how many would be this alike if every account were a different person.",
)


def show(corpus: str) -> None:
    from authorship.verification.pairs import RARE, SAME_TEXT, STYLE

    if work.background(corpus).same_text.empty and not work.calibrated(corpus):
        return
    work.offer_sequel(corpus)
    found = caching.cached_on_disk(computations.PAIRS, corpus)
    verbatim(found.summary, "font-size:1.1rem")
    if not found.groups.empty:
        _groups(corpus, found.groups)
        st.markdown("**Pair by pair**")
    st.caption(
        f"Among many pairs, some are alike by chance. A pair stands out if “By chance” is {RARE:g} or less. "
        "Accounts outside its group are the background, and those that post through one app match too. "
        "Click a row for the details."
    )
    columns = {
        "first": st.column_config.TextColumn("Account", width=170),
        "second": st.column_config.TextColumn("Other account", width=170),
        "finding": st.column_config.TextColumn("Finding", width=130),
        "by_chance": _BY_CHANCE,
    }
    table = found.table.assign(
        finding=found.table["link"].replace({STYLE: "Stands out", SAME_TEXT: "Same text"})
    )
    if not found.groups.empty:
        columns["group"] = st.column_config.NumberColumn("Group", width=55)
    more = work.RATIO | {"reason": "Remark"} | work.SHARED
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


def _groups(corpus: str, groups: pd.DataFrame) -> None:
    from authorship.verification.pairs import SAME_TEXT, group_in_words

    group = groups.iloc[0]
    if len(groups) > 1:
        table = groups.assign(size=groups["members"].map(len), accounts=groups["members"].map(", ".join))
        columns = {
            "group": st.column_config.NumberColumn("Group", width=55),
            "size": st.column_config.NumberColumn("Size", width=50),
            "accounts": st.column_config.TextColumn("Accounts (click a group)", width=330),
            "link": st.column_config.TextColumn("Linked by", width=90),
            "strength": st.column_config.TextColumn("Strength", width=250),
            "by_chance": _BY_CHANCE,
        }
        group = pick_row(table, "groups", columns, version=corpus, by=["accounts"])
    members = group["members"]
    with st.container(border=True):
        verbatim(f"Group {group['group']}: {', '.join(members)}", "font-weight:600;font-size:1.15rem")
        verbatim(group_in_words(group))
        if group["link"] != SAME_TEXT:
            st.markdown(
                "**Habits shared**", help="Shares of messages. They illustrate the link, and are no proof."
            )
            shares = {"group": "This group", "others": "Other accounts"}
            result.habits(
                _habits(work.background(corpus), tuple(members)),
                shares,
                "group-habits",
                "None that is unusual in the corpus.",
            )


@caching.cached("Looking for shared habits")
def _habits(background: "Background", members: tuple[str, ...]) -> pd.DataFrame:
    from authorship.verification.pairs import group_habits

    return group_habits(background, list(members))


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
