"""The result of comparing two sets of messages."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from pages.shared import results
from pages.shared.notices import notice
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.verification.comparison import Comparison

_SIDES = {"known": "Known", "questioned": "Questioned", "background": "Other authors"}
_ERRORS = {
    "ratio": "Ratio",
    "linked": "Wrongly linked",
    "different": "Pairs by two",
    "parted": "Wrongly parted",
    "same": "Pairs by one",
}


def show(comparison: "Comparison", report: Callable[[], str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(comparison.strength or "No result", anchor=False)
        results.file("Download the report", report, "comparison-report.html", icon=":material/description:")
    verbatim(comparison.meaning, "font-size:1.1rem")
    if comparison.notes:
        notice(" ".join(comparison.notes))
    if not comparison.reason:
        _style(comparison)
    _circumstances(comparison)


def _style(comparison: "Comparison") -> None:
    verbatim(comparison.basis)
    st.caption(
        "This likelihood ratio weighs the writing alone, and is not the chance that they are one person."
    )
    if comparison.pairs.empty:
        st.markdown("**How far it can be trusted**")
        verbatim(comparison.tested)
        st.markdown("**Habits not shared**", help="Shares of messages. They do not add up to the ratio.")
        sides = {name: _SIDES[name] for name in ("known", "questioned")}
        habits(comparison.habits, sides, "habits-not-shared", "None that chance would not explain.")
        return
    shared = comparison.habits["found_in"] == "both"
    st.markdown(
        "**Habits shared**", help="Shares of messages. They illustrate the ratio, and do not add up to it."
    )
    habits(comparison.habits[shared], _SIDES, "habits-shared", "None that is unusual in the corpus.")
    st.markdown("**Habits not shared**")
    habits(comparison.habits[~shared], _SIDES, "habits-not-shared", "None that chance would not explain.")
    _among_pairs(comparison)


def _among_pairs(comparison: "Comparison") -> None:
    from authorship.charts.pair_scores import pair_scores

    st.markdown("**Among the background's pairs**")
    st.markdown(
        f"Less alike than this pair: {_share(comparison.different_below)} of the pairs by two authors, "
        f"and {_share(comparison.same_below)} of the pairs by one author."
    )
    results.chart(pair_scores(comparison.pairs, comparison.log10_ratio), "pair-scores")
    with st.expander("These pairs, and how often they mislead"):
        st.caption(comparison.tested)
        results.table(comparison.errors, "error-rates", column_config=_ERRORS)


def _circumstances(comparison: "Comparison") -> None:
    from authorship.charts.hours_of_day import hours_of_day
    from authorship.verification.circumstances import described

    if comparison.circumstances["among"].isna().all():
        return
    st.markdown("**Circumstances**")
    st.caption("None of this is in the ratio. Friends and neighbours share hours, contacts and sites too.")
    left, right = st.columns(2, gap="large")
    table = described(comparison.circumstances)
    with left:
        for title, finding, shared in table.itertuples(index=False):
            verbatim(f"{title}: {finding} In common: {shared}." if shared else f"{title}: {finding}")
        results.download(table, "circumstances")
    if comparison.hours["known"].any() and comparison.hours["questioned"].any():
        with right:
            results.chart(hours_of_day(comparison.hours), "hours-of-the-day")


def habits(found: pd.DataFrame, labels: dict[str, str], name: str, if_none: str) -> None:
    """`labels` are for the columns of shares."""
    if found.empty:
        st.caption(if_none)
        return
    shares = {
        key: st.column_config.NumberColumn(label, format="percent", step=0.001)
        for key, label in labels.items()
    }
    height = 213 if len(found) > 5 else "content"
    results.table(
        found[["habit", *labels]],
        name,
        column_config={"habit": st.column_config.TextColumn("Habit", width=420), **shares},
        height=height,
    )


def _share(share: float) -> str:
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"
