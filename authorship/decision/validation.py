"""Training a method on folds, to learn how far its scores can be trusted."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.corpus.folds import Fold, Passages, Splitter
from authorship.decision.calibration import Calibration
from authorship.decision.input_validation import InputValidator
from authorship.decision.out_of_fold import FoldResult, OutOfFold, plan, stand_ins
from authorship.decision.population import Population
from authorship.decision.predictions import Predictions
from authorship.decision.suspect_ratios import SuspectRatios
from authorship.decision.whitening import Whitening
from authorship.features.function_words import function_words
from authorship.features.style_profile import StyleProfile
from authorship.methods.method import Method, Scorer
from authorship.parallel import THREADS
from authorship.progress import JointProgress, Progress, part, silent
from authorship.text.streams import Texts

_MOST_SIDE_BY_SIDE = 12_000_000
"""In characters. Past this, fits take turns, to spare memory."""


@dataclass(frozen=True)
class Validated:
    """The method fitted on everything, and what the folds showed about it."""

    scorer: Scorer[Any]
    profile: StyleProfile
    whitening: Whitening
    calibration: Calibration
    out_of_fold: Predictions
    """Of whole messages."""
    out_of_fold_by_size: tuple[Predictions, ...]
    """For each level of the calibration, of cases of its size."""
    timed: Bools
    lone_documents: list[int]


def fit_and_validate(
    method: Method[Any],
    messages: pd.DataFrame,
    validator: InputValidator,
    population: Population,
    progress: Progress = silent,
) -> Validated:
    """`messages` has each author as their number."""
    passages = Passages.of(messages, validator.passage_length)
    splitter = Splitter(passages, stand_ins=stand_ins(population))
    folds = plan(passages, splitter, population, method.most_folds)
    prepared, profile, profiles, lengths = _prepare(method, Texts(passages.texts), part(progress, 0.0, 0.1))
    texts, preprocessing = messages["text"].tolist(), method.preprocessing(prepared)
    reports = JointProgress(part(progress, 0.1, 0.95), "Training, and testing on held-out messages")

    def trial(fold: Fold, counts_known: bool, report: Progress) -> FoldResult:
        candidates, authors = np.unique(passages.authors[fold.train], return_inverse=True)
        scorer = method.fit(prepared, fold.train, authors, report)
        whitening = Whitening.fit(profiles[fold.train], authors)
        judged = judgeable.result()[0][passages.messages[fold.test]]
        rows, refused = fold.test[judged], fold.test[~judged]
        scores = scorer.score_rows(prepared, rows)
        writers = np.full(len(texts), -1)
        writers[passages.messages[fold.train]] = passages.authors[fold.train]
        ratios = SuspectRatios.of(population, texts, writers, preprocessing)
        report(1.0, "")
        return FoldResult(
            candidates,
            ratios,
            rows,
            passages.authors[rows],
            passages.messages[rows],
            scores.astype(np.float32, copy=False),
            whitening.whitened(profiles[rows]),
            whitening.centres,
            refused[np.unique(passages.messages[refused], return_index=True)[1]],
            counts_known,
        )

    everything = np.arange(len(passages.texts))
    fits = [
        joblib.delayed(trial)(fold, counts_known, reports.one(fold.train)) for fold, counts_known in folds
    ]
    whole = joblib.delayed(method.fit)(prepared, everything, passages.authors, reports.one(everything))
    tested = np.unique(passages.messages[np.concatenate([fold.test for fold, _ in folds])])
    with ThreadPoolExecutor(1) as beside:
        judgeable = beside.submit(_judgeable, validator, messages["text"], tested)
        if lengths.sum() > _MOST_SIDE_BY_SIDE:
            *trials, scorer = joblib.Parallel(n_jobs=1)([*fits, whole])
        else:
            scorer, *trials = joblib.Parallel(n_jobs=THREADS, require="sharedmem")([whole, *fits])
    del fits, whole
    prepared = None  # The largest thing in memory.
    progress(0.95, "Calibrating")
    rare = judgeable.result()[1]
    held_out = OutOfFold(trials, texts, passages, lengths, validator, population, rare)
    whitening = Whitening.fit(profiles, passages.authors)
    return Validated(
        scorer, profile, whitening, *held_out.calibrate(method), passages.timed, splitter.lone_documents
    )


def _prepare(method: Method[Any], texts: Texts, progress: Progress) -> tuple[Any, StyleProfile, Floats, Ints]:
    """The texts as the method needs them; their style profiles and lengths, as the method reads them."""
    prepared = method.prepare(texts, progress)
    preprocessing = method.preprocessing(prepared)
    seen = preprocessing.apply(texts)
    return prepared, *StyleProfile.learn(seen, function_words(texts)), preprocessing.lengths(seen)


def _judgeable(validator: InputValidator, texts: pd.Series, tested: Ints) -> tuple[Bools, Bools]:
    """For each message: whether it was tested and can be judged, and whether it is in a rare language."""
    reasons, rare = validator.examine(texts.iloc[tested].tolist())
    passed, rare_language = np.zeros((2, len(texts)), bool)
    passed[tested], rare_language[tested] = [not reason for reason in reasons], rare
    return passed, rare_language
