"""What a page shows in place of anything that needs a missing tagger."""

import streamlit as st

from authorship.errors import AuthorshipError, limits_explained
from authorship.text import tagger_store
from pages.shared.notices import notice, say


@st.fragment
def show(name: str) -> None:
    size = " (about 12 MB)" if name == tagger_store.ENGLISH else ""
    notice(
        f"This needs the tagger {name}, a program that labels each word’s part of speech. It is downloaded "
        f"once{size} from its makers’ page on GitHub. None of your messages is sent."
    )
    if st.button("Download the tagger", type="primary", key=f"fetch-{name}"):
        try:
            with limits_explained(), st.spinner("Downloading the tagger…"):
                tagger_store.fetch(name)
        except AuthorshipError as error:
            notice(str(error), "error")
        else:
            say("The tagger is ready.")
            st.rerun()
