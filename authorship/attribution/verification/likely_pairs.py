"""The accounts of one corpus that are likeliest to be one person."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.attribution.verification.accounts import Messages, check_count
from authorship.attribution.verification.background import TOO_SMALL, Background
from authorship.attribution.verification.scoring import Measured
from authorship.attribution.verification.strength import strength
from authorship.errors import CorpusError
from authorship.progress import Progress, silent

RARE = 0.1
"""A pair stands out if chance would give fewer like it than this."""

_TAIL_SHARE, _LEAST_TAIL = 0.02, 14
_CLOSENESS_WEIGHT = 10
"""Among many pairs the top scores go to people with one hobby or app. Closeness is less swayed by that."""


@dataclass(frozen=True, eq=False)
class LikelyPairs:
    table: pd.DataFrame
    """`first, second, score, log10_ratio, strength, by_chance`, the most alike first.

    `by_chance` is how many pairs would score as high if every account were a different person.
    """
    compared: int
    withheld: int
    """The numbers of pairs with a ratio and without one."""
    left_out: pd.DataFrame
    """`account, reason`: the accounts that are in no pair."""

    @property
    def summary(self) -> str:
        chance = self.table["by_chance"]
        standing = int(((chance < RARE) & (self.table["log10_ratio"] > 0)).sum())
        opening = f"Of {self.compared:,} pairs of accounts,"
        if not standing:
            return f"{opening} none stands out: chance would give about {chance[0]:,.1f} like the first."
        count = f"{standing:,}" + " or more" * (standing == len(self.table))
        return (
            f"{opening} {count} stand{'s' * (standing == 1)} out: chance would seldom give even one so alike."
        )


def likely_pairs(
    corpus: Messages | Background, most: int = 100, *, progress: Progress = silent
) -> LikelyPairs:
    """Compare every account with every other, the rest of the corpus being the background."""
    background = Background.of(corpus)
    accounts = background.accounts
    check_count(accounts)
    if not background.yardstick:
        raise CorpusError(TOO_SMALL)
    names, everyone = np.array(accounts.names, object), np.arange(len(accounts.names))
    progress(0.1, "Measuring every account")
    measured = Measured.of(background.yardstick, accounts, accounts.rows, background.own_authors(accounts))
    progress(0.6, "Comparing every pair")
    scores = measured.scores(everyone, everyone)
    first, second = np.nonzero(np.triu(scores.reason == "", 1))
    if not len(first):
        raise CorpusError(TOO_SMALL)
    score = (scores.score + _CLOSENESS_WEIGHT * scores.closeness)[first, second]
    top = np.argsort(-score, kind="stable")[:most]
    ratios = scores.log10_ratio[first[top], second[top]]
    table = pd.DataFrame(
        {
            "first": names[first[top]],
            "second": names[second[top]],
            "score": score[top],
            "log10_ratio": ratios,
            "strength": [strength(ratio) for ratio in ratios],
            "by_chance": _by_chance(score, score[top]),
        }
    )
    unfit = measured.objections != ""
    left_out = pd.DataFrame({"account": names[unfit], "reason": "It " + measured.objections[unfit]})
    return LikelyPairs(table, len(first), len(names) * (len(names) - 1) // 2 - len(first), left_out)


def _by_chance(scores: Floats, high: Floats) -> Floats:
    """How many of `scores` should reach each of `high`, if all were of different people.

    The top scores are the ones in doubt, so they are not counted but foreseen: by an exponential tail through
    the median of the highest few percent, which a handful of true matches cannot move far.
    """
    ranked = np.sort(scores)[::-1]
    tail = min(max(round(_TAIL_SHARE * len(ranked)), _LEAST_TAIL), len(ranked) - 1)
    halving = max(ranked[tail // 2] - ranked[tail], 1e-6)
    counted = np.searchsorted(-ranked, -high, side="right")
    return np.where(high > ranked[tail], tail * 0.5 ** ((high - ranked[tail]).clip(0) / halving), counted)
