"""Which accounts changed hands, and when?"""

from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from authorship.workspace import entries
from pages.sections.compare import result, work
from pages.shared import jobs, results
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.verification.changes import Changes

_PARTS = {"before": "Before", "after": "After", "others": "Other accounts"}
_MESSAGES_A_SIDE = 5


def show(corpus: str) -> None:

    work.offer_sequel(corpus)
    found = jobs.cached(entries.CHANGES, corpus)
    table = found.table.sort_values("score", ascending=False, kind="stable")
    examined = table["reason"] == ""
    if not examined.any():
        work.refuse(found.summary)
        return
    verbatim(found.summary, "font-size:1.1rem")
    st.caption(
        "The score is 0 if an account's earlier and later messages are alike, and about 1 if they differ as "
        "two people's do. A new app, job or language can change a style too."
    )
    left, right = st.columns([2, 3], gap="medium")
    with left:
        score = st.column_config.ProgressColumn(
            "Score", format="%.2f", step=0.01, min_value=0, max_value=1, width=110
        )
        columns = {
            "changed": st.column_config.CheckboxColumn("Flagged", width=65),
            "author": "Account (click one)",
            "score": score,
        }
        more = {"before": "Messages before the likeliest change", "time": "Time of the next"}
        row = pick_row(table[examined], "handovers", columns, version=corpus, more=more)
    with right, opened():
        _account(found, row)
    if not examined.all():
        with st.expander(f"Accounts that were not examined: {(~examined).sum():,}"):
            labels = {"author": "Account", "reason": "Why"}
            results.table(table.loc[~examined, list(labels)], "not-examined", column_config=labels)


def _account(found: "Changes", row: "pd.Series[Any]") -> None:
    from authorship.charts.style_timeline import style_timeline

    verbatim(row["author"], "font-weight:600;font-size:1.15rem")
    when = f"after message {row['before']:,}" + (
        "" if pd.isna(row["time"]) else f", by {row['time']:%d %B %Y}"
    )
    if row["changed"]:
        st.markdown(f"The writer seems to change **{when}**. That may be a few messages out.")
    else:
        st.markdown(f"No handover is flagged. The style shifts most {when}.")
    timeline = found.timeline(row["author"])
    results.chart(style_timeline(timeline, row["changed"]), "style-timeline")
    results.download(timeline, "style-timeline")
    st.markdown(
        "**Habits before and after**", help="Shares of messages. The point was chosen to part them most."
    )
    habits = found.habits(row["author"])
    for part in ("before", "after"):
        own = habits[habits["found_in"] == part]
        result.habits(own, _PARTS, f"habits-{part}", f"No habit is clearly commoner {part} that point.")
    st.markdown("**The messages around that point**")
    parts = (
        timeline[~timeline["later"]].tail(_MESSAGES_A_SIDE),
        timeline[timeline["later"]].head(_MESSAGES_A_SIDE),
    )
    around = pd.concat(parts).replace({"later": {False: "Before", True: "After"}})
    labels = {"later": st.column_config.TextColumn("Part", width=60), "text": "Message"}
    results.table(around[list(labels)], "around-the-change", column_config=labels)
