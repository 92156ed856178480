"""Two sets of messages compared, with all that is needed to read the result."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from authorship.errors import SettingError
from authorship.methods.method import Method
from authorship.progress import Progress, silent
from authorship.verification.accounts import LARGEST_SET, Accounts, Messages
from authorship.verification.background import Background
from authorship.verification.circumstances import Circumstances, traces_of
from authorship.verification.classifier import DEFAULT_METHOD, comparing
from authorship.verification.evidence import Evidence
from authorship.verification.pairing import KNOWN, QUESTIONED, Verification
from authorship.verification.ratios import Calibration
from authorship.verification.shared_habits import shared_habits
from authorship.verification.strength import duration, meaning, strength

SAME, DIFFERENT = "One author", "Two authors"

_BINS = 30
_NEAR_BOUND = 0.95
_LEVELS = (2, 10, 100, 1_000)


@dataclass(frozen=True, eq=False)
class Comparison:
    """If there is a `reason`, there is no ratio and nothing on how it was tested."""

    names: tuple[str, str]
    texts: tuple[list[str], list[str]]
    """The known and the questioned passages that were weighed."""
    circumstances: pd.DataFrame
    """`kind, rank, among, shared`. No part of the ratio."""
    hours: pd.DataFrame
    """The share of messages in each `hour` (UTC): `known, questioned, background`."""
    background: str
    """Its size, and a SHA-256 of its names and texts."""
    method: str
    reason: str = ""
    notes: tuple[str, ...] = ()
    log10_ratio: float = np.nan
    score: float = np.nan
    same_below: float = np.nan
    different_below: float = np.nan
    """The shares of the tested pairs that score lower."""
    tested: str = ""
    """What those pairs are."""
    pairs: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Their histogram: `pairs` (SAME or DIFFERENT), `score` and `share`."""
    errors: pd.DataFrame = field(default_factory=pd.DataFrame)
    """For each `ratio`, the pairs that reach it wrongly: `linked` of `different`, `parted` of `same`."""
    habits: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def strength(self) -> str:
        return "" if self.reason else strength(self.log10_ratio)

    @property
    def meaning(self) -> str:
        return self.reason or meaning(self.log10_ratio)

    @property
    def table(self) -> pd.DataFrame:
        """The row that `verify` gives for the two alone."""
        row = (*self.names, self.log10_ratio, self.reason)
        return pd.DataFrame([row], columns=[KNOWN, QUESTIONED, "log10_ratio", "reason"])


def compare(
    background: Messages | Background,
    known: Messages,
    questioned: Messages,
    *,
    method: str | Method[Any] = DEFAULT_METHOD,
    progress: Progress = silent,
) -> Comparison:
    """One known account against one questioned account. The ratio is the one that `verify` gives for them."""
    given = _one_account(known, KNOWN), _one_account(questioned, QUESTIONED)
    background, method = Background.of(background, progress), comparing(method)
    found = Verification.of(method, background, *given, progress)
    sides = found.known, found.questioned
    copied = [np.flatnonzero(whole.usable & ~side.usable) for whole, side in zip(given, sides, strict=True)]
    around = Circumstances([*sides, background.accounts], [*map(traces_of, sides, copied), background.traces])
    first, second, others = np.array([0]), np.array([1]), 2 + found.strangers
    hours = zip((KNOWN, QUESTIONED, "background"), map(around.hours, (first, second, others)), strict=True)
    foreign = (side.usable.sum() - part.usable.sum() for side, part in zip(sides, found.weighed, strict=True))
    counts = {
        "because the other set has them too": sum(map(len, copied)),
        "for being in another language": sum(foreign),
    }
    comparison = Comparison(
        names=(given[0].names[0], given[1].names[0]),
        texts=(found.weighed[0].sets([0])[0], found.weighed[1].sets([0])[0]),
        circumstances=around.between(first, second, others).drop(columns="pair"),
        hours=pd.DataFrame({"hour": range(24), **dict(hours)}),
        background=background.description,
        method=method.name,
        reason=found.reasons.item(),
        notes=tuple(
            f"Messages or passages left out {why}: {count:,}." for why, count in counts.items() if count
        ),
    )
    if comparison.reason or not (evidence := found.evidence):
        return comparison
    calibration, score = evidence.calibration, evidence.scores.item()
    same, different = calibration.scores[calibration.same], calibration.scores[~calibration.same]
    return replace(
        comparison,
        notes=(*comparison.notes, *_cautions(evidence, background)),
        log10_ratio=evidence.log10_ratios.item(),
        score=score,
        same_below=float((same < score).mean()),
        different_below=float((different < score).mean()),
        tested=_tested(evidence),
        pairs=_histogram({SAME: same, DIFFERENT: different}),
        errors=_errors(calibration),
        habits=shared_habits(*comparison.texts, background.accounts.sample(evidence.strangers), method),
    )


