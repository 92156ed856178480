"""The flexible patterns that an author favours."""

import pandas as pd
import streamlit as st

from authorship.profiles.sentences import KEY
from pages.sections.authors import concordance
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import halves, share_columns
from pages.shared.fragments import fragment
from pages.shared.mistakes import handled
from pages.shared.picking import opened, pick_row


def show(subject: Subject) -> None:
    st.markdown(
        "A frame, or flexible pattern, is common words with slots for others, as in “the … of the”, so it "
        "tends to outlast a change of topic. This author favours these most, compared with the others. "
        "Far down the list, that may be chance; the Portrait has only those that pass a test."
    )
    table = subject.profiles.patterns(subject.author)
    if table.empty:
        st.info("No frame recurs in this author’s messages more than in the others’. More would help.")
    else:
        _pattern_list(subject, table)


@fragment
def _pattern_list(subject: Subject, table: pd.DataFrame) -> None:
    profiles = subject.profiles
    label = st.column_config.TextColumn("Frame (click one)", help=KEY, width=175)
    left, right = halves()
    with left:
        columns = {"pattern": label, **share_columns(table, "messages", "texts")}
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
        concordance.contrast(
            subject.author, (row["share"], row["others_share"]), (row["texts"], row["others_texts"])
        )
        others = concordance.by_others("pattern")
        concordance.listing(
            lambda limit: profiles.concordance(
                "patterns", row["column"], subject.author, others=others, limit=limit
            ),
            "pattern",
            named=others,
        )
