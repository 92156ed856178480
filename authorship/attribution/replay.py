"""Single held-out messages, with the result that each got while it was kept out of training.

The final model has learned every known message, so scoring one of them anew would flatter it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.attribution.case import Answer
from authorship.attribution.model import Model
from authorship.attribution.wording import DONT_KNOW
from authorship.decision.calibration import chance_listed
from authorship.decision.threshold import Rule


@dataclass(frozen=True)
class Replay:
    text: str
    answer: Answer
    author: str
    stranger: bool
    """Whether the author had been left out of that test altogether."""


def draw(model: Model, rule: Rule, seed: int) -> int:
    """A random entry of the model's record; a stranger's as often as the rule expects one."""
    return int(np.random.default_rng(seed).choice(len(model.record), p=model.record.worth(rule.strangers)))


def replay(model: Model, rule: Rule, entry: int) -> Replay:
    row, point = _entries(model, rule, np.array([entry])).iloc[0], model.operating_point(rule)
    probability = float(row["probability"])
    named = probability >= point.threshold
    reason = f"The best candidate has {probability:.1%}, under the threshold of {point.threshold:.1%}."
    answer = Answer(
        author=row["candidate"] if named else "",
        candidate=row["candidate"],
        probability=probability,
        reason="" if named else reason,
        someone_else=float(1 - chance_listed(model.record.listed[[entry]], rule.strangers)[0]),
        threshold=point.threshold,
        notes=tuple(filter(None, [point.caveat, model.card.testing * bool(model.card.lone_documents)])),
    )
    return Replay(row["text"], answer, row["author"], bool(row["stranger"]))


def near_threshold(model: Model, rule: Rule, each_side: int = 4) -> pd.DataFrame:
    """The held-out messages just above and just under the threshold, likeliest first.

    Columns: `text, probability, outcome, candidate, author, stranger`.
    """
    record, threshold = model.record, model.operating_point(rule).threshold
    chances = record.probabilities(rule.strangers)
    entries = np.flatnonzero(record.worth(rule.strangers) > 0)
    entries = entries[np.argsort(np.abs(chances[entries] - threshold), kind="stable")]
    entries = entries[~pd.Index(record.messages[entries]).duplicated()]
    named = chances[entries] >= threshold
    nearest = np.concatenate([entries[named][:each_side], entries[~named][:each_side]])
    table = _entries(model, rule, nearest)
    given = np.where(record.right[nearest], "Right name", "Wrong name")
    table.insert(2, "outcome", np.where(chances[nearest] >= threshold, given, DONT_KNOW))
    return table.sort_values("probability", ascending=False, kind="stable", ignore_index=True)


def _entries(model: Model, rule: Rule, entries: Ints) -> pd.DataFrame:
    record = model.record
    return pd.DataFrame(
        {
            "text": [model.texts[at] for at in record.messages[entries]],
            "probability": record.probabilities(rule.strangers)[entries],
            "candidate": [model.authors[at] for at in record.candidates[entries]],
            "author": [model.authors[at] for at in record.authors[entries]],
            "stranger": record.by_stranger[entries],
        }
    )
