"""What is learnt once from the accounts that are searched."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from authorship.arrays import Floats
from authorship.errors import CorpusError
from authorship.methods.method import Method
from authorship.progress import Progress, part, silent
from authorship.verification.accounts import Messages, check_count
from authorship.verification.background import Background
from authorship.verification.classifier import DEFAULT_METHOD, Classifier, comparing
from authorship.verification.trials import Shapes, Trials, some_of

_SAMPLED_ACCOUNTS, _SAMPLE_SIZE = 100, 2_000

_OFFSET_SHARE = 0.5
"""The offsets are measured on texts that the classifier has learnt from, which overstates them."""

_TRIAL_SIZES = 8


@dataclass(frozen=True, eq=False)
class AccountIndex:
    """Learning the accounts is the slow step of a search. `search` takes this in their place."""

    background: Background
    classifier: Classifier
    """Its classes are the background's searchable accounts."""
    offsets: Floats
    """How much each account's class favours anyone's texts, as a plain or a large account's does."""
    trials: Trials

    def is_by(self, method: Method[Any]) -> bool:
        return isinstance(self.classifier.scorer, method.scorer)

    @classmethod
    def of(
        cls,
        accounts: Messages | Background,
        *,
        method: str | Method[Any] = DEFAULT_METHOD,
        progress: Progress = silent,
    ) -> "AccountIndex":
        background, method = Background.of(accounts, progress), comparing(method)
        check_count(len(background.searchable))
        if background.refusal:
            raise CorpusError(background.refusal)
        progress(0.15, "Learning each account's style")
        classifier = Classifier.fit(method, background.sets(background.searchable))
        chosen, own = (
            background.searchable,
            some_of(np.arange(len(background.searchable)), 0, _SAMPLED_ACCOUNTS),
        )
        table = classifier.scores(background.accounts.sets(chosen[own], _SAMPLE_SIZE))
        table[np.arange(len(own)), own] = np.nan
        offsets = np.nanmean(table - np.nanmean(table, axis=1, keepdims=True), axis=0)
        # The wanted writers are not known yet, so the trials take sets of many sizes, as far apart as can be.
        totals = background.accounts.totals[chosen]
        ends = 2 * background.least, max(np.median(totals), 4 * background.least)
        shapes = Shapes(np.geomspace(*ends, _TRIAL_SIZES).astype(np.int64), totals, np.array([np.nan]))
        trials = Trials.of(method, background.accounts, background.testable, shapes, part(progress, 0.7, 1.0))
        return cls(background, classifier, _OFFSET_SHARE * offsets, trials)
