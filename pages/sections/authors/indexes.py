"""The indexes behind the Authors page, built once for a corpus."""

from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from authorship.progress import Progress
from pages.shared import current, jobs
from pages.shared.navigation import go_to

if TYPE_CHECKING:
    from authorship.features.pos_patterns import PosSettings
    from authorship.profiles.index import Profiles
    from authorship.profiles.pos_index import PosProfiles


def profiles(corpus: str) -> "Profiles":
    """With under two authors, the page ends here with the way to get more."""
    if len(sizes(corpus)) < 2:
        st.info("A habit stands out only against other writers, so this page needs at least two authors.")
        if st.button("Add messages", type="primary"):
            go_to("corpus")
        st.stop()
    messages = current.cleaned(corpus).messages

    def build(progress: Progress) -> "Profiles":
        from authorship.profiles.index import Profiles

        return Profiles(messages["text"], messages["author"], progress)

    return jobs.result("Indexing the corpus", corpus, build)


def pos_profiles(corpus: str, settings: "PosSettings") -> "PosProfiles":
    from authorship.profiles.pos_index import PosProfiles

    messages = current.cleaned(corpus).messages
    build = partial(PosProfiles, messages["text"], messages["author"], settings)
    return jobs.result("Indexing the sentences", (corpus, settings), build)


@st.cache_resource(max_entries=8, show_spinner=False)
def sizes(corpus: str) -> dict[Any, int]:
    """Each author's number of usable messages, in alphabetical order."""
    counts = current.cleaned(corpus).messages["author"].value_counts().to_dict()
    return {name: counts[name] for name in sorted(counts, key=lambda name: str(name).casefold())}
