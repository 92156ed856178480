"""When to name the best candidate and when to say "don't know" (Schwartz et al., section 5).

Precision is right answers over answers given. Recall is right answers over all texts by known authors.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.decision.metrics import Share, wilson
from authorship.decision.record import Record
from authorship.errors import SettingError

LOWEST_TARGETED = 0.5
"""Precision is an average, so a target alone could let through a name that is likelier wrong than right."""

_FEWEST_AUTHORS = 4
_FEWEST_ANSWERS = 30


@dataclass(frozen=True)
class Rule:
    """The analyst's choice. A `threshold`, if given, takes the place of the target `precision`."""

    strangers: float = 0.2
    """The expected share of questioned texts whose writer is not in the list."""
    precision: float = 0.9
    threshold: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.strangers < 1:
            raise SettingError(
                f"The share of strangers is {self.strangers}; give 0 or more and under 1, like 0.2."
            )
        if not 0 < self.precision < 1:
            raise SettingError(
                f"The target precision is {self.precision}; give a share between 0 and 1, like 0.9."
            )
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise SettingError(
                f"The threshold is {self.threshold}; give a probability from 0 to 1, like 0.7."
            )

    def changed(
        self,
        *,
        strangers: float | None = None,
        precision: float | None = None,
        threshold: float | None = None,
    ) -> "Rule":
        """This rule with the given settings in place of its own."""
        if precision is not None and threshold is not None:
            raise SettingError("Give a target precision or a threshold, not both.")
        return Rule(
            self.strangers if strangers is None else strangers,
            self.precision if precision is None else precision,
            self.threshold if precision is None and threshold is None else threshold,
        )


@dataclass(frozen=True)
class OperatingPoint:
    """What a rule did on held-out messages."""

    rule: Rule
    threshold: float
    precision: Share
    recall: Share
    strangers_named: Share
    right: float
    wrong: float
    """Shares of all questioned texts, strangers' included."""
    caveat: str
    """Why these figures are no promise, or "" if they are one."""

    @property
    def unanswered(self) -> float:
        return max(0.0, 1 - self.right - self.wrong)

    @property
    def summary(self) -> str:
        """What to expect, in plain sentences."""
        rule = f"A name is given at a chance of {self.threshold:.1%} or more."
        if self.caveat:
            return f"{rule} {self.caveat}"
        if not self.precision.count:
            return f"{rule} No held-out message reached that."
        return (
            f"{rule} On held-out messages, with {self.rule.strangers:.0%} by strangers, {self.precision} "
            f"of the names were right, and {self.recall} of the known authors' messages got the right name."
        )


def curve(record: Record, strangers: float) -> pd.DataFrame:
    """Precision and recall at every threshold that makes a difference, from the highest down.

    `answers` is how many independent held-out answers the precision rests on.
    """
    chances, worth = record.probabilities(strangers), record.worth(strangers)
    order = np.flatnonzero(worth > 0)
    order = order[np.argsort(-chances[order], kind="stable")]
    chances, worth, right = chances[order], worth[order], record.right[order]
    answered = np.cumsum(worth)
    table = pd.DataFrame(
        {
            "threshold": chances,
            "precision": np.cumsum(worth * right) / answered,
            "recall": np.cumsum(right) / max((~record.by_stranger).sum(), 1),
            "answered": answered,
            "answers": answered**2 / np.cumsum(worth**2) * record.independent_share(),
        }
    )
    return table.iloc[np.flatnonzero(np.diff(chances, append=-1))].reset_index(drop=True)


def operating_point(record: Record, rule: Rule, author_count: int) -> OperatingPoint:
    threshold, caveat = rule.threshold, ""
    if threshold is None:
        threshold, caveat = _threshold_for(curve(record, rule.strangers), rule.precision)
    if not record.by_stranger.any() and (rule.strangers or author_count == 2):
        caveat = (
            f"With {author_count} authors, no stranger could be tried. The answer only chooses between them, "
            "and cannot tell whether someone else wrote the text. No precision is promised."
        )
    elif rule.strangers and author_count < _FEWEST_AUTHORS:
        caveat = (
            f"{author_count} authors are too few to learn what strangers look like. No precision is promised."
        )
    return measured_at(record, rule, threshold, caveat)


def measured_at(record: Record, rule: Rule, threshold: float, caveat: str = "") -> OperatingPoint:
    worth, named = record.worth(rule.strangers), record.probabilities(rule.strangers) >= threshold
    right = named & record.right
    return OperatingPoint(
        rule,
        threshold,
        precision=Share.of(record, right, worth * named),
        recall=Share.of(record, right, 1.0 * ~record.by_stranger),
        strangers_named=Share.of(record, named, 1.0 * record.by_stranger),
        right=float(worth @ right),
        wrong=float(worth @ (named & ~right)),
        caveat=caveat,
    )


def _threshold_for(table: pd.DataFrame, target: float) -> tuple[float, str]:
    """The lowest threshold whose precision reaches the target with a standard error to spare."""
    table = table[table["threshold"] >= LOWEST_TARGETED]
    low, _ = wilson(table["precision"].to_numpy(), table["answers"].to_numpy(), errors=1.0)
    enough = table["answers"].to_numpy() >= _FEWEST_ANSWERS
    if (met := np.flatnonzero(enough & (low >= target))).size:
        lowest = met[-1] == len(table) - 1
        return LOWEST_TARGETED if lowest else float(table["threshold"].iloc[met[-1]]), ""
    caveat = (
        f"The held-out messages cannot show that {target:.0%} of answers are right, so that is not promised. "
        "Add messages, or lower the target."
    )
    thresholds, reached = table["threshold"].to_numpy(), table["precision"].to_numpy() >= target
    if (near := np.flatnonzero(enough & reached)).size:
        return float(thresholds[near[low[near].argmax()]]), caveat
    # With no support at all, each single answer must reach the target, and pass those seen to fall short.
    floor = thresholds[reached].min() if reached.any() else np.nextafter(thresholds.max(initial=0.0), 1)
    return float(max(target, floor, LOWEST_TARGETED)), caveat
