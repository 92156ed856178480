"""Single held-out messages, with the result that each got while it was kept out of training.

The final model has learned every known message, so scoring one of them anew would flatter it.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.attribution.case import Answer
from authorship.attribution.trained import Trained
from authorship.attribution.wording import DONT_KNOW
from authorship.decision.threshold import Rule


@dataclass(frozen=True)
class Replay:
    text: str
    answer: Answer
    author: str
    stranger: bool
    """Whether the author had been left out of that test altogether."""


def draw(model: Trained, rule: Rule, seed: int) -> int:
    """A random entry of the model's record; a stranger's as often as the rule expects one."""
    return int(
        np.random.default_rng(seed).choice(len(model.record), p=model.record.sample_weights(rule.strangers))
    )


def replay(model: Trained, rule: Rule, entry: int) -> Replay:
    entries = np.array([entry])
    row, findings = _entries(model, rule, entries).iloc[0], model.record.findings.take(entries)
    answer = Answer.of(model, findings, rule)
    caveat = model.operating_points(rule, findings)[0][0].caveat if answer.author else ""
    answer = replace(
        answer,
        reason=answer.reason or model.screen.examine([row["text"]])[0][0],
        notes=tuple(filter(None, [caveat, model.card.testing if model.card.lone_documents else ""])),
    )
    return Replay(row["text"], answer, row["author"], bool(row["stranger"]))


def near_threshold(model: Trained, rule: Rule, each_side: int = 4) -> pd.DataFrame:
    """The held-out messages just above and just under the threshold, likeliest first.

    Columns: `text, probability, outcome, candidate, author, stranger`.
    """
    record = model.record
    margins = record.probabilities(rule.strangers) - model.thresholds(rule, record.findings)
    entries = np.flatnonzero(
        (record.sample_weights(rule.strangers) > 0) & record.findings.named(rule.strangers, 0.0)
    )
    entries = entries[np.argsort(np.abs(margins[entries]), kind="stable")]
    entries = entries[~pd.Index(record.messages[entries]).duplicated()]
    named = margins[entries] >= 0
    nearest = np.concatenate([entries[named][:each_side], entries[~named][:each_side]])
    table = _entries(model, rule, nearest)
    given = np.where(record.right[nearest], "Right name", "Wrong name")
    table.insert(2, "outcome", np.where(margins[nearest] >= 0, given, DONT_KNOW))
    return table.sort_values("probability", ascending=False, kind="stable", ignore_index=True)


def _entries(model: Trained, rule: Rule, entries: Ints) -> pd.DataFrame:
    record = model.record
    return pd.DataFrame(
        {
            "text": [model.texts[at] for at in record.messages[entries]],
            "probability": record.probabilities(rule.strangers)[entries],
            "candidate": [model.authors[at] if at >= 0 else "" for at in record.candidates[entries]],
            "author": [model.name_of(at) for at in record.authors[entries]],
            "stranger": record.by_stranger[entries],
        }
    )
