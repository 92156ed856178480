"""Held-out cases, with the result that each got while it was kept out of training.

The final model has learned every known message, so scoring one of them anew would flatter it.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.attribution.case import Answer
from authorship.attribution.model import Model
from authorship.attribution.wording import DONT_KNOW
from authorship.decision.predictions import Predictions
from authorship.decision.threshold import Rule

_EDGES = np.arange(26) / 25
_SIMULATED_AS = 1000


@dataclass(frozen=True)
class Replay:
    text: str
    answer: Answer
    author: str
    stranger: bool
    """Whether the author had been left out of that test altogether."""


def draw(model: Model, rule: Rule, seed: int) -> int:
    """A random entry of the model's record; a stranger's as often as the rule expects one."""
    return int(
        np.random.default_rng(seed).choice(
            len(model.out_of_fold), p=model.out_of_fold.sample_weights(rule.strangers)
        )
    )


def replay(model: Model, rule: Rule, entry: int) -> Replay:
    tried = model.out_of_fold.take(np.array([entry]))
    row, posteriors = _described(model, rule, tried).iloc[0], tried.posteriors
    answer = Answer.of(model, posteriors, rule)
    caveat = model.operating_points(rule, posteriors)[0][0].caveat if answer.author else ""
    answer = replace(
        answer,
        reason=answer.reason or model.validator.examine([row["text"]])[0][0],
        notes=tuple(filter(None, [caveat, model.card.testing if model.card.lone_documents else ""])),
    )
    return Replay(row["text"], answer, row["author"], bool(row["stranger"]))


def near_threshold(model: Model, rule: Rule, size: int | None = None, each_side: int = 4) -> pd.DataFrame:
    """The held-out cases of `size` just above and just under their threshold, likeliest first.

    Columns: `text` (one of the case's messages), `probability, outcome, candidate, author, stranger`.
    """
    record = model.predictions(rule, size)
    thresholds = model.operating_point(rule, size).thresholds(record.posteriors.reference_free)
    margins = record.probabilities(rule.strangers) - thresholds
    counted = (record.sample_weights(rule.strangers) > 0) & record.posteriors.named(rule.strangers, 0.0)
    entries = np.flatnonzero(counted & ~record.simulated)  # Simulated strangers have no text.
    entries = entries[np.argsort(np.abs(margins[entries]), kind="stable")]
    entries = entries[~pd.Index(record.messages[entries]).duplicated()]
    named = margins[entries] >= 0
    nearest = np.concatenate([entries[named][:each_side], entries[~named][:each_side]])
    table = _described(model, rule, record.take(nearest))
    given = np.where(record.right[nearest], "Right name", "Wrong name")
    table.insert(2, "outcome", np.where(margins[nearest] >= 0, given, DONT_KNOW))
    return table.sort_values("probability", ascending=False, kind="stable", ignore_index=True)


def chance_histogram(model: Model, rule: Rule, size: int | None = None) -> pd.DataFrame:
    """The best candidate's chance in the held-out cases of `size`: `kind, from, to, cases, named`.

    A case that gets no name at any threshold counts as a chance of 0. Where some strangers are simulated, all
    the strangers count as 1,000 together.
    """
    record = model.predictions(rule, size)
    chances = record.probabilities(rule.strangers) * record.posteriors.named(rule.strangers, 0.0)
    thresholds = model.operating_point(rule, size).thresholds(record.posteriors.reference_free)
    named, weights = record.posteriors.named(rule.strangers, thresholds), _case_weights(record)
    kinds = {
        "Right answers": record.right,
        "Mix-ups": ~record.right & ~record.by_stranger & (record.candidates >= 0),
        "Strangers": record.by_stranger,
    }
    rows = [
        (kind, *row)
        for kind, own in kinds.items()
        if own.any()
        for row in zip(
            _EDGES[:-1],
            _EDGES[1:],
            *(_counts(chances, weights * rows) for rows in (own, own & named)),
            strict=True,
        )
    ]
    return pd.DataFrame(rows, columns=["kind", "from", "to", "cases", "named"])


def _case_weights(record: Predictions) -> Floats:
    if not record.simulated.any():
        return np.ones(len(record))
    return np.where(record.by_stranger, _SIMULATED_AS * 2 * record.sample_weights(0.5), 1.0)


def _counts(chances: Floats, weights: Floats) -> Floats:
    return np.histogram(chances.clip(0, 1), _EDGES, weights=weights)[0]


def _described(model: Model, rule: Rule, record: Predictions) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "text": [model.texts[at] for at in record.messages],
            "probability": record.probabilities(rule.strangers),
            "candidate": [model.authors[at] if at >= 0 else "" for at in record.candidates],
            "author": [model.name_of(at) for at in record.authors],
            "stranger": record.by_stranger,
        }
    )
