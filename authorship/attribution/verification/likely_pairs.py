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

_RARE = 0.1
_TAIL_SHARE, _LEAST_TAIL = 0.02, 14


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
        standing = self.table["by_chance"][
            (self.table["by_chance"] < _RARE) & (self.table["log10_ratio"] >= 1)
        ]
        opening = f"Of {self.compared:,} pairs of accounts,"
        if standing.empty:
            return f"{opening} none stands out as one person beyond what chance would give."
        count = f"{len(standing):,} or more" if len(standing) == len(self.table) > 1 else f"{len(standing):,}"
        verb = "stands" if len(standing) == 1 else "stand"
        return f"{opening} {count} {verb} out: chance alone would seldom give even one pair so alike."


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
    # A pair that is held down owes its score to being unlike the rest, so it is ranked by what is left.
    score = _discounted(
        scores.score[first, second], scores.log10_ratio[first, second], scores.held_down[first, second]
    )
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


def _discounted(scores: Floats, ratios: Floats, held_down: np.ndarray) -> Floats:
    """The scores, those held down replaced by the score that ordinary pairs with their ratio have."""
    if held_down.all():
        return scores
    usual = np.interp(ratios, np.sort(ratios[~held_down]), np.sort(scores[~held_down]))
    return np.where(held_down, np.minimum(usual, scores), scores)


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
