"""A model's figures on a test file."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from authorship.attribution.answers import copies_of
from authorship.attribution.scoring import ScoredCases, in_chunks
from authorship.corpus.corpus import Corpus
from authorship.corpus.questioned import QuestionedTexts
from authorship.decision import metrics
from authorship.decision.metrics import rates
from authorship.decision.predictions import Predictions
from authorship.decision.threshold import curve
from authorship.errors import CorpusError
from authorship.text.copies import EDITED_COPY

if TYPE_CHECKING:
    from authorship.attribution.model import Model


def evaluate(model: "Model", test: Corpus | pd.DataFrame) -> pd.DataFrame:
    """`recall_at_90` takes the best threshold for this file; `precision` and `recall` are `attribute`'s."""
    messages = (test if isinstance(test, Corpus) else Corpus.from_frame(test)).messages
    record = record_on(model, messages)
    strangers = float(record.by_stranger.mean())
    points = curve(record, strangers)
    reached = points["recall"][(points["precision"] >= 0.9 - 1e-9) & (points["threshold"] > 0)]
    rule = model.suited_rule(model.rule, record.posteriors, messages["text"].iloc[record.messages].tolist())
    thresholds = model.thresholds(rule, record.posteriors)
    named = record.posteriors.named(rule.strangers, thresholds)
    precision, recall, _ = rates(record, named, strangers)
    figures = {
        "texts": len(record),
        "strangers": strangers,
        "accuracy": metrics.accuracy(record).value,
        "top_3": metrics.accuracy(record, top=3).value,
        "top_5": metrics.accuracy(record, top=5).value,
        "macro_f1": metrics.macro_f1(record),
        "recall_at_90": float(reached.max()) if len(reached) else 0.0,
        "calibration_error": metrics.calibration_error(record, strangers),
        "threshold": float(np.median(thresholds)),
        "precision": precision.value,
        "recall": recall.value,
        "already_known": int((copies_of(model, messages["text"].tolist())[1] >= EDITED_COPY).sum()),
    }
    return pd.DataFrame([figures])


def record_on(model: "Model", messages: pd.DataFrame) -> Predictions:
    """A text too thin to be judged counts as unanswered, and as a miss."""
    names = pd.Index(model.authors)
    writers = pd.Index(messages["author"].replace(model.card.known_as))
    authors = names.append(writers.unique().difference(names)).get_indexer(writers)
    listed = authors < len(names)
    if not listed.any():
        raise CorpusError(
            "None of the test file's authors is known to the model. Check how the names are spelled."
        )

    def predicted(scored: ScoredCases, texts: slice) -> Predictions:
        rows = texts.start + scored.judged_cases
        everyone = np.arange(len(model.population))
        return Predictions.of(
            model.posteriors(scored.probes),
            scored.probes,
            model.calibration,
            model.population,
            everyone,
            rows,
            authors[rows],
        )

    questioned = QuestionedTexts.of_messages(messages).mentioning(model.authors)
    judged = Predictions.joined(in_chunks(model, questioned, predicted))
    refused = np.setdiff1d(np.arange(len(messages)), judged.messages)
    lengths = messages["text"].str.len().to_numpy()[refused]
    return Predictions.joined(
        [judged, Predictions.refused(refused, authors[refused], listed[refused], lengths)]
    )
