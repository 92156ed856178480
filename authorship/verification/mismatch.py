"""Checks for a background of the wrong kind. Two writers who both differ from it stand out together."""

import numpy as np

from authorship.arrays import Bools, Floats
from authorship.verification.classifier import Sets
from authorship.verification.contest import Contest

UNUSUAL = (
    "Both sets are unlike the background, and they can be told from each other, so what they share may come "
    "from their platform, topic or kind of text. Use a background of messages like these."
)
CROWDED = (
    "Each of these accounts resembles many on the other side, so the background does not tell such writers "
    "apart. Use a background of messages like these, or compare the two alone if all may be one person."
)
MIXED = (
    "Both sets are partly in another language than the background, which would make any two writers look "
    "alike. Use a background in that language, or leave those messages out."
)

_MATCH, _CROWD, _CROWD_SHARE = 0.5, 4, 0.2

_PLAIN, _DISTINCT = 0.7, 1.2
"""The distinctness under which two sets are surely of the background's kind, and over which they are not."""

_CLOSE = 0.8
"""Two writers of another kind reach about 0.6 of their own scores on each other's class; one writer, 1."""

_WARY, _STEEPNESS, _ROUGHNESS = 0.9, 10, 1.5


def crowded(log10_ratios: Floats) -> Bools:
    """Matches between accounts that both match many."""
    matches = log10_ratios > _MATCH
    rows, columns = (
        matches.sum(axis=axis, keepdims=True) >= max(_CROWD, _CROWD_SHARE * matches.shape[axis])
        for axis in (1, 0)
    )
    return np.asarray(matches & rows & columns)


def ceilings(contest: Contest, known: Sets, questioned: Sets) -> Floats:
    """Known × questioned: the highest log10 ratio that a pair may have, or 0 if it may have none."""
    close, passages = contest.closeness, np.minimum.outer(list(map(len, known)), list(map(len, questioned)))
    # Either clears a pair: that it cannot be told apart, which is rough for a small set, or that it is plain.
    margin = np.maximum(close - _CLOSE - _ROUGHNESS / passages, _PLAIN - contest.distinctness)
    ceiling = _WARY + _STEEPNESS * margin.clip(0)
    unusual = (contest.distinctness > _DISTINCT) & (close < _CLOSE)
    return np.where(passages > 1, ceiling * ~unusual, _WARY)
