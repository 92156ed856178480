"""How common signatures are in the whole corpus."""

from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from pages.sections.authors.concordance import Subject
from pages.shared import caching, results

if TYPE_CHECKING:
    from authorship.profiles.index import Profiles


def show(subject: Subject) -> None:
    from authorship.charts.signature_curves import signature_curves

    st.markdown(
        "Is it usual to have signatures? Each line counts the authors who reach the number below it. "
        "Overlapping signatures count separately here, as in Schwartz et al. 2013, figures 1 and 2."
    )
    titles = {"signatures": "Signatures an author", "texts": "Messages that hold a signature"}
    tables = _curves(subject.profiles)
    for place, (measure, title), table in zip(
        st.columns(2, gap="large"), titles.items(), tables, strict=True
    ):
        with place:
            st.subheader(title)
            results.chart(signature_curves(table, measure), f"authors-by-{measure}")
            results.download(table, f"authors-by-{measure}")


@caching.cached("Counting every author’s signatures", keep=1)
def _curves(profiles: "Profiles") -> tuple[pd.DataFrame, pd.DataFrame]:
    return profiles.authors_by_signatures(), profiles.authors_by_marked_texts()
