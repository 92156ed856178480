"""Why a case got its candidate: the model's own sums, the habits matched, and the candidate's record."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.attribution.case import Case
from authorship.decision.metrics import Share
from authorship.decision.threshold import Rule
from authorship.errors import SettingError

MOST_TEXTS_SEARCHED = 50


@dataclass(frozen=True)
class Contrast:
    """The candidate against one rival, in the softmax's log odds. Characters and remainder add up to it."""

    candidate: str
    rival: str
    margin: float
    characters: list[Floats]
    """For each questioned text, each character's part. Positive speaks for the candidate."""
    remainder: float
    """What no character carries, such as the length and each author's bias."""
    members: pd.Series
    """The same margin, split by the method's members."""


@dataclass(frozen=True)
class TrackRecord:
    """How the candidate fared on held-out messages of about the questioned length."""

    shortest: int
    longest: int
    found: Share
    """Of the candidate's own messages, the share for which they came first."""
    right_when_named: Share
    """Of the messages for which the rule named the candidate, the share that were theirs."""


@dataclass(frozen=True)
class StyleOpinion:
    """The best author by the members that see no content words."""

    author: str
    agrees: bool
    candidate_rank: int
    """Where it puts the case's candidate, from 1."""
    accuracy: Share
    """How often it is right on single held-out messages."""


def contrast(case: Case, rival: str | None = None) -> Contrast:
    """The evidence for the candidate against `rival`, by default the runner-up."""
    model, questioned, calibration = case.model, case.questioned, case.model.calibration
    if not case.judged:
        raise SettingError(f"There is no evidence to show. {case.answer().reason}")
    if rival is None:
        rival = str(case.candidates()["author"].iloc[1])
    if rival not in model.authors:
        raise SettingError(
            f"The model has no author named {rival!r}. Choose one of its authors as the rival."
        )
    other = model.authors.index(rival)
    if other == case.candidate:
        raise SettingError(f"{rival!r} is the best candidate. Choose another author as the rival.")
    level = calibration.levels[calibration.level_numbers(case.pooled.sizes)[0]]
    weights = calibration.weights * level.scale(case.pooled)[0]
    members = (case.pooled.scores[0, case.candidate] - case.pooled.scores[0, other]) * weights
    characters: list[Floats] = [np.zeros(len(text)) for text in questioned.texts]
    for text, spans, parts in zip(questioned.texts, questioned.spans, characters, strict=True):
        for begin, end in spans:
            if (found := model.scorer.explain(text[begin:end], case.candidate, other)) is not None:
                parts[begin:end] = found @ weights / len(questioned.scores)
    margin = float(members.sum())
    remainder = margin - float(sum(parts.sum() for parts in characters))
    by_member = pd.Series(members, index=model.card.members)
    return Contrast(model.authors[case.candidate], rival, margin, characters, remainder, by_member)


def habits(case: Case) -> pd.DataFrame:
    """The candidate's signatures and patterns in the first judged texts: `Habits.matched`, with `message`."""
    model, questioned = case.model, case.questioned
    found = [
        model.habits.matched(questioned.texts[at], model.authors[case.candidate]).assign(message=at + 1)
        for at in questioned.judged[:MOST_TEXTS_SEARCHED]
    ]
    return pd.concat(found, ignore_index=True)


def track_record(case: Case, rule: Rule | None = None) -> TrackRecord:
    """On single messages from two thirds to one and a half times as long as the case's typical one."""
    point, questioned = case.model.operating_point(rule), case.questioned
    length = np.median([len(questioned.texts[at].strip()) for at in questioned.judged])
    shortest, longest = int(length / 1.5), int(length * 1.5)
    record = case.model.record
    alike = (shortest <= record.lengths) & (record.lengths <= longest)
    own = alike & (record.authors == case.candidate) & ~record.by_stranger
    named = alike & (record.candidates == case.candidate)
    named &= record.probabilities(point.rule.strangers) >= point.threshold
    return TrackRecord(
        shortest,
        longest,
        found=Share.of(record, record.right, 1.0 * own),
        right_when_named=Share.of(record, record.right, record.worth(point.rule.strangers) * named),
    )


def style_opinion(case: Case) -> StyleOpinion | None:
    """None for a method that has no such members."""
    model = case.model
    if model.calibration.style_weights is None:
        return None
    order = np.argsort(-case.pooled.logits(model.calibration.style_weights)[0], kind="stable").tolist()
    rank, known = order.index(case.candidate) + 1, model.record.known
    return StyleOpinion(model.authors[order[0]], rank == 1, rank, Share.of(known, known.style_right))
