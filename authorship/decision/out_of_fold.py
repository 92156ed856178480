"""From the folds' scores to the calibration, and to the record of held-out cases of each size."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.corpus.folds import Passages
from authorship.decision.calibration import (
    GROWTH,
    LARGEST_SIZE,
    STRANGER,
    Calibration,
    Labelled,
    Level,
    fit_member_weights,
)
from authorship.decision.findings import Findings
from authorship.decision.fold_results import TESTS_A_FOLD, FoldResult, nothing_to_test
from authorship.decision.population import Population
from authorship.decision.predictions import Predictions
from authorship.decision.probes import ProbeMessages, Probes, Runs, Scored
from authorship.decision.screening import Screen
from authorship.decision.suspect_ratios import SuspectRatios
from authorship.methods.method import Method
from authorship.parallel import on_threads
from authorship.text.preprocessing import Preprocessing

CASE_SIZES = (1, 2, 3, 5, 8, 13, LARGEST_SIZE)

_SCORES_A_LEVEL = 1_000_000
_FEWEST_CASES = 20
_LONGEST_WEIGHED = 5
"""In passages. Whole books are too few to fit weights on."""


@dataclass(frozen=True)
class OutOfFold:
    trials: list[FoldResult]
    messages: pd.DataFrame
    passages: Passages
    lengths: Ints
    """Of the passages as the method reads them."""
    screen: Screen
    population: Population
    rare_language: Bools
    preprocessing: Preprocessing

    def calibrate(self, method: Method[Any]) -> tuple[Calibration, Predictions, tuple[Predictions, ...]]:
        weights, style_weights, usual_size = self._weights(method)
        scored = [
            Scored(
                one.scores,
                weights,
                self.lengths[one.rows],
                self.rare_language[one.messages],
                one.profiles,
                one.centres,
                style_weights,
            )
            for one in self.trials
        ]

        def pooled(all_runs: list[Runs], counted: bool = False) -> list[Probes]:
            sizes = [self.screen.counted(runs.sizes) if counted else runs.sizes for runs in all_runs]
            return [one.cases(runs.mean, own) for one, runs, own in zip(scored, all_runs, sizes, strict=True)]

        def level(size: int) -> tuple[Level, Predictions] | None:
            runs = [self._thinned(one, one.runs(size)) for one in self.trials]
            cases = pooled(runs)
            known, mixed = self._labelled(runs, cases)
            if size > 1 and sum(len(truth) for _, truth in known) < _FEWEST_CASES:
                return None
            fitted = Level.fit(size, usual_size, known, mixed)
            # The folds with strangers come last.
            unseen = fitted.cross_fitted(mixed) if size > 1 else [fitted] * len(mixed)
            levels = [fitted] * (len(runs) - len(mixed)) + unseen
            calibrations = [Calibration(weights, style_weights, (one,)) for one in levels]
            return fitted, self._record(calibrations, runs, cases, size)

        found = [one for one in on_threads(level, CASE_SIZES) if one]
        # A size at which no stranger or no suspect could be tried must not pass for one without errors.
        tried = [
            (one.open_set_weights is None, record.by_stranger.any(), record.by_stranger.all())
            for one, record in found
        ]
        levels, records = zip(
            *(one for one, how in zip(found, tried, strict=True) if how == tried[0]), strict=True
        )
        calibration = Calibration(weights, style_weights, (*levels[:-1], replace(levels[-1], growth=GROWTH)))
        whole = [one.whole_messages() for one in self.trials]
        record = self._record([calibration] * len(whole), whole, pooled(whole, counted=True), 1)
        return calibration, record, (record, *records[1:]) if self.screen.most_passages == 1 else records

    def _weights(self, method: Method[Any]) -> tuple[Floats, Floats | None, float]:
        """Members are weighed on as much text as a message has: a faint, steady sign gains from length."""
        sizes = [one.whole_messages().sizes for one in self.trials if one.counts_known]
        if not len(usual := np.concatenate(sizes)):
            raise nothing_to_test()
        size, known = int(min(np.median(usual), _LONGEST_WEIGHED)), []
        for trial in self.trials:
            runs = self._thinned(trial, trial.runs(size))
            if len((runs := runs.take(self._is_known(trial, runs))).sizes):
                known.append((runs.mean(trial.scores), trial.truth(runs)))
        if not known:
            raise nothing_to_test()
        shares = np.array(method.member_shares)
        mixes = [shares, shares * np.isin(method.members, method.style_members)]
        weights, *style = on_threads(lambda mix: fit_member_weights(known, mix), filter(any, mixes))
        return weights, style[0] if style else None, size

    def _thinned(self, trial: FoldResult, runs: Runs) -> Runs:
        size = int(np.median(runs.sizes)) if len(runs.sizes) else 1
        room = max(_SCORES_A_LEVEL // (len(self.trials) * len(trial.candidates)), TESTS_A_FOLD // size)
        return runs.take(slice(None, None, max(1, len(runs.sizes) // room)))

    def _is_known(self, trial: FoldResult, runs: Runs) -> Bools:
        return np.asarray(trial.counts_known & (trial.truth(runs) != STRANGER))

    def _labelled(self, all_runs: list[Runs], all_cases: list[Probes]) -> tuple[Labelled, Labelled]:
        """The cases by listed authors, and those of the folds that had strangers."""
        known, mixed = [], []
        for trial, runs, cases in zip(self.trials, all_runs, all_cases, strict=True):
            truth = trial.truth(runs)
            if len(rows := np.flatnonzero(self._is_known(trial, runs))):
                known.append((cases.take(rows), truth[rows]))
            if len(trial.candidates) < len(self.population):
                mixed.append((cases, truth))
        return known, mixed

    def _record(
        self, calibrations: list[Calibration], all_runs: list[Runs], all_cases: list[Probes], size: int
    ) -> Predictions:
        """The suspects' cases, and those of the strangers who write their kind of text."""
        passages, parts = self.passages, []
        for trial, ratios, calibration, runs, cases in zip(
            self.trials, self._ratios, calibrations, all_runs, all_cases, strict=True
        ):
            if trial.candidates[0] >= self.population.suspects:
                continue
            listed = np.isin(np.arange(len(self.population)), trial.candidates)
            suspect = np.arange(len(listed)) < self.population.suspects
            wanted = np.where(listed, suspect & trial.counts_known, self.population.peers)
            wanted[self.population.individuals :] &= size == 1  # A run from a pool is by several writers.
            chosen = np.flatnonzero(wanted[trial.writers[runs.begins]])
            rows = trial.rows[runs.begins[chosen]]
            # Runs that overlap count as one, and so do the passages of one long text.
            shared = passages.messages[rows // size * size]
            probes = cases.take(chosen)
            findings = Findings.of(probes, calibration, trial.candidates, self.population.suspects)
            findings = ratios.weigh(findings, ProbeMessages(self._texts, trial.messages, runs.take(chosen)))
            scored = (findings, probes, calibration, self.population, trial.candidates)
            parts.append(Predictions.of(*scored, shared, passages.authors[rows]))
            if size == 1:
                rows = trial.refused[wanted[passages.authors[trial.refused]]]
                authors, lengths = passages.authors[rows], self.lengths[rows]
                parts.append(Predictions.refused(passages.messages[rows], authors, listed[authors], lengths))
        return Predictions.joined(parts)

    @cached_property
    def _ratios(self) -> list[SuspectRatios]:
        """For each fold, from the messages that it was trained on."""

        def of(trial: FoldResult) -> SuspectRatios:
            writers = np.full(len(self._texts), -1)
            writers[self.passages.messages[trial.trained_on]] = self.passages.authors[trial.trained_on]
            return SuspectRatios.of(self.population, self._texts, writers, self.preprocessing)

        return [of(trial) for trial in self.trials]

    @cached_property
    def _texts(self) -> list[str]:
        return self.messages["text"].tolist()
