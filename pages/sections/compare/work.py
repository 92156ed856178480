"""The slow steps of the Compare page, each done once for a corpus."""

from typing import TYPE_CHECKING

import streamlit as st

from pages.shared import current
from pages.shared.background import Work
from pages.shared.navigation import go_to
from pages.shared.notices import notice

if TYPE_CHECKING:
    from authorship.attribution.verification.background import Background
    from authorship.attribution.verification.likely_pairs import LikelyPairs
    from authorship.attribution.verification.neighbours import Neighbours

_ONCE = "This is done once for a corpus."


def background(corpus: str) -> "Background":
    return _learning(corpus).result(_ONCE)


def calibrated(corpus: str) -> bool:
    """Whether the corpus can serve as a background. If not, this says so and offers the way on."""
    from authorship.attribution.verification.background import TOO_SMALL

    if background(corpus).yardstick:
        return True
    notice(f"The corpus is the background: it shows how alike different people are. {TOO_SMALL}")
    if st.button("Add more authors", type="primary"):
        go_to("corpus")
    return False


def pairs(corpus: str) -> "LikelyPairs":
    return _pairing(corpus, background(corpus)).result(_ONCE)


def neighbours(corpus: str) -> "Neighbours":
    return _mapping(corpus, background(corpus)).result(_ONCE)


@st.cache_resource(max_entries=2, show_spinner=False, validate=Work.sound)
def _learning(corpus: str) -> "Work[Background]":
    from authorship.attribution.verification.background import Background

    messages = current.corpus(corpus)
    return Work(lambda progress: Background.of(messages, progress))


@st.cache_resource(max_entries=2, show_spinner=False, validate=Work.sound)
def _pairing(corpus: str, _background: "Background") -> "Work[LikelyPairs]":
    from authorship.attribution.verification.likely_pairs import likely_pairs

    return Work(lambda progress: likely_pairs(_background, progress=progress))


@st.cache_resource(max_entries=2, show_spinner=False, validate=Work.sound)
def _mapping(corpus: str, _background: "Background") -> "Work[Neighbours]":
    from authorship.attribution.verification.neighbours import Neighbours

    return Work(lambda progress: Neighbours.of(_background.accounts, progress))
