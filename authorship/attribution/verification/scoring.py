"""Sets of passages measured against a background, ready to be compared in any pairs."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.attribution.verification.accounts import Accounts
from authorship.attribution.verification.background import TOO_SMALL, Yardstick
from authorship.attribution.verification.cohort import FEWEST_AUTHORS, LEAST_SIZE
from authorship.attribution.verification.likeness import Likeness
from authorship.attribution.verification.standings import Standings
from authorship.attribution.verification.vectors import Matrix, Postings, cosines

UNUSUAL = (
    "Both sets are unlike the background, so what they share may come from their platform, topic or kind of "
    "text. Use a background of messages like these."
)

MIXED = (
    "Both sets are partly in another language than the background, which would make any two writers look "
    "alike. Use a background in that language, or leave those messages out."
)

_ODD, _FOREIGN = 1.0, 3.0
"""Oddness from which closeness alone decides, and from which nothing does."""

_ALLOWANCE = 1.5
_MOST_WARY = 1.0
"""The background has few odd authors, so it cannot support more than this log10 ratio for such a pair."""

_LANGUAGE_SAMPLES, _SAMPLE_SIZE = 3, 500
_MIXED_SAMPLE, _MIXED_SHARE = 2_000, 0.08


@dataclass(frozen=True)
class Scores:
    """Tables of first sets × second sets."""

    score: Floats
    closeness: Floats
    log10_ratio: Floats
    """NaN where there is a reason."""
    reason: np.ndarray
    held_down: Floats
    """If positive, by how much the log10 ratio was lowered because the sets are unlike the background."""


@dataclass(frozen=True, eq=False)
class Measured:
    yardstick: Yardstick
    sets: list[Ints]
    """The passages used. A set is cut down to the largest size that the background can calibrate."""
    objections: np.ndarray
    """Why a set cannot be compared, to follow "The known set", or ""."""
    mixed: Bools
    """Whether some of a set is in another language."""
    own: Bools
    vectors: Matrix
    standings: Standings

    @classmethod
    def of(cls, yardstick: Yardstick, accounts: Accounts, sets: list[Ints], own: Bools) -> "Measured":
        """`own` is sets × the cohort's authors, as `Background.own_authors` gives it."""
        cohort_sizes = yardstick.cohort.sizes
        sets = [accounts.thinned(rows, cohort_sizes[-1]) for rows in sets]
        lengths = [accounts.sizes[rows] for rows in sets]
        objections = np.array([_objection(yardstick, accounts, rows) for rows in sets], object)
        mixed = np.array([_is_mixed(yardstick, accounts, rows) for rows in sets])
        vectors, repetition = yardstick.space.vectors(accounts, sets, own.sum(axis=1) == 0)
        standings = Standings.of(cosines(vectors, yardstick.sets), repetition, lengths, cohort_sizes, own)
        return cls(yardstick, sets, objections, mixed, own, vectors, standings)

    def scores(self, first: Ints, second: Ints) -> Scores:
        """Compare the sets at the positions `first`, as the known ones, with those at `second`."""
        known, questioned = self.standings.take(first), self.standings.take(second)
        table = cosines(self.vectors[first], Postings.of(self.vectors[second]))
        likeness = self.yardstick.norms.likeness(table, known, questioned)
        ratio = self.yardstick.ratios.log10(likeness.score, known.blend, questioned.blend)
        ceiling, foreign = _ceiling(self.yardstick, likeness, known, questioned)
        reason = np.full(table.shape, "", object)
        reason[foreign | ((ceiling == 0) & (ratio > 1))] = UNUSUAL
        reason[self.mixed[first, None] & self.mixed[second]] = MIXED
        reason[(~self.own[first]).astype(np.float32) @ ~self.own[second].T < FEWEST_AUTHORS] = TOO_SMALL
        for name, sets, side in (("questioned", second, reason.T), ("known", first, reason)):
            for at in np.flatnonzero(self.objections[sets] != ""):
                side[at] = f"The {name} set {self.objections[sets[at]]}"
        given = np.where(reason == "", np.minimum(ratio, ceiling), np.nan)
        return Scores(*likeness, given, reason, ratio - ceiling)


def _ceiling(
    yardstick: Yardstick, likeness: Likeness, known: Standings, questioned: Standings
) -> tuple[Floats, Bools]:
    """The highest log10 ratio that each pair may have, and whether it is too foreign to have any.

    Two writers from another platform stand out from the cohort together, and so score as one person would.
    Closeness is far less swayed by that, so the odder a pair, the less it may claim beyond its closeness.
    """
    wary = yardstick.closeness_ratios.log10(likeness.closeness, known.blend, questioned.blend)
    one, other = yardstick.norms.oddness(known)[:, None], yardstick.norms.oddness(questioned)
    allowance = _ALLOWANCE * (_ODD - (one + other) / 2).clip(0)
    return _MOST_WARY * np.tanh(wary.clip(0) / _MOST_WARY) + allowance, np.minimum(one, other) > _FOREIGN


def _is_mixed(yardstick: Yardstick, accounts: Accounts, rows: Ints) -> bool:
    texts = accounts.texts(accounts.thinned(rows, _MIXED_SAMPLE))
    return sum(bool(yardstick.languages.objection(text)) for text in texts) > _MIXED_SHARE * len(texts)


def _objection(yardstick: Yardstick, accounts: Accounts, rows: Ints) -> str:
    size, least = accounts.size(rows), min(round(yardstick.cohort.sizes[0]), LEAST_SIZE)
    if size < least:
        return (
            f"has too little text: {size} characters, where {least} are needed. "
            "Reposts, repeats, links and text found in both sets do not count."
        )
    # Several passages at a time are judged reliably, and one foreign message does not decide.
    parts = np.array_split(rows, min(size // _SAMPLE_SIZE + 1, _LANGUAGE_SAMPLES, len(rows)))
    samples = (" ".join(accounts.texts(accounts.thinned(part, _SAMPLE_SIZE))) for part in parts)
    found = [objection for sample in samples if (objection := yardstick.languages.objection(sample))]
    if 2 * len(found) <= len(parts):
        return ""
    return found[0].removeprefix("The text ").replace("the known messages are", "the background is")
