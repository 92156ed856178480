"""The slow steps of the Compare page, each done once for a corpus."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from pages.shared import current, jobs
from pages.shared.navigation import go_to
from pages.shared.notices import notice

if TYPE_CHECKING:
    from authorship.attribution.verification.background import Background
    from authorship.attribution.verification.likely_pairs import LikelyPairs
    from authorship.attribution.verification.neighbours import Neighbours


def background(corpus: str) -> "Background":
    from authorship.attribution.verification.background import Background

    return jobs.result("Learning the background", corpus, partial(Background.of, current.corpus(corpus)))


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
    from authorship.attribution.verification.likely_pairs import likely_pairs

    learnt = background(corpus)
    return jobs.result("Looking for pairs", corpus, lambda progress: likely_pairs(learnt, progress=progress))


def neighbours(corpus: str) -> "Neighbours":
    from authorship.attribution.verification.neighbours import Neighbours

    return jobs.result("Drawing the map", corpus, partial(Neighbours.of, background(corpus).accounts))