def _one_account(messages: Messages, name: str) -> Accounts:
    accounts = Accounts.of(messages, name)
    if len(accounts) > 1:
        raise SettingError(
            f"The {name} messages are by {len(accounts):,} accounts, but a full comparison or report "
            "is on one pair. Give one account's messages on each side."
        )
    return accounts


def _tested(evidence: Evidence) -> str:
    calibration, trials, gap = evidence.calibration, evidence.trials, evidence.shapes.gap
    first, second = (
        np.median(np.concatenate([getattr(one, side) for one in trials.rounds]))
        for side in ("first_sizes", "second_sizes")
    )
    said = (
        f"The ratio was tested on {calibration.same.sum():,} pairs by one writer and "
        f"{(~calibration.same).sum():,} by two, cut from {calibration.authors:,} accounts of the background: "
        f"an earlier set of about {first:,.0f} characters against a later one of about {second:,.0f}. "
    )
    if np.isnan(trials.gap):
        said += "The background has no times, so one writer's sets are their first and their last messages."
    else:
        said += f"One writer's sets lie {duration(trials.gap)} apart."
    return said if np.isnan(gap) else f"{said} The two sets in question lie {duration(gap)} apart."


def _cautions(evidence: Evidence, background: Background) -> list[str]:
    calibration, shapes, ratio = evidence.calibration, evidence.shapes, evidence.log10_ratios.item()
    cautions = []
    if evidence.held_down.item():
        cautions.append(
            "The ratio is held down, because part of the likeness may come from the platform or the topic. "
            "More messages, or a background more like them, could settle that."
        )
    elif ratio and ratio / (calibration.most if ratio > 0 else calibration.least) >= _NEAR_BOUND:
        cautions.append(
            f"This is about the strongest result that pairs of {calibration.authors:,} authors can support."
        )
    if evidence.trials.falls_short(shapes.gap):
        cautions.append(
            f"The sets lie {duration(shapes.gap)} apart, which is longer than the background can test. "
            "The ratio allows for some change of style in that time."
        )
    if len(evidence.aliases):
        names = " and ".join(background.accounts.names[at] for at in evidence.aliases)
        cautions.append(f"Not counted as someone else, for writing very like one of the sets: {names}.")
    if max(shapes.first_sizes.item(), shapes.second_sizes.item()) > LARGEST_SET:
        cautions.append(f"A long set is cut to an even sample of about {LARGEST_SET:,} characters.")
    return cautions


def _errors(calibration: Calibration) -> pd.DataFrame:
    ratios, same = calibration.log10(calibration.scores, calibration.sizes), calibration.same
    levels = np.log10(_LEVELS)[:, None]
    return pd.DataFrame(
        {
            "ratio": _LEVELS,
            "linked": (ratios[~same] >= levels).sum(axis=1),
            "different": (~same).sum(),
            "parted": (ratios[same] <= -levels).sum(axis=1),
            "same": same.sum(),
        }
    )[levels[:, 0] <= max(calibration.most, -calibration.least, levels[0, 0])]


def _histogram(scores: dict[str, np.ndarray]) -> pd.DataFrame:
    """The outermost bins take in the few scores beyond them."""
    ends = np.concatenate([np.quantile(own, [0.002, 0.98]) for own in scores.values()])
    edges = np.histogram_bin_edges(ends, _BINS)
    centres = (edges[1:] + edges[:-1]) / 2
    shares = {
        name: np.histogram(own.clip(*centres[[0, -1]]), edges)[0] / len(own) for name, own in scores.items()
    }
    tables = [pd.DataFrame({"pairs": name, "score": centres, "share": own}) for name, own in shares.items()]
    return pd.concat(tables, ignore_index=True)
