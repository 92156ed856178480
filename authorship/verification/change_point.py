"""The stretch of a run of messages that is least like the rest (kernel change-point detection).

It is a handover if the stretch lasts to the end, and a takeover if the first writer returns: the "epidemic"
change of Levin and Kline (1985).
"""

from typing import NamedTuple

import numpy as np

from authorship.arrays import Floats, Ints, kernel

FEWEST_A_SIDE = 10
"""Messages in a stretch, and on each side of it. Set by judgement."""

SCALE_PENALTY = 0.12
"""A short stretch is the best of more places, so it must differ more (after Dümbgen and Spokoiny 2001).
`benchmarks.verification handovers` measures the result."""

_LEAST_SIMILARITY = 1e-3
"""Keeps a quotient defined."""
_WIDTH_STEP = 1.03
"""Lengths of stretch are tried 3% apart. A budget of time."""


class Change(NamedTuple):
    start: int
    stop: int
    score: float
    """0 if the two parts are as like each other as each is within, and 1 if no more than strangers are."""


def likeliest_change(directions: Floats) -> Change:
    """`directions` has a row of length 1 for each message, in order.

    The stretch is the one with the largest maximum mean discrepancy from the rest, scaled by their sizes.
    """
    count, (starts, stops) = len(directions), _stretches(len(directions))
    sums = np.cumsum(np.vstack([np.zeros(directions.shape[1]), directions]), axis=0)
    own, whole = _squared_distances(sums, starts, stops), sums @ sums[-1]
    inside, outside, shared = stops - starts, count - stops + starts, whole[stops] - whole[starts]
    within = (
        (own - inside) / (inside * (inside - 1)),
        (whole[-1] - 2 * shared + own - outside) / (outside * (outside - 1)),
    )
    across = (shared - own) / (inside * outside)
    best = ((within[0] + within[1] - 2 * across) * inside * outside).argmax()
    penalty = SCALE_PENALTY * np.log(count / 2 / min(inside[best], outside[best]))
    usual = np.sqrt(np.prod([max(part[best], 0) + _LEAST_SIMILARITY for part in within]))
    return Change(int(starts[best]), int(stops[best]), max(float(1 - across[best] / usual - penalty), 0.0))


def similarities(directions: Floats, change: Change) -> Floats:
    """Messages × 2: each one's mean similarity to the other messages outside the stretch, and inside it."""
    inside = np.isin(np.arange(len(directions)), np.arange(change.start, change.stop))
    members = np.column_stack([~inside, inside]).astype(np.float32)
    return np.asarray((directions @ (directions.T @ members) - members) / (members.sum(axis=0) - members))


def _stretches(count: int) -> tuple[Ints, Ints]:
    """The starts and stops to try: every handover, and takeovers of many lengths at every place."""
    starts = np.arange(FEWEST_A_SIDE, count - FEWEST_A_SIDE + 1)
    steps = np.arange(np.log(count / FEWEST_A_SIDE) / np.log(_WIDTH_STEP))
    stops = starts + np.unique(np.rint(FEWEST_A_SIDE * _WIDTH_STEP**steps).astype(np.int64))[:, None]
    returning = stops <= count - FEWEST_A_SIDE
    firsts = np.broadcast_to(starts, stops.shape)[returning]
    return np.append(starts, firsts), np.append(np.full(len(starts), count), stops[returning])


@kernel
def _squared_distances(rows: Floats, firsts: Ints, seconds: Ints) -> Floats:
    squares = np.zeros(len(firsts))
    for pair in range(len(firsts)):
        one, other, total = rows[firsts[pair]], rows[seconds[pair]], 0.0
        for column in range(len(one)):
            total += (one[column] - other[column]) ** 2
        squares[pair] = total
    return squares
