"""The ratios of known × questioned accounts, with what they rest on."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.methods.method import Method
from authorship.progress import Progress, part
from authorship.verification import mismatch
from authorship.verification.accounts import Accounts
from authorship.verification.background import FEWEST_ACCOUNTS, Background
from authorship.verification.classifier import Sets
from authorship.verification.contest import Contest
from authorship.verification.likeness import FEWEST_OTHERS
from authorship.verification.lineup import Lineup, Sides
from authorship.verification.ratios import Calibration
from authorship.verification.strength import NO_SUPPORT
from authorship.verification.trials import Cuts, Shapes, Trials, pair_sizes, some_of

_MOST_STRANGERS = 100
_TRIALS: WeakKeyDictionary[Background, dict[object, Trials]] = WeakKeyDictionary()

_ALIAS_QUANTILE = 0.25
"""A stranger may be a set's own writer if they score above this share of the pairs by one writer."""


@dataclass(frozen=True, eq=False)
class Evidence:
    shapes: Shapes
    trials: Trials
    calibration: Calibration
    strangers: Ints
    aliases: Ints
    """The background's accounts that stood for "someone else", and those too like a compared set to do so."""
    scores: Floats
    log10_ratios: Floats
    held_down: Bools
    reasons: np.ndarray

    @classmethod
    def of(
        cls,
        method: Method[Any],
        background: Background,
        strangers: Ints,
        known: tuple[Accounts, Ints],
        questioned: tuple[Accounts, Ints],
        progress: Progress,
    ) -> "Evidence":
        """Each side is some accounts, and the positions of those among them that can be judged."""
        # The accounts in question are no test cases, unless there are too few without them.
        testable = np.intersect1d(background.testable, strangers)
        testable = testable if len(testable) >= FEWEST_ACCOUNTS else background.testable
        shapes, strangers = Shapes.between(*known, *questioned), some_of(strangers, 0, _MOST_STRANGERS)
        first, second = (accounts.sets(chosen) for accounts, chosen in (known, questioned))
        few = len(strangers) >= FEWEST_OTHERS and min(len(first), len(second)) < FEWEST_ACCOUNTS
        testing = part(progress, 0.1, 0.7)
        if few and len(first) == len(second) == 1:
            trials = _for_one_pair(method, background, shapes.rounded, testing)
        else:
            trials = Trials.of(method, background.accounts, testable, shapes, testing, contested=few)

        def lined_up(strangers: Ints) -> tuple[Lineup, tuple[Sets, Sets]]:
            progress(0.7, "Comparing the sets")
            sets = Cuts.draw(background.accounts, strangers, shapes, 0).sets
            return Lineup.of(method, first, second, sets), sets

        lineup, others = lined_up(strangers)
        calibration = trials.calibration(lineup.others[0].sum(), lineup.others[1].sum(), shapes.gap, testable)
        usual = float(np.quantile(calibration.scores[calibration.same], _ALIAS_QUANTILE))
        aliases = strangers[lineup.aliases(usual)[: len(strangers) - FEWEST_OTHERS]] if few else strangers[:0]
        if len(aliases):
            strangers = strangers[~np.isin(strangers, aliases)]
            lineup, others = lined_up(strangers)

        contest = Contest.of(method, first, second, others) if few else None
        sizes = pair_sizes(shapes.first_sizes, shapes.second_sizes)
        scores, reasons = _scores(lineup, contest, calibration, sizes)
        ratios = calibration.log10(scores, sizes)
        ceilings = mismatch.ceilings(contest, first, second) if contest else np.inf
        supported = (ratios > NO_SUPPORT) & (reasons == "")
        reasons[supported & (ceilings == 0)] = mismatch.UNUSUAL
        held_down = supported & (ceilings < ratios)
        ratios = np.where(held_down, ceilings, ratios)
        return cls(shapes, trials, calibration, strangers, aliases, scores, ratios, held_down, reasons)


def _for_one_pair(method: Method[Any], background: Background, shapes: Shapes, progress: Progress) -> Trials:
    """Pairs are often compared one after another, and the trials are most of the work."""
    kept = _TRIALS.setdefault(background, {})
    key = method, shapes.first_sizes.item(), shapes.second_sizes.item(), np.nan_to_num(shapes.gap)
    if key not in kept:
        kept[key] = Trials.of(
            method, background.accounts, background.testable, shapes, progress, contested=True
        )
    return kept[key]


def _scores(
    lineup: Lineup, contest: Contest | None, calibration: Calibration, sizes: Floats
) -> tuple[Floats, np.ndarray]:
    """With the reasons for the pairs that only match as many others do."""

    def against(others: Sides) -> Floats:
        return contest.joined(lineup.scores(others)) if contest else lineup.scores(others)

    scores, crowded = against(lineup.others), np.zeros(sizes.shape, bool)
    if lineup.has_strangers:
        crowded = mismatch.crowded(calibration.log10(against(lineup.strangers), sizes))
    if crowded.any() and lineup.has_many:
        # The accounts are a better yardstick for each other, unless all are one person. So only a likeness
        # that stands out among them counts, and its absence proves nothing.
        scores = np.minimum(scores, against(lineup.compared))
        crowded &= calibration.log10(scores, sizes) < 0
    return scores, np.where(crowded, mismatch.CROWDED, "").astype(object)
