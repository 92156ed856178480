"""Every known account against every questioned one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.methods.method import Method
from authorship.progress import Progress, silent
from authorship.verification.accounts import Accounts, Messages, check_count
from authorship.verification.background import FEWEST_ACCOUNTS, Background
from authorship.verification.classifier import DEFAULT_METHOD, comparing
from authorship.verification.evidence import Evidence
from authorship.verification.likeness import FEWEST_OTHERS
from authorship.verification.mismatch import MIXED
from authorship.verification.shared_text import kept_apart

KNOWN, QUESTIONED = "known", "questioned"
"""The names of sets whose messages name no author."""

SAME_TEXT = (
    "One set has too little text that the other lacks. Copied text does not show who wrote it, "
    "so give messages that only one of them posted."
)


def verify(
    background: Messages | Background,
    known: Messages,
    questioned: Messages,
    *,
    method: str | Method[Any] = DEFAULT_METHOD,
    progress: Progress = silent,
) -> pd.DataFrame:
    """A row for each pair of a known and a questioned account: `known, questioned, log10_ratio, reason`.

    The ratio says how much likelier such a likeness is for one writer than for two. Where there is none,
    `reason` says why.

    >>> import authorship
    >>> corpus = authorship.read("sample_data/tweets.csv")
    >>> verify(corpus, "Hello there", "Good night")["reason"][0][:34]
    'The known set has too little text:'
    """
    first, second = Accounts.of(known, KNOWN), Accounts.of(questioned, QUESTIONED)
    return Verification.of(
        comparing(method), Background.of(background, progress), first, second, progress
    ).table


@dataclass(frozen=True, eq=False)
class Verification:
    known: Accounts
    questioned: Accounts
    """Without the text that they share."""
    weighed: tuple[Accounts, Accounts]
    """Those two, also without what `Background.in_its_language` leaves out."""
    strangers: Ints
    """The background's accounts that are neither."""
    log10_ratios: Floats
    reasons: np.ndarray
    evidence: Evidence | None

    @classmethod
    def of(
        cls,
        method: Method[Any],
        background: Background,
        known: Accounts,
        questioned: Accounts,
        progress: Progress = silent,
    ) -> "Verification":
        check_count(max(len(known), len(questioned)))
        compared = background.holds(known) | background.holds(questioned)
        known, questioned, same_text = kept_apart(known, questioned, background.least)
        reasons = np.full(same_text.shape, "", object)
        mixed = ([background.is_mixed(side, at) for at in range(len(side))] for side in (known, questioned))
        reasons[np.logical_and.outer(*mixed)] = MIXED
        weighed = background.in_its_language(known), background.in_its_language(questioned)
        columns = _judged(background, weighed[1], QUESTIONED, reasons.T)
        rows = _judged(background, weighed[0], KNOWN, reasons)
        reasons[same_text], ratios = SAME_TEXT, np.full(reasons.shape, np.nan)
        passages = np.array([len(own) for own in background.accounts.rows])
        strangers = np.intersect1d(background.comparable, np.flatnonzero(~compared & (passages > 1)))
        if background.refusal:
            reasons[:] = background.refusal
        elif (
            len(strangers) < FEWEST_OTHERS
            and len(strangers) + max(len(rows), len(columns)) <= FEWEST_ACCOUNTS
        ):
            reasons[reasons == ""] = background.too_few(int(compared[background.testable].sum()))
        if not (reasons == "").any():
            return cls(known, questioned, weighed, strangers, ratios, reasons, None)
        evidence = Evidence.of(
            method, background, strangers, (weighed[0], rows), (weighed[1], columns), progress
        )
        cells = np.ix_(rows, columns)
        reasons[cells] = np.where(reasons[cells] == "", evidence.reasons, reasons[cells])
        ratios[cells] = np.where(reasons[cells] == "", evidence.log10_ratios, np.nan)
        return cls(known, questioned, weighed, strangers, ratios, reasons, evidence)

    @property
    def table(self) -> pd.DataFrame:
        pairs = pd.MultiIndex.from_product(
            [self.known.names, self.questioned.names], names=[KNOWN, QUESTIONED]
        )
        return pairs.to_frame(index=False).assign(
            log10_ratio=self.log10_ratios.ravel(), reason=self.reasons.ravel()
        )


def _judged(background: Background, accounts: Accounts, side: str, reasons: np.ndarray) -> Ints:
    """The accounts that can be compared. Each of the others gets its row of `reasons` filled."""
    objections = [background.objection(accounts, at) for at in range(len(accounts))]
    for at, objection in enumerate(objections):
        if objection:
            reasons[at] = f"The {side} set {objection}"
    return np.flatnonzero([not objection for objection in objections])
