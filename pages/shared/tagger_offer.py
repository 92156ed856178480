"""What a page shows in place of anything that needs a missing tagger."""

import streamlit as st

from authorship.errors import AuthorshipError, limits_explained
from authorship.text import tagger_store
from pages.shared.notices import notice, say
from pages.shared.text import literal


@st.fragment
def show(name: str) -> None:
    size = " (about 12 MB)" if name == tagger_store.ENGLISH else ""
    notice(
        f"This needs the tagger {name}, a program that labels each word’s part of speech. It is downloaded "
        f"once{size} from its makers’ page on GitHub. None of your messages is sent."
    )
    if name != tagger_store.ENGLISH:
        st.caption("Some taggers are for non-commercial use only, and some need further packages.")
    if st.button("Download the tagger", type="primary", key=f"fetch-{name}"):
        try:
            with limits_explained(), st.spinner("Downloading the tagger…"):
                folder = tagger_store.fetch(name)
        except AuthorshipError as error:
            notice(str(error), "error")
        else:
            say(f"The tagger is ready. {literal(tagger_store.terms_of(folder))}")
            st.rerun()
