"""The likeliest same-person pairs in the corpus."""

from typing import TYPE_CHECKING

import streamlit as st

from pages.sections.compare import result, work
from pages.shared import results
from pages.shared.notices import notice
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim

if TYPE_CHECKING:
    from authorship.attribution.verification.background import Background
    from authorship.attribution.verification.comparison import Comparison


def show(corpus: str) -> None:
    from authorship.attribution.verification.likely_pairs import RARE

    if not work.calibrated(corpus):
        return
    found = work.pairs(corpus)
    verbatim(found.summary, "font-size:1.1rem")
    st.caption(
        "Among many pairs, some are alike by chance. A pair is worth a look only if “By chance” is far below "
        "its rank. Accounts that post through one app match too. Click a row for the details."
    )
    columns = {
        "rank": st.column_config.NumberColumn("Rank", width=50),
        "by_chance": st.column_config.NumberColumn(
            "By chance",
            format="%.2f",
            width=85,
            help="About how many pairs would be this alike if every account were a different person.",
        ),
        "first": st.column_config.TextColumn("Account", width=190),
        "second": st.column_config.TextColumn("Other account", width=190),
        "strength": st.column_config.TextColumn("The writing alone gives", width=280),
    }
    table = found.table.assign(rank=found.table.index + 1)
    row = pick_row(
        table, "likely-pairs", columns, version=corpus, more={"log10_ratio": "Likelihood ratio (log10)"}
    )
    if not found.left_out.empty:
        with st.expander(f"Accounts that could not be compared: {len(found.left_out):,}"):
            results.table(
                found.left_out, "not-compared", column_config={"account": "Account", "reason": "Why"}
            )
    st.divider()
    with opened():
        verbatim(f"Known: {row['first']} · Questioned: {row['second']}", "font-weight:600")
    if row["by_chance"] >= RARE and row["log10_ratio"] > 0:
        notice(
            f"This pair was picked from {found.compared:,}. Chance alone would give about "
            f"{row['by_chance']:,.1f} as alike, so the figure below is no finding by itself.",
            "warning",
        )
    result.show(_comparison(corpus, row["first"], row["second"], work.background(corpus)))


@st.cache_resource(max_entries=20, show_spinner="Comparing…")
def _comparison(corpus: str, first: str, second: str, _background: "Background") -> "Comparison":
    from authorship.attribution.verification.comparison import compare

    return compare(_background, *map(_background.accounts.messages_of, (first, second)))
