"""When to name the best candidate and when to say "don't know" (Schwartz et al., section 5)."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
import pandas as pd

from authorship.arrays import Floats, sigmoid
from authorship.decision.metrics import MARGIN, Share, Tally, rates
from authorship.decision.predictions import Predictions
from authorship.decision.trial_strangers import Trials
from authorship.errors import SettingError

LOWEST_TARGETED = 0.5
"""Precision is an average, so a target alone could let through a name that is likelier wrong than right."""
MOST_STRANGERS_NAMED = 0.1
"""Where strangers are expected to be few, a target precision alone would let many of them be named. This is
the product's promise, and no fitted number."""

NO_STRANGERS_TRIED = (
    "Nothing shows how often a stranger would be named, so no name is given. For a long text, that takes "
    "texts by eight or more people of the suspects' circle: add other people's to the suspects' file."
)
ONLY_CHOOSES = (
    "This takes the writer to be one of the known authors. The answer only chooses between them, "
    "and cannot tell whether someone else wrote the text."
)

_NOT_PROMISED = (
    "The held-out cases cannot show that {:.0%} of answers are right, so that is not promised. "
    "More known messages would help."
)
_OPTIMISTIC_BIAS = (
    "Long texts are told apart partly by their subjects, and these could not be tested on later ones. The "
    "figures are too kind for a text on a new subject, so no precision is promised."
)
_FEWEST_ANSWERS = 30
"""A precision is not promised on fewer. Thirty without an error just show 90%, with 95% confidence."""


class Limit(Enum):
    HAND = auto()
    PRECISION = auto()
    STRANGERS = auto()
    EVEN_ODDS = auto()


