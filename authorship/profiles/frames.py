"""A portrait's flexible patterns: those of the index that some author favours, with the same counts."""

from typing import cast

import numpy as np

from authorship.features.patterns import SLOT, FlexiblePatterns, Patterns
from authorship.profiles.contrast import FEWEST_USES, Writers
from authorship.profiles.forms import WrittenForm
from authorship.profiles.index import Profiles
from authorship.profiles.markers import Kind, Markers, places_of
from authorship.profiles.topic import StyleWords
from authorship.text.masking import TAGS

_FRAMES_AN_AUTHOR = 40


def frame_markers(profiles: Profiles, writers: Writers, style: StyleWords, tried: int) -> Markers:
    frames = _favoured(profiles, writers, tried)
    places = frames.occurrences(profiles.known.encoded)
    names = [frames.name(column) for column in range(len(frames))]
    described = [(Kind.FRAME, style.is_topic([WrittenForm("", name, "", 1)]), name) for name in names]
    return Markers.of(described, places.columns, *places_of(places))


def _favoured(profiles: Profiles, writers: Writers, tried: int) -> Patterns:
    """The turns of phrase among the patterns that some author favours most."""
    postings = profiles.postings[FlexiblePatterns.name]
    tallies = profiles.occasions.tally(postings.starts, postings.rows, FEWEST_USES)
    strengths = writers.favour(tallies, postings.counts[tallies.columns] - tallies.texts, tried)
    order = np.lexsort((-strengths, tallies.authors))
    order = order[strengths[order] > 0]
    ranks = np.arange(len(order)) - np.searchsorted(tallies.authors[order], tallies.authors[order])
    frames = cast(Patterns, postings.features).only(
        np.unique(tallies.columns[order[ranks < _FRAMES_AN_AUTHOR]])
    )
    return frames.only(np.flatnonzero([_is_turn_of_phrase(frames.name(at)) for at in range(len(frames))]))


def _is_turn_of_phrase(name: str) -> bool:
    """A frame such as `the … !` only repeats what is said of the punctuation."""
    parts = name.split()
    return sum(part[0].isalpha() and part not in TAGS for part in parts) > (SLOT in parts)
