"""A portrait's frames: the flexible patterns that authors favour, counted again as a reader would count them.

The paper's slot takes no frequent word, and its "!" is not in "!!". Here a slot takes any words, and a sign
is found wherever it stands.
"""

from typing import cast

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.features.encoded import Encoded
from authorship.features.family import Occurrences
from authorship.features.pattern_search import MOST_WORDS, match_exactly
from authorship.features.patterns import SLOT, FlexiblePatterns, Patterns
from authorship.features.style_runs import tokens
from authorship.profiles.contrast import FEWEST_USES, Writers
from authorship.profiles.forms import WrittenForm
from authorship.profiles.index import Profiles
from authorship.profiles.markers import Kind, Markers, places_of
from authorship.profiles.topic import StyleWords
from authorship.text.masking import TAGS
from authorship.text.ngrams import NONE
from authorship.text.symbols import APOSTROPHE, PUNCTUATION, SPACE, Symbols, kinds_of

_FRAMES_AN_AUTHOR = 40


def frame_markers(profiles: Profiles, writers: Writers, style: StyleWords, tried: int) -> Markers:
    frames = _favoured(profiles, writers, tried)
    symbols, signs = _words_and_signs(profiles.known.encoded)
    numbers, values = pd.factorize(symbols.values)
    fills_no_slot = np.zeros(len(values) + 1, bool)
    fills_no_slot[numbers[signs]] = True
    steps, kept = _steps(frames, pd.Index(values))
    starts, found = match_exactly(numbers.astype(np.int32), symbols.starts, fills_no_slot, steps)
    places = Occurrences(symbols, starts, *found.T)
    names = [frames.name(column) for column in kept.tolist()]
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


def _words_and_signs(texts: Encoded) -> tuple[Symbols, Bools]:
    """Words in lower case and single signs, without the spaces; and which are signs."""
    symbols, first = tokens(texts.characters, texts.lower_words)
    kinds = kinds_of(texts.characters)[first[:-1]]
    kept = kinds != SPACE
    starts = np.searchsorted(np.flatnonzero(kept), symbols.starts)
    signs = (kinds[kept] == APOSTROPHE) | (kinds[kept] == PUNCTUATION)
    return Symbols(symbols.values[kept], starts, symbols.begins[kept], symbols.ends[kept]), signs


def _steps(frames: Patterns, values: "pd.Index") -> tuple[Ints, Ints]:
    """Sorted steps with runs of signs taken apart, and the frame of each. One grown too long is left out."""
    used = np.unique(frames.steps[frames.steps != NONE] >> 1).tolist()
    parts, _ = _words_and_signs(Encoded.of_masked([frames.vocabulary.spellings[word] for word in used]))
    numbers = values.get_indexer(pd.Index(parts.values))
    pieces = {word: numbers[parts.starts[at] + 1 : parts.starts[at + 1] - 1] for at, word in enumerate(used)}
    steps = np.full((len(frames), MOST_WORDS), NONE, np.int32)
    for column, row in enumerate(frames.steps.tolist()):
        apart = [
            2 * number + (step & 1 if at == 0 else 0)
            for step in row
            if step != NONE
            for at, number in enumerate(pieces[step >> 1].tolist())
        ]
        if len(apart) <= MOST_WORDS:
            steps[column, : len(apart)] = apart
    fit = np.flatnonzero(steps[:, 0] != NONE)
    distinct, firsts = np.unique(steps[fit], axis=0, return_index=True)
    return np.ascontiguousarray(distinct), fit[firsts]
