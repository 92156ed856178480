"""The flexible patterns that an author favours."""

import pandas as pd
import streamlit as st

from pages.sections.authors import concordance
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import HALVES, KEY, share_columns
from pages.shared.fragments import fragment
from pages.shared.notices import handled
from pages.shared.picking import opened, pick_row


def show(subject: Subject) -> None:
    st.markdown(
        "A flexible pattern is a frame of common words with slots for others, as in “the … of the”, so it "
        "tends to outlast a change of topic. This author favours these most, compared with the others."
    )
    table = subject.profiles.patterns(subject.author)
    if table.empty:
        st.info("No pattern recurs in this author’s messages more than in the others’. More would help.")
    else:
        _pattern_list(subject, table)


@fragment
def _pattern_list(subject: Subject, table: pd.DataFrame) -> None:
    label = st.column_config.TextColumn("Pattern (click one)", help=KEY, width=175)
    left, right = st.columns(HALVES, gap="medium")
    with left:
        columns = {"pattern": label, **share_columns(table, "messages")}
        row = pick_row(
            table,
            "patterns",
            columns,
            version=(subject.corpus, subject.author),
            more={"fillers": "They fill it with"},
        )
        st.caption(KEY)
    with right, opened(), handled():
        fillers = ", ".join(row["fillers"])
        concordance.heading(row["pattern"], fillers and f"They fill it with: {fillers}")
        concordance.contrast(subject.author, row["share"], row["others_share"])
        others = concordance.by_others("pattern")
        concordance.listing(
            lambda limit: subject.profiles.concordance(
                "patterns", row["column"], subject.author, others=others, limit=limit
            ),
            "pattern",
            named=others,
        )