@dataclass(frozen=True)
class Rule:
    """When to give a name: the analyst's choice.

    Parameters
    ----------
    strangers
        The expected share of questioned texts whose writer is not a suspect. 0 states that there are none.
    precision
        The share of the names given that must be right. The threshold is set to match.
    threshold
        In its place, the lowest probability at which a name is given.
    by_size
        Pairs of a size of case, one of `Model.case_sizes`, and a threshold that holds for that size alone.

    Examples
    --------
    >>> Rule(strangers=0.5).changed(threshold=0.8)
    Rule(strangers=0.5, precision=0.9, threshold=0.8, by_size=())
    >>> rule = Rule().with_threshold_for(20, 0.6)
    >>> rule.for_size(20).threshold, rule.for_size(1).threshold
    (0.6, None)
    """

    strangers: float = 0.2
    precision: float = 0.9
    threshold: float | None = None
    by_size: tuple[tuple[int, float], ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.strangers < 1:
            raise SettingError(
                f"The share of strangers is {self.strangers}; give 0 or more and under 1, like 0.2."
            )
        if not 0 < self.precision < 1:
            raise SettingError(
                f"The target precision is {self.precision}; give a share between 0 and 1, like 0.9."
            )
        for threshold in (self.threshold, *dict(self.by_size).values()):
            if threshold is not None and not 0 <= threshold <= 1:
                raise SettingError(f"The threshold is {threshold}; give a probability from 0 to 1, like 0.7.")

    def changed(
        self,
        *,
        strangers: float | None = None,
        precision: float | None = None,
        threshold: float | None = None,
    ) -> "Rule":
        """This rule with the given settings in place of its own, for cases of every size."""
        if precision is not None and threshold is not None:
            raise SettingError("Give a target precision or a threshold, not both.")
        return Rule(
            self.strangers if strangers is None else strangers,
            self.precision if precision is None else precision,
            self.threshold if precision is None and threshold is None else threshold,
            self.by_size if precision is None and threshold is None else (),
        )

    def with_threshold_for(self, size: int, threshold: float) -> "Rule":
        """This rule with a threshold for cases of one size. Other sizes keep theirs."""
        return replace(self, by_size=tuple(sorted((dict(self.by_size) | {size: threshold}).items())))

    def for_size(self, size: int) -> "Rule":
        """What this rule comes to for cases of one size."""
        return Rule(self.strangers, self.precision, dict(self.by_size).get(size, self.threshold))


@dataclass(frozen=True)
class OperatingPoint:
    """What a rule did on held-out cases of one size."""

    rule: Rule
    threshold: float
    precision: Share
    recall: Share
    strangers_named: Share
    right: float
    wrong: float
    """Shares of all questioned cases, strangers' included."""
    caveat: str
    """Why these figures are no promise, or "" if they are one."""
    limit: Limit = Limit.HAND
    cases: str = "single messages"
    """The size of the cases, in words."""
    reference_free: bool = False
    """Whether most of the strangers are from the reference-free ratio's trials, and not the model's own."""
    strangers_tried: bool = True
    """If not, no name is given while strangers are expected."""
    ends: tuple[float, float] | None = None
    """The thresholds for a case that rests on the classifier alone, and on the reference-free ratio alone.
    Without them, every case has `threshold`."""

    def thresholds(self, reference_free: Floats) -> Floats:
        """For cases that rest so far on the reference-free ratio."""
        if self.ends is None:
            return np.full(len(reference_free), self.threshold)
        return _between(*self.ends, reference_free)

    def unpromised(self, reason: str) -> "OperatingPoint":
        """With a further reason, if it is not empty, why the figures are no promise."""
        return replace(self, caveat=f"{self.caveat} {reason}".strip())

    @property
    def unanswered(self) -> float:
        return max(0.0, 1 - self.right - self.wrong)

    @property
    def wrong_at_most(self) -> float:
        """The share of wrong names at the lower end of the precision's interval. NaN if there is none."""
        if not self.precision.low > 0:
            return np.nan
        return (self.right + self.wrong) * (1 - self.precision.low)

    @property
    def binding(self) -> str:
        """Which limit set the threshold, as a clause."""
        return {
            Limit.HAND: "set by hand",
            Limit.PRECISION: f"set by the target of {100 * self.rule.precision:g}% of names right",
            Limit.STRANGERS: f"set so that at most {MOST_STRANGERS_NAMED:.0%} of strangers are named",
            Limit.EVEN_ODDS: "the lowest that a target ever gives",
        }[self.limit]

    @property
    def summary(self) -> str:
        """What to expect, in plain sentences."""
        if self.rule.strangers and not self.strangers_tried and self.rule.threshold is None:
            return self.caveat
        rule = f"A name is given at a chance of {self.threshold:.1%} or more, {self.binding}."
        if self.caveat:
            return f"{rule} {self.caveat}"
        if not self.precision.count:
            return f"{rule} No held-out case reached that."
        return (
            f"{rule} On held-out {self.cases}, with {100 * self.rule.strangers:.3g}% by strangers, "
            f"{self.precision} of the names were right, and {self.recall} of the known authors' got the "
            "right name."
        )


def curve(record: Predictions, strangers: float) -> pd.DataFrame:
    """Precision, recall and strangers named at each threshold that matters, from the highest down.

    `answers` is how many different held-out answers they rest on. `precision_low` and `strangers_high` leave
    the margin that a target must meet.
    """
    chances, weights = record.probabilities(strangers), record.sample_weights(strangers)
    order = np.flatnonzero((weights > 0) & record.posteriors.named(strangers, 0.0))
    order = order[np.argsort(-chances[order], kind="stable")]
    tally = Tally.of(record, order)
    precision, precision_low, _ = tally.precision(strangers, MARGIN)
    named, _, named_high = tally.named_strangers(MARGIN)
    columns = {
        "precision": precision,
        "recall": tally.recall(1.0)[0],
        "answered": np.append(0, np.cumsum(weights[order])),
        "answers": (tally.right + tally.wrong) * tally.distinct_share,
        "strangers_named": named,
        "precision_low": precision_low,
        "strangers_high": named_high,
    }
    table = pd.DataFrame({"threshold": chances[order]} | {name: one[1:] for name, one in columns.items()})
    return table.iloc[np.flatnonzero(np.diff(chances[order], append=-1))].reset_index(drop=True)


def operating_point(
    record: Predictions, rule: Rule, trials: Trials | None = None, *, optimistic_bias: bool = False
) -> OperatingPoint:
    """The held-out cases ask for a threshold, and so do the `trials` of the reference-free ratio.

    A case's own lies between the two, as far as it rests on that ratio. Where the held-out cases are
    `optimistic_bias`, they cannot lower it under the target: each name must reach that by itself.
    """
    tried = bool(record.by_stranger.any() and record.known.posteriors.tested.any())
    threshold, caveat, limit, ends = rule.threshold, "", Limit.HAND, None
    if threshold is None:
        threshold, caveat, limit = _by_held_out(record.take(~record.simulated), rule, optimistic_bias)
        if trials:
            by_trials, trials_limit = _by_trials(trials, rule)
            ends = threshold, by_trials
            threshold = float(_between(*ends, np.array(record.simulated_share)))
            limit = trials_limit if record.simulated_share > 0.5 else limit
    each = _between(*ends, record.posteriors.reference_free) if ends else threshold
    point = replace(measured_at(record, rule, each), threshold=threshold)
    if ends and record.simulated_share > 0.5:
        caveat = "" if point.precision.value >= rule.precision else _NOT_PROMISED.format(rule.precision)
    if optimistic_bias:
        caveat = _OPTIMISTIC_BIAS
    if not tried:
        caveat = NO_STRANGERS_TRIED if rule.strangers else f"{ONLY_CHOOSES} {caveat}".strip()
    reference_free = record.simulated_share > 0.5
    return replace(
        point, caveat=caveat, limit=limit, reference_free=reference_free, strangers_tried=tried, ends=ends
    )


def _by_held_out(record: Predictions, rule: Rule, optimistic_bias: bool) -> tuple[float, str, Limit]:
    """A target precision and the limit on strangers named each ask for a threshold, and the higher holds."""
    table = curve(record, rule.strangers)
    table = table[table["threshold"] >= LOWEST_TARGETED]
    threshold, caveat = _for_precision(table, rule.precision)
    if optimistic_bias or caveat:
        # The more strangers there are, the more precision rests on rare ones, whom few cases cannot show.
        threshold = max(threshold, rule.precision * (1 if optimistic_bias else rule.strangers))
    if rule.strangers and (needed := _for_strangers(table)) > threshold:
        return needed, caveat, Limit.STRANGERS
    return threshold, caveat, Limit.PRECISION if threshold > LOWEST_TARGETED else Limit.EVEN_ODDS


def _by_trials(trials: Trials, rule: Rule) -> tuple[float, Limit]:
    """The same. The limit on strangers must hold in the hardest corpus, which takes the place of a margin."""
    chances = trials.chances(rule.strangers)
    right, wrong = (1 - rule.strangers) * trials.suspects, rule.strangers * trials.usual_strangers
    # Past the ratios that the trials reached often, each name's own chance must reach the target.
    precise = (right > rule.precision * (right + wrong)) | (chances >= rule.precision)
    needed = {
        Limit.EVEN_ODDS: LOWEST_TARGETED,
        Limit.PRECISION: chances[precise].min(initial=rule.precision),
        Limit.STRANGERS: chances[trials.hardest_strangers <= MOST_STRANGERS_NAMED].min(),
    }
    limit = max(needed, key=needed.__getitem__)
    return float(needed[limit]), limit


def _between(low: float, high: float, share: Floats) -> Floats:
    """From one chance to the other, in log odds."""
    ends = np.clip([low, high], 1e-9, 1 - 1e-9)
    first, second = np.log(ends / (1 - ends))
    return np.where(share > 0, sigmoid(first + share.astype(float) * (second - first)), low)


def measured_at(record: Predictions, rule: Rule, thresholds: Floats | float) -> OperatingPoint:
    """With a threshold for each case, the one given is the median."""
    weights, named = (
        record.sample_weights(rule.strangers),
        record.posteriors.named(rule.strangers, thresholds),
    )
    right, wrong = float(weights @ (named & record.right)), float(weights @ (named & ~record.right))
    shares = rates(record, named, rule.strangers)
    return OperatingPoint(rule, float(np.median(thresholds)), *shares, right, wrong, caveat="")


def _for_precision(table: pd.DataFrame, target: float) -> tuple[float, str]:
    """The lowest threshold whose precision reaches the target with the margin to spare."""
    low, enough = table["precision_low"].to_numpy(), table["answers"].to_numpy() >= _FEWEST_ANSWERS
    if (met := np.flatnonzero(enough & (low >= target))).size:
        lowest = met[-1] == len(table) - 1
        return LOWEST_TARGETED if lowest else float(table["threshold"].iloc[met[-1]]), ""
    caveat = _NOT_PROMISED.format(target)
    thresholds, reached = table["threshold"].to_numpy(), table["precision"].to_numpy() >= target
    if (near := np.flatnonzero(enough & reached)).size:
        return float(thresholds[near[low[near].argmax()]]), caveat
    # With no support at all, each single answer must reach the target, and pass those seen to fall short.
    floor = thresholds[reached].min() if reached.any() else np.nextafter(thresholds.max(initial=0.0), 1)
    return float(max(target, floor, LOWEST_TARGETED)), caveat


def _for_strangers(table: pd.DataFrame) -> float:
    """The lowest threshold that surely names few enough strangers; failing that, one that named none."""
    over = (table["strangers_high"] > MOST_STRANGERS_NAMED) & (table["strangers_named"] > 0)
    return float(np.nextafter(table.loc[over, "threshold"].max(), 1)) if over.any() else 0.0
