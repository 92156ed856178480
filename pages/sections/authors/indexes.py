"""The indexes behind the Authors page, built once for a corpus."""

from typing import TYPE_CHECKING

import streamlit as st

from authorship.progress import Progress
from authorship.workspace import computations
from pages.shared import caching, current
from pages.shared.navigation import go_to

if TYPE_CHECKING:
    from authorship.features.pos_patterns import PosSettings
    from authorship.profiles.index import Profiles
    from authorship.profiles.portraits import Portraits
    from authorship.profiles.pos_index import PosProfiles


def portraits(corpus: str) -> "Portraits":
    """With under two authors, it ends here with the way to get more."""
    if len(current.overview(corpus).by_author) < 2:
        st.info("A habit stands out only against other writers, so this page needs at least two authors.")
        if st.button("Add messages", type="primary"):
            go_to("corpus")
        st.stop()
    return caching.cached_on_disk(computations.PORTRAITS, corpus)


def profiles(corpus: str) -> "Profiles":
    return caching.cached_on_disk(computations.PROFILES, corpus)


@caching.cached_with_progress("Indexing the sentences")
def pos_profiles(progress: Progress, corpus: str, settings: "PosSettings") -> "PosProfiles":
    from authorship.profiles.pos_index import PosProfiles

    messages = current.cleaned(corpus).messages
    return PosProfiles(messages["text"], messages["author"], settings, progress)


@caching.cached("Listing the authors", keep=8)
def sizes(corpus: str) -> dict[str, int]:
    """Each author's number of usable messages, in alphabetical order."""
    found = caching.cached_on_disk(computations.PORTRAITS, corpus)
    counts = zip(found.authors, found.writers.sizes.tolist(), strict=True)
    return dict(sorted(counts, key=lambda pair: pair[0].casefold()))
