"""The indexes behind the Authors page, built once for a corpus."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from authorship.workspace import computations
from pages.shared import current, jobs, memory
from pages.shared.navigation import go_to

if TYPE_CHECKING:
    from authorship.features.pos_patterns import PosSettings
    from authorship.profiles.index import Profiles
    from authorship.profiles.phrases import PhraseFinder
    from authorship.profiles.portraits import Portraits
    from authorship.profiles.pos_index import PosProfiles


def portraits(corpus: str) -> "Portraits":
    """All that the page opens with. With under two authors, it ends here with the way to get more."""
    if len(current.overview(corpus).by_author) < 2:
        st.info("A habit stands out only against other writers, so this page needs at least two authors.")
        if st.button("Add messages", type="primary"):
            go_to("corpus")
        st.stop()
    return memory.cached(computations.PORTRAITS, corpus)


def profiles(corpus: str) -> "Profiles":
    from authorship.profiles.index import Profiles

    messages = current.cleaned(corpus).messages
    build = partial(Profiles, messages["text"], messages["author"], times=messages["time"])
    return jobs.result("Indexing the corpus", corpus, build)


@st.cache_resource(max_entries=2, show_spinner=False)
def phrases(corpus: str) -> "PhraseFinder":
    from authorship.profiles.known import KnownTexts
    from authorship.profiles.phrases import PhraseFinder

    messages = current.cleaned(corpus).messages
    return PhraseFinder(KnownTexts(messages["text"], messages["author"]))


def pos_profiles(corpus: str, settings: "PosSettings") -> "PosProfiles":
    from authorship.profiles.pos_index import PosProfiles

    messages = current.cleaned(corpus).messages
    build = partial(PosProfiles, messages["text"], messages["author"], settings)
    return jobs.result("Indexing the sentences", (corpus, settings), build)


@st.cache_resource(max_entries=8, show_spinner=False)
def sizes(corpus: str, _portraits: "Portraits") -> dict[str, int]:
    """Each author's number of usable messages, in alphabetical order."""
    counts = zip(_portraits.authors, _portraits.writers.sizes.tolist(), strict=True)
    return dict(sorted(counts, key=lambda pair: pair[0].casefold()))
