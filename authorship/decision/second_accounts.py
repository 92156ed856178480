"""Accounts that seem to be one person's. A classifier splits their chance, and then names neither."""

from collections.abc import Sequence

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.decision.reference_free.ratio import log_ratios, questioned_sets
from authorship.decision.writer_profiles import WriterProfiles

LEAST_LOG_RATIO = 4.0
"""For the mean of a pair's log ratio and of its lead over the next pair that either account is in."""

_NEAREST = 6
_MOST_COMPARED = 20
_WORTH_A_LOOK, _FAR = 3.0, -1.0
"""Log ratios. A lead over pairs that are further apart says no more: the two may only share a circle."""


def second_accounts(sets: Sequence[Sequence[str]], profiles: WriterProfiles, suspects: int) -> Ints:
    """Pairs of a suspect and a later author, each a position in `sets`, which has the suspects first.

    Only the pairs whose vocabularies stand out as nearest get the reference-free ratio. It must stand out
    too, since in some circles everyone writes much alike.
    """
    distances = profiles.vocabulary_distances()[: len(sets), : len(sets)]
    np.fill_diagonal(distances, np.inf)
    count = min(_NEAREST, len(sets) - 1)
    if not count:
        return np.zeros((0, 2), np.int64)
    nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
    usual = np.median(np.take_along_axis(distances, nearest, axis=1), axis=1)
    pairs = np.unique(np.sort(_with_nearest(np.arange(suspects), nearest), axis=1), axis=0)
    excess = distances[*pairs.T] - usual[pairs].mean(axis=1)
    pairs = pairs[np.sort(np.argsort(excess, kind="stable")[:_MOST_COMPARED])]
    logs = _symmetric_log_ratios(sets, pairs)

    def stands_out(pair: Ints, log_ratio: float) -> bool:
        rivals = _with_nearest(pair, nearest)
        rivals = rivals[~np.isin(rivals[:, 1], pair)]
        next_best = np.fmax.reduce(_symmetric_log_ratios(sets, rivals), initial=_FAR) if len(rivals) else 0.0
        return bool(log_ratio - next_best / 2 >= LEAST_LOG_RATIO)

    return pairs[[at for at in np.flatnonzero(logs > _WORTH_A_LOOK) if stands_out(pairs[at], logs[at])]]


def _with_nearest(authors: Ints, nearest: Ints) -> Ints:
    return np.column_stack([authors.repeat(nearest.shape[1]), nearest[authors].ravel()])


def _symmetric_log_ratios(sets: Sequence[Sequence[str]], pairs: Ints) -> Floats:
    authors, places = np.unique(pairs, return_inverse=True)
    counted = questioned_sets([sets[author] for author in authors])
    both_ways = log_ratios(counted, counted, np.vstack([places, places[:, ::-1]]))
    return np.asarray(both_ways.reshape(2, -1).mean(axis=0))
