"""Single messages described by which other accounts they resemble, and in what (anchor models).

One message has too few n-grams for the score that whole sets are compared by.
"""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from authorship.arrays import Floats, starts_of
from authorship.decision.whitening import Whitening
from authorship.likelihood.ngram_counts import Sets
from authorship.methods.ensemble import MEMBERS, Ensemble
from authorship.methods.method import Method, Scorer
from authorship.parallel import on_threads

_STEADY_MEMBERS = ("SVM", "letter sequences", "shape sequences", "shapes")
"""The ensemble's other members follow the topic, which wanders within one writer's messages."""

_RUN = 15
"""Messages taken to have one writer: between the shortest stretch and twice that. Set by judgement."""
_SAMPLED_TEXTS, _TEXTS_AT_ONCE = 300, 500
"""Budgets of time and of memory."""


@dataclass(frozen=True, eq=False)
class Anchors:
    scorer: Scorer[Any]
    weights: Floats
    """For each member of the method."""

    @classmethod
    def fit(cls, method: Method[Any], sets: Sets) -> "Anchors":
        if method == Ensemble():
            method = Ensemble(tuple(member for member in MEMBERS if member.name in _STEADY_MEMBERS))
        texts = list(chain.from_iterable(sets))
        prepared, rows = method.prepare(texts), np.arange(len(texts))
        scorer = method.fit(prepared, rows, np.repeat(np.arange(len(sets)), [len(own) for own in sets]))
        sample = scorer.score_rows(prepared, rows[:: len(rows) // _SAMPLED_TEXTS + 1])
        spreads = np.abs(sample - np.median(sample, axis=1, keepdims=True)).mean(axis=(0, 1))
        return cls(scorer, (1 / spreads.clip(1e-6)).astype(np.float32))

    def profiles(self, sets: Sets) -> list[Floats]:
        """For each set, passages × (anchors × members). A few sets are scored at a time, to spare memory."""
        batches = starts_of(np.array([len(own) for own in sets]))[:-1] // _TEXTS_AT_ONCE

        def score(batch: int) -> list[Floats]:
            chosen = [sets[at] for at in np.flatnonzero(batches == batch).tolist()]
            scores = self.scorer.score(list(chain.from_iterable(chosen)))
            centred = (scores - scores.mean(axis=1, keepdims=True)) * self.weights
            return np.split(centred.reshape(len(scores), -1), np.cumsum([len(own) for own in chosen])[:-1])

        return list(chain.from_iterable(on_threads(score, np.unique(batches).tolist())))


def whitening_of(accounts: list[Floats]) -> Whitening:
    """Plays down the ways in which one account's profiles vary anyway, which leaves those of writers.

    An account is taken in short runs, or a change of its writer would count too.
    """
    runs = [run for own in accounts for run in np.array_split(own, max(len(own) // _RUN, 1))]
    return Whitening.fit(np.vstack(runs), np.repeat(np.arange(len(runs)), [len(run) for run in runs]))


def directions(whitening: Whitening, profiles: Floats) -> Floats:
    """Rows of length 1, seen from the usual account."""
    centred = whitening.whitened(profiles) - whitening.centres.mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-9))
