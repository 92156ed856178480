"""An attribution method with accounts as its classes. Every comparison of style starts from its scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from authorship.arrays import Floats, starts_of
from authorship.errors import SettingError
from authorship.methods.ensemble import Ensemble
from authorship.methods.method import Method, Scorer
from authorship.methods.registry import COMPARING_METHODS, method_class
from authorship.parallel import on_threads

Sets = Sequence[Sequence[str]]
"""The passages of several accounts, or of parts of accounts."""

DEFAULT_METHOD: Method[Any] = Ensemble()

_LESSER_MEMBERS = 0.5
"""Over a whole set the leading member's errors cancel, while the others' add up to a likeness of topic."""

_SAMPLED_TEXTS = 300
_TEXTS_AT_ONCE = 500


def comparing(method: str | Method[Any]) -> Method[Any]:
    """The method itself, for one that may be given by its name."""
    if isinstance(method, str) and method not in COMPARING_METHODS:
        raise SettingError(f"Accounts are compared with {' or '.join(COMPARING_METHODS)}, not {method!r}.")
    return method_class(method)() if isinstance(method, str) else method


@dataclass(frozen=True, eq=False)
class Classifier:
    scorer: Scorer[Any]
    spreads: Floats
    shares: Floats
    """For each member: how far its scores usually lie apart, and its worth."""

    @classmethod
    def fit(cls, method: Method[Any], sets: Sets) -> "Classifier":
        texts = list(chain.from_iterable(sets))
        prepared, rows = method.prepare(texts), np.arange(len(texts))
        scorer = method.fit(prepared, rows, np.repeat(np.arange(len(sets)), [len(own) for own in sets]))
        sample = scorer.score_rows(prepared, rows[:: len(rows) // _SAMPLED_TEXTS + 1])
        spreads = np.abs(sample - np.median(sample, axis=1, keepdims=True)).mean(axis=(0, 1))
        shares = np.array(method.member_shares, np.float32)
        shares[np.arange(len(shares)) != shares.argmax()] *= _LESSER_MEMBERS
        return cls(scorer, spreads.clip(1e-6), shares)

    def scores(self, sets: Sets) -> Floats:
        """Sets × classes: the mean centred score of each set's passages."""
        weights = self.shares / self.spreads
        by_set = self._each(sets, lambda scores: scores.mean(axis=0) @ weights)
        return np.asarray((table := np.array(by_set, float)) - table.mean(axis=1, keepdims=True))

    def profiles(self, sets: Sets) -> list[Floats]:
        """For each set, passages × (classes × members): whom each passage is like, and in what."""
        weights = (np.sqrt(self.shares) / self.spreads).astype(np.float32)

        def profile(scores: Floats) -> Floats:
            return np.reshape((scores - scores.mean(axis=1, keepdims=True)) * weights, (len(scores), -1))

        return self._each(sets, profile)

    def _each(self, sets: Sets, reduce: Callable[[Floats], Floats]) -> list[Floats]:
        """A few sets at a time, since all scores of a large corpus would not fit in memory."""
        batches = starts_of(np.array([len(own) for own in sets]))[:-1] // _TEXTS_AT_ONCE

        def score(batch: int) -> list[Floats]:
            chosen = [sets[at] for at in np.flatnonzero(batches == batch).tolist()]
            scores = self.scorer.score(list(chain.from_iterable(chosen)))
            return [reduce(own) for own in np.split(scores, np.cumsum([len(own) for own in chosen])[:-1])]

        return list(chain.from_iterable(on_threads(score, np.unique(batches).tolist())))
