"""Which accounts changed hands, and when?"""

from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from authorship.charts.style import shortened
from authorship.workspace import computations
from pages.sections.compare import result, work
from pages.shared import caching, results
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.verification.changes import Changes

_PARTS = {"rest": "The rest", "stretch": "Shaded part", "others": "Other accounts"}
_MESSAGES_A_SIDE = 5
_SHOWN_LENGTH = 600
_SHADED = "background:rgba(230,159,0,.18)"


def show(corpus: str) -> None:
    work.offer_sequel(corpus)
    found = caching.cached_on_disk(computations.CHANGES, corpus)
    table = found.table.sort_values("score", ascending=False, kind="stable")
    examined = table["reason"] == ""
    if not examined.any():
        work.refuse(found.summary)
        return
    verbatim(found.summary, "font-size:1.1rem")
    st.caption(
        "The score is 0 if a stretch of an account's messages is like the rest, and about 1 if they differ "
        "as two people's do. A new app, job or language can change a style too."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        score = st.column_config.ProgressColumn(
            "Score", format="%.2f", step=0.01, min_value=0, max_value=1, width=110
        )
        columns = {
            "changed": st.column_config.CheckboxColumn("Flagged", width=65),
            "score": score,
            "author": st.column_config.TextColumn("Account (click one)", width=220),
        }
        more = {
            "before": "Messages before",
            "time": "Time",
            "until": "Until",
            "finding": "Finding",
        }
        row = pick_row(table[examined], "handovers", columns, version=corpus, by=["author"], more=more)
    with right, opened():
        timeline = _account(found, row)
    _habits(found, row["author"])
    _messages(timeline, ends=pd.notna(row["until"]))
    if not examined.all():
        with st.expander(f"Accounts that were not examined: {(~examined).sum():,}"):
            labels = {"author": "Account", "reason": "Why"}
            results.table(table.loc[~examined, list(labels)], "not-examined", column_config=labels)


def _account(found: "Changes", row: "pd.Series[Any]") -> pd.DataFrame:
    """Gives its timeline."""
    from authorship.charts.style_timeline import style_timeline

    verbatim(row["author"], "font-weight:600;font-size:1.15rem")
    when = f"after message {row['before']:,}" + (
        "" if pd.isna(row["time"]) else f", by {row['time']:%d %B %Y}"
    )
    ends = pd.notna(row["until"])
    if not row["changed"]:
        st.markdown(f"{row['finding']} The style shifts most {when}.")
    elif ends:
        st.markdown(
            f"Someone else seems to take over **{when}**, and the first writer to return **after message "
            f"{row['until']:,}**. Both may be a few messages out."
        )
    else:
        st.markdown(f"The writer seems to change **{when}**. That may be a few messages out.")
    timeline = found.timeline(row["author"])
    results.chart(style_timeline(timeline, row["changed"]), "style-timeline")
    results.download(timeline, "style-timeline")
    return timeline


def _habits(found: "Changes", author: str) -> None:
    st.markdown(
        "**Habits that differ**", help="Shares of messages. The stretch was chosen to part them most."
    )
    habits = found.habits(author)
    for part, where in {"rest": "outside", "stretch": "in"}.items():
        own = habits[habits["found_in"] == part]
        if_none = f"No habit is clearly commoner {where} the shaded part."
        result.habits(own, _PARTS, f"habits-{part}", if_none)


def _messages(timeline: pd.DataFrame, *, ends: bool) -> None:
    """As text, since a table would cut them off."""
    st.markdown("**The messages around the two changes**" if ends else "**The messages around that point**")
    window = timeline["in_stretch"].rolling(2 * _MESSAGES_A_SIDE + 1, center=True, min_periods=1)
    near = window.max() > window.min()
    around = timeline[near].assign(part=timeline["in_stretch"].map({False: "The rest", True: "Shaded"}))
    with st.container(gap="xsmall"):
        for message, text, shaded in zip(
            around["message"], around["text"], around["in_stretch"], strict=True
        ):
            line = f"{message:,}{' (shaded part)' if shaded else ''}: {shortened(text, _SHOWN_LENGTH)}"
            verbatim(line, f"padding:.2rem .6rem;border-radius:6px;{_SHADED if shaded else ''}")
    labels = {"message": "No.", "part": "Part", "text": "Message"}
    results.download(results.labelled(around[list(labels)], labels), "around-the-change")
