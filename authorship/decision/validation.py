"""Training a method on folds, to learn how far its scores can be trusted."""

import threading
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np

from authorship.arrays import Floats, Ints
from authorship.corpus.folds import PARTS, Fold, Passages, Splitter
from authorship.decision.calibration import STRANGER, Calibration, Cases, Labelled, Level, fit_member_weights
from authorship.decision.record import Record
from authorship.errors import CorpusError
from authorship.methods.method import Method, Scorer
from authorship.parallel import THREADS, on_threads
from authorship.progress import Progress, part, silent

CASE_SIZES = (1, 2, 3, 5, 8, 13, 20)
FEW_AUTHORS = 20
"""Under this many, leaving authors out eases the task too much, so accuracy needs folds that keep all."""

_STRANGERS_WANTED = 100
_PASSAGES_IN_ALL_FOLDS = 150_000
_TESTS_A_FOLD = 2000
_SCORES_A_LEVEL = 1_000_000
_FEWEST_CASES = 20


@dataclass(frozen=True)
class _Trial:
    """One fold's test passages, in order of author, with their scores."""

    candidates: Ints
    rows: Ints
    scores: Floats
    truth: Ints
    """A position in `candidates`, or STRANGER."""
    counts_known: bool
    """Whether its listed authors' texts count towards the figures, or only towards spotting strangers."""

    def whole_messages(self, passages: Passages) -> tuple[Ints, Ints]:
        """Where each message begins among the rows, and how many passages it has."""
        begins = np.flatnonzero(np.diff(passages.messages[self.rows], prepend=-1))
        return begins, np.diff(begins, append=len(self.rows))

    def runs(self, passages: Passages, size: int) -> tuple[Ints, Ints]:
        """The same for runs of one writer's passages. Those that overlap by more than half add little."""
        writers = passages.authors[self.rows]
        begins = np.flatnonzero(writers[size - 1 :] == writers[: max(len(writers) - size + 1, 0)])
        begins = begins[:: (size + 1) // 2]
        return begins, np.full(len(begins), size)


def fit_and_validate(
    method: Method[Any], passages: Passages, splitter: Splitter, progress: Progress = silent
) -> tuple[Scorer[Any], Calibration, Record]:
    """The method fitted on everything, and what the folds showed about it."""
    folds = _plan(passages, splitter)
    prepared = method.prepare(passages.texts, part(progress, 0.0, 0.1))
    reports = _JointProgress(part(progress, 0.1, 0.95), len(folds) + 1)

    def trial(fold: Fold, counts_known: bool, report: Progress) -> _Trial:
        candidates, authors = np.unique(passages.authors[fold.train], return_inverse=True)
        scores = method.fit(prepared, fold.train, authors, report).score_rows(prepared, fold.test)
        places = np.full(len(passages.names), STRANGER)
        places[candidates] = np.arange(len(candidates))
        report(1.0, "")
        truth = places[passages.authors[fold.test]]
        return _Trial(candidates, fold.test, scores.astype(np.float32, copy=False), truth, counts_known)

    everything = np.arange(len(passages.texts))
    scorer, *trials = joblib.Parallel(n_jobs=THREADS, require="sharedmem")(
        [joblib.delayed(method.fit)(prepared, everything, passages.authors, reports.one())]
        + [joblib.delayed(trial)(fold, counts_known, reports.one()) for fold, counts_known in folds]
    )
    progress(0.95, "Calibrating")
    lengths = np.array([len(text) for text in passages.texts])
    calibration = _calibrate(method, trials, passages, lengths)
    return scorer, calibration, _record(calibration, trials, passages, lengths)


def _plan(passages: Passages, splitter: Splitter) -> list[tuple[Fold, bool]]:
    """As few folds as give enough test texts and enough different strangers."""
    authors = len(passages.names)
    few = authors < FEW_AUTHORS
    wanted = -(-_STRANGERS_WANTED * PARTS // authors)
    count = max(2, min(PARTS, wanted, _PASSAGES_IN_ALL_FOLDS // len(passages.texts)))
    sizes = np.bincount(passages.authors)
    most = int(max(5, min(_TESTS_A_FOLD / authors, np.median(sizes))))
    folds = []
    if few:
        numbers = range(1 if passages.timed.all() else count)
        folds += [(splitter.fold(number, strangers=False, most_tests=most), True) for number in numbers]
    if authors > 2:
        numbers = range(min(PARTS, authors) if few else count)
        folds += [(splitter.fold(number, strangers=True, most_tests=most), not few) for number in numbers]
    tested = {
        author
        for fold, counts_known in folds
        for author in np.intersect1d(passages.authors[fold.test], passages.authors[fold.train])
        if counts_known
    }
    if len(tested) < 2:
        raise CorpusError(
            "Nothing is left to test on, so no answer could be trusted: at least two authors need "
            "two or more different messages each, or one long text. 50 an author is a good start."
        )
    return [(fold, counts_known) for fold, counts_known in folds if len(fold.test)]


def _calibrate(method: Method[Any], trials: list[_Trial], passages: Passages, lengths: Ints) -> Calibration:
    def labelled(size: int | None) -> tuple[Labelled, Labelled]:
        known, mixed = [], []
        for trial in trials:
            begins, sizes = trial.runs(passages, size) if size else trial.whole_messages(passages)
            room = max(_SCORES_A_LEVEL // (len(trials) * len(trial.candidates)), _TESTS_A_FOLD // (size or 1))
            step = max(1, len(begins) // room)
            cases = Cases.pooled(trial.scores, lengths[trial.rows], begins[::step], sizes[::step])
            truth = trial.truth[begins[::step]]
            if trial.counts_known and len(listed := np.flatnonzero(truth != STRANGER)):
                known.append((cases.take(listed), truth[listed]))
            if (trial.truth == STRANGER).any():
                mixed.append((cases, truth))
        return known, mixed

    # Members are weighed on whole messages: a steady, faint sign gains more from length than a loud one.
    whole = labelled(None)[0]
    usual_size = float(np.median(np.concatenate([cases.sizes for cases, _ in whole])))
    shares = np.array(method.member_shares)
    mixes = [shares, shares * np.isin(method.members, method.style_members)]
    weights, *style_weights = on_threads(lambda mix: fit_member_weights(whole, mix), filter(any, mixes))

    def level(size: int) -> Level | None:
        known, mixed = labelled(size)
        if size > 1 and sum(len(truth) for _, truth in known) < _FEWEST_CASES:
            return None
        return Level.fit(size, weights, usual_size, known, mixed)

    levels = [found for found in on_threads(level, CASE_SIZES) if found]
    # A size at which no stranger could be tried must not pass for one at which there are none.
    alike = [one for one in levels if (one.stranger_weights is None) == (levels[0].stranger_weights is None)]
    return Calibration(weights, style_weights[0] if style_weights else None, tuple(alike))


def _record(calibration: Calibration, trials: list[_Trial], passages: Passages, lengths: Ints) -> Record:
    """Attribute each held-out message as a whole, the way a questioned one is."""
    parts = []
    for trial in trials:
        begins, sizes = trial.whole_messages(passages)
        wanted = trial.counts_known | (trial.truth[begins] == STRANGER)
        begins, sizes = begins[wanted], sizes[wanted]
        cases = Cases.pooled(trial.scores, lengths[trial.rows], begins, sizes)
        rows = trial.rows[begins]
        parts.append(
            Record.of(
                calibration,
                cases,
                trial.truth[begins],
                trial.candidates,
                passages.messages[rows],
                passages.authors[rows],
            )
        )
    return Record.joined(parts)


class _JointProgress:
    """Adds up the progress of fits that run side by side."""

    def __init__(self, progress: Progress, count: int) -> None:
        self._progress, self._count = progress, count
        self._done: list[float] = []
        self._lock = threading.Lock()

    def one(self) -> Progress:
        place = len(self._done)
        self._done.append(0.0)

        def report(share: float, _: str) -> None:
            with self._lock:
                self._done[place] = max(self._done[place], share)
                self._progress(sum(self._done) / self._count, "Training, and testing on held-out messages")

        return report
