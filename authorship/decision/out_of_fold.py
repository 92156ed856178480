"""Which folds to train, and from their scores the calibration and the held-out cases of each size."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.corpus.folds import PARTS, Fold, Passages, Splitter
from authorship.decision.calibration import (
    GROWTH,
    LARGEST_SIZE,
    STRANGER,
    Calibration,
    Calibrator,
    Labelled,
    fit_member_weights,
)
from authorship.decision.input_validation import InputValidator
from authorship.decision.population import Population
from authorship.decision.posteriors import Posteriors
from authorship.decision.predictions import Predictions
from authorship.decision.probes import ProbeMessages, Probes, Runs, Scored
from authorship.decision.suspect_ratios import SuspectRatios
from authorship.errors import CorpusError
from authorship.methods.method import Method
from authorship.parallel import on_threads

FEW_AUTHORS = 20
"""Under this many, leaving authors out eases the task too much, so accuracy needs folds that keep all. With
20, a fold keeps 16. Set by judgement."""
TESTS_A_FOLD = 2000
"""A budget of training time. So many tests measure an accuracy to about one point."""

_STRANGERS_WANTED = 100
"""Precision varies mostly by which strangers were tried, so folds are added until so many were, or all five
are used. Set by judgement."""
_PASSAGES_IN_ALL_FOLDS = 150_000
"""A budget of training time: a large corpus gets fewer folds."""
_TESTS_A_SUSPECT = 100
"""Among many reference authors, a suspect still gets so many, which measure a recall to about five points."""
_MOST_TESTED = 1250
"""In authors. A budget of memory, since every test has a score for every author."""


CASE_SIZES = (1, 2, 3, 5, 8, 13, LARGEST_SIZE)
"""Each is about 1.6 times the last, so that a case is never far above its tested size."""

_SCORES_A_SIZE = 1_000_000
"""A budget of training time, for the calibration of one size."""
_FEWEST_CASES = 20
"""A size with fewer held-out cases gets no calibration of its own. Set by judgement."""
_LONGEST_WEIGHED = 5
"""In passages. Whole books are too few to fit weights on. Set by judgement."""


@dataclass(frozen=True)
class FoldResult:
    """One fold's test passages that passed validation, in order of author, with their scores."""

    candidates: Ints
    """The authors that it was trained on."""
    ratios: SuspectRatios
    """From the messages that it was trained on."""
    rows: Ints
    writers: Ints
    messages: Ints
    scores: Floats
    profiles: Floats
    centres: Floats
    refused: Ints
    """The first passage of each test message that did not pass."""
    counts_known: bool
    """Whether its listed authors' texts count towards the figures, or only towards spotting strangers."""

    def truth(self, runs: Runs) -> Ints:
        """For each case, a position in `candidates`, or STRANGER."""
        writers = self.writers[runs.begins]
        places = np.minimum(np.searchsorted(self.candidates, writers), len(self.candidates) - 1)
        return np.where(self.candidates[places] == writers, places, STRANGER)

    def whole_messages(self) -> Runs:
        begins = np.flatnonzero(np.diff(self.messages, prepend=-1))
        return Runs(begins, np.diff(begins, append=len(self.rows)))

    def runs(self, size: int) -> Runs:
        """Runs of one writer's passages. Those that overlap by more than half add little."""
        first = self.writers[: max(len(self.writers) - size + 1, 0)]
        begins = np.flatnonzero(self.writers[size - 1 :] == first)
        begins = begins[:: (size + 1) // 2]
        return Runs(begins, np.full(len(begins), size))


def stand_ins(population: Population) -> Bools:
    """Who takes turns at being a stranger: everyone but a lone suspect."""
    return np.asarray((np.arange(len(population)) >= population.suspects) | (population.suspects > 1))


def plan(
    passages: Passages, splitter: Splitter, population: Population, most_folds: int = PARTS
) -> list[tuple[Fold, bool]]:
    """As few folds as give enough test texts and enough different strangers, each with its `counts_known`."""
    authors = len(population)
    few = authors < FEW_AUTHORS or not population.measures_strangers
    wanted = -(-_STRANGERS_WANTED * PARTS // authors)
    fewest = 1 if population.suspects >= _STRANGERS_WANTED * PARTS else 2
    count = min(most_folds, max(fewest, min(PARTS, wanted, _PASSAGES_IN_ALL_FOLDS // len(passages.texts))))
    usual = np.median(np.bincount(passages.authors))
    most = np.full(authors, int(max(5, min(TESTS_A_FOLD / authors, usual))))
    # The figures rest on the suspects' tests alone.
    most[: population.suspects] = max(
        most[0], min(_TESTS_A_SUSPECT, TESTS_A_FOLD // population.suspects, usual)
    )
    # Every test has a score for every author, so past some number only a sample of the authors is tested.
    most[np.arange(authors) * _MOST_TESTED % authors >= _MOST_TESTED] = 0
    folds = []
    if few:
        numbers = range(1 if passages.timed.all() else count)
        folds += [(splitter.fold(number, strangers=False, most_tests=most), True) for number in numbers]
    if population.measures_strangers:
        numbers = range(min(PARTS if few else count, stand_ins(population).sum()))
        folds += [(splitter.fold(number, strangers=True, most_tests=most), not few) for number in numbers]
    tested = {
        author
        for fold, counts_known in folds
        for author in np.intersect1d(passages.authors[fold.test], passages.authors[fold.train])
        if counts_known
    }
    if len(tested) < 2 or min(tested) >= population.suspects:
        raise nothing_to_test()
    return [(fold, counts_known) for fold, counts_known in folds if len(fold.test)]


def repeats(authors: int, most_folds: int) -> float:
    """About how many times the model and the folds of `plan` go through a corpus, at most."""
    kept = 1 - 1 / PARTS
    if authors >= FEW_AUTHORS:
        return 1 + most_folds * kept**2
    return 1 + most_folds * kept + (authors > 2) * min(PARTS, authors) * kept * min(kept, 1 - 1 / authors)


def nothing_to_test() -> CorpusError:
    return CorpusError(
        "Nothing is left to test on, so no answer could be trusted: at least two authors, a suspect among "
        "them, need two or more different messages with words each, or one long text. "
        "50 an author is a good start."
    )


@dataclass(frozen=True)
class OutOfFold:
    trials: list[FoldResult]
    texts: list[str]
    """Of the whole messages."""
    passages: Passages
    lengths: Ints
    """Of the passages as the method reads them."""
    validator: InputValidator
    population: Population
    rare_language: Bools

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
            sizes = [self.validator.counted(runs.sizes) if counted else runs.sizes for runs in all_runs]
            return [one.cases(runs.mean, own) for one, runs, own in zip(scored, all_runs, sizes, strict=True)]

        def calibrator(size: int) -> tuple[Calibrator, Predictions] | None:
            runs = [self._thinned(one, one.runs(size)) for one in self.trials]
            cases = pooled(runs)
            known, mixed = self._labelled(runs, cases)
            if size > 1 and sum(len(truth) for _, truth in known) < _FEWEST_CASES:
                return None
            fitted = Calibrator.fit(size, usual_size, known, mixed)
            # The folds with strangers come last.
            unseen = fitted.cross_fitted(mixed) if size > 1 else [fitted] * len(mixed)
            calibrators = [fitted] * (len(runs) - len(mixed)) + unseen
            calibrations = [Calibration(weights, style_weights, (one,)) for one in calibrators]
            return fitted, self._record(calibrations, runs, cases, size)

        found = [one for one in on_threads(calibrator, CASE_SIZES) if one]
        # A size at which no stranger or no suspect could be tried must not pass for one without errors.
        tried = [
            (one.open_set_weights is None, record.by_stranger.any(), record.by_stranger.all())
            for one, record in found
        ]
        calibrators, records = zip(
            *(one for one, how in zip(found, tried, strict=True) if how == tried[0]), strict=True
        )
        calibration = Calibration(
            weights, style_weights, (*calibrators[:-1], replace(calibrators[-1], growth=GROWTH))
        )
        whole = [one.whole_messages() for one in self.trials]
        record = self._record([calibration] * len(whole), whole, pooled(whole, counted=True), 1)
        return calibration, record, (record, *records[1:]) if self.validator.most_passages == 1 else records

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
        room = max(_SCORES_A_SIZE // (len(self.trials) * len(trial.candidates)), TESTS_A_FOLD // size)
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
        for trial, calibration, runs, cases in zip(
            self.trials, calibrations, all_runs, all_cases, strict=True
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
            posteriors = Posteriors.of(probes, calibration, trial.candidates, self.population.suspects)
            posteriors = trial.ratios.weigh(
                posteriors, ProbeMessages(self.texts, trial.messages, runs.take(chosen))
            )
            scored = (posteriors, probes, calibration, self.population, trial.candidates)
            parts.append(Predictions.of(*scored, shared, passages.authors[rows]))
            if size == 1:
                rows = trial.refused[wanted[passages.authors[trial.refused]]]
                authors, lengths = passages.authors[rows], self.lengths[rows]
                parts.append(Predictions.refused(passages.messages[rows], authors, listed[authors], lengths))
        return Predictions.joined(parts)
