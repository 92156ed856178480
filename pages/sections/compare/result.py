"""The result of comparing two sets of messages."""

from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from pages.shared import results
from pages.shared.notices import notice
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.attribution.verification.comparison import Comparison


def show(comparison: "Comparison") -> None:
    from authorship.charts.pair_scores import pair_scores

    st.subheader(comparison.strength or "No result", anchor=False)
    verbatim(comparison.meaning, "font-size:1.1rem")
    if comparison.notes:
        notice(" ".join(comparison.notes))
    if comparison.reason:
        return
    st.caption(
        "This likelihood ratio weighs the writing alone, and is not the chance that the "
        "writers are one person. It holds if the corpus's authors are the same kind of writer as these two."
    )
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**Among the corpus's pairs of this size**")
        st.markdown(
            f"Less alike than this pair: {_share(comparison.different_below)} of the pairs by two authors, "
            f"and {_share(comparison.same_below)} of the pairs by one author."
        )
        results.chart(pair_scores(comparison.pairs, comparison.score), "pair-scores")
    with right:
        shared = comparison.habits["found_in"] == "both"
        st.markdown(
            "**Habits shared**",
            help="Shares of messages. They illustrate the ratio, and do not add up to it.",
        )
        _habits(comparison.habits[shared], "habits-shared", "None that is unusual in the corpus.")
        st.markdown("**Habits not shared**")
        _habits(comparison.habits[~shared], "habits-not-shared", "None that chance would not explain.")


def _habits(habits: pd.DataFrame, name: str, if_none: str) -> None:
    if habits.empty:
        st.caption(if_none)
        return
    labels = {"known": "Known", "questioned": "Questioned", "background": "Other authors"}
    shares = {
        key: st.column_config.NumberColumn(label, format="percent", step=0.001)
        for key, label in labels.items()
    }
    height = 213 if len(habits) > 5 else "content"
    results.table(
        habits.drop(columns="found_in"), name, column_config={"habit": "Habit", **shares}, height=height
    )


def _share(share: float) -> str:
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"
