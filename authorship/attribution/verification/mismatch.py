"""Checks for a background of the wrong kind. Two writers who both differ from it stand out together."""

import numpy as np

from authorship.arrays import Bools, Floats
from authorship.attribution.verification.classifier import Sets
from authorship.attribution.verification.contest import Contest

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

_DISTINCT = 1.2
"""How much easier to recognise than a usual stranger two sets must be, to count as unlike the background."""

_CLOSE = 0.8
"""Two writers of another kind reach about 0.6 of their own scores on each other's class; one writer, 1."""

_WARY, _STEEPNESS = 0.9, 10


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
    # The closeness of a small set is rough, so it must be the higher to count.
    ceiling = (_WARY + _STEEPNESS * (close - _CLOSE - 1 / passages).clip(0)) * (close >= _CLOSE)
    return np.where(passages > 1, np.where(contest.distinctness > _DISTINCT, ceiling, np.inf), _WARY)
