"""The slow steps of the Compare page, each done once for a corpus, and what its sections share."""

from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from authorship.workspace import computations, versions
from authorship.workspace.sample import SEQUEL_ACCOUNTS, sequel
from pages.shared import address, caching, current, results
from pages.shared.navigation import go_to
from pages.shared.notices import notice

if TYPE_CHECKING:
    from authorship.verification.background import Background

_PLACE = "1 means that no other account is as near in this. It is no part of the weighing of style."

CIRCUMSTANCES = {
    "hours_rank": st.column_config.NumberColumn("Hours: place", help=_PLACE, width=95),
    "addressees_rank": st.column_config.NumberColumn("Contacts: place", help=_PLACE, width=110),
    "sites_rank": st.column_config.NumberColumn("Sites: place", help=_PLACE, width=90),
}
RATIO = {"log10_ratio": "Likelihood ratio (log10)", "evidence": "It rests on"}
SHARED = {"shared_addressees": "People whom both address", "shared_sites": "Sites that both link"}


def background(corpus: str) -> "Background":
    return caching.cached_on_disk(computations.BACKGROUND, corpus)


def calibrated(corpus: str) -> bool:
    """Whether the corpus can serve as a background. If not, this says so and offers the way on."""
    if refusal := background(corpus).refusal:
        refuse(refusal)
    return not refusal


def refuse(reason: str) -> None:
    notice(reason)
    if st.button("Add more authors", type="primary"):
        go_to("corpus")


def is_sample(corpus: str) -> bool:
    return bool(current.workspace().corpora.needed(corpus, "corpus").details.get("sample"))


def offer_sequel(corpus: str) -> None:
    """In the sample as it comes, there is nothing to find."""
    if not is_sample(corpus) or not SEQUEL_ACCOUNTS.isdisjoint(current.authors(corpus)):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Each of the sample's writers has one account, and keeps it.", width="content")
        if st.button("Add a second account and a handover", key=f"sequel-{corpus}"):
            workspace, change = current.workspace(), "Added a second account and a handover"
            saved = workspace.corpora.needed(corpus, "corpus")
            address.change(corpus=versions.add_files(workspace, saved, sequel(), change))
            st.rerun()


def circumstances(table: pd.DataFrame) -> dict[str, object]:
    """The columns for those of a table's circumstances that are known."""
    return {name: column for name, column in CIRCUMSTANCES.items() if table[name].notna().any()}


def in_common(row: "pd.Series[str]") -> str:
    return " ".join(f"{label}: {row[name]}." for name, label in SHARED.items() if row[name])


def left_out(accounts: pd.DataFrame, title: str) -> None:
    if not accounts.empty:
        with st.expander(f"{title}: {len(accounts):,}"):
            results.table(accounts, "left-out", column_config={"account": "Account", "reason": "It has"})
