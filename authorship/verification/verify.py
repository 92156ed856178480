"""Every known account against every questioned one."""

from collections.abc import Sized
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress, silent
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import Accounts, Messages, TextSets, check_count
from authorship.verification.background import FEWEST_ACCOUNTS, Background, least_size, too_little
from authorship.verification.cohort import SAMPLE, Cohort, places_among
from authorship.verification.languages import barriers, kept_to
from authorship.verification.masking import MethodChoice, preprocessing_for
from authorship.verification.rivals import among_rivals
from authorship.verification.shared_text import kept_apart
from authorship.verification.weighing import NEEDS_BACKGROUND, Weighing

KNOWN, QUESTIONED = "known", "questioned"
"""The names of sets whose messages name no author."""

SAME_TEXT = (
    "One set has too little text that the other lacks. Copied text does not show who wrote it, "
    "so give messages that only one of them posted."
)

FEWEST_STRANGERS = FEWEST_ACCOUNTS - 1


def verify(
    background: Messages | Background | None,
    known: Messages,
    questioned: Messages,
    *,
    method: MethodChoice = DEFAULT_METHOD,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Weigh, for each known and each questioned account, whether they are one person.

    Parameters
    ----------
    background : Corpus, DataFrame, Background or None
        Messages of the same kind by other people. With None, each ratio rests on the two sets alone.
    known, questioned : Corpus, DataFrame or list of str
        Texts without an `author` count as one account.
    method : {"ensemble", "style"}
        "style" masks the content words.
    progress : callable
        Gets the share that is done, and the current step.

    Returns
    -------
    DataFrame
        `known, questioned, log10_ratio, reason, evidence`. The ratio says how much likelier such a likeness
        is for one writer than for two, and `evidence` what it rests on. Where there is none, `reason` says
        why.

    Examples
    --------
    >>> import authorship
    >>> known = authorship.read("sample_data/tweets.csv").messages.query("author == 'dazza_of_wimble'")
    >>> row = authorship.verify(None, known.head(40), known.tail(20)).iloc[0]
    >>> bool(row["log10_ratio"] > 0), row["evidence"]
    (True, 'the two sets alone')
    """
    sides = Accounts.of(known, KNOWN), Accounts.of(questioned, QUESTIONED)
    return Verification.of(Background.of(background, progress), *sides, method, progress).table


@dataclass(frozen=True, eq=False)
class Verification:
    known: Accounts
    questioned: Accounts
    """Without the text that they share."""
    weighed: tuple[Accounts, Accounts]
    """Those two, also without most of what is in another language than the background."""
    others: Ints
    strangers: Ints
    """The background's accounts that are neither, and those of them that stood for "someone else"."""
    preprocessing: Preprocessing
    log10_ratios: Floats
    misfit: Floats
    reasons: np.ndarray
    evidence: np.ndarray
    """These four are known × questioned."""

    @classmethod
    def of(
        cls,
        background: Background,
        known: Accounts,
        questioned: Accounts,
        method: MethodChoice = DEFAULT_METHOD,
        progress: Progress = silent,
    ) -> "Verification":
        check_count(max(len(known), len(questioned)))
        held = background.holders(known), background.holders(questioned)
        compared = pd.concat(held)["holder"].to_numpy()
        strangers = background.strangers(without=compared)
        least = least_size(known) if background.is_empty else background.least
        known, questioned, same_text = kept_apart(known, questioned, least)
        weighed = (
            kept_to(background.languages, known, least),
            kept_to(background.languages, questioned, least),
        )
        reasons = barriers(*weighed)
        for side, accounts, table in ((QUESTIONED, weighed[1], reasons.T), (KNOWN, weighed[0], reasons)):
            for at in np.flatnonzero(accounts.totals < least):
                table[at] = f"The {side} set {too_little(accounts.totals[at], least)}"
        reasons[same_text] = SAME_TEXT

        preprocessing = preprocessing_for(method, background.accounts.texts or known.texts + questioned.texts)
        ratios, misfit = np.full((2, *reasons.shape), np.nan)
        evidence = np.full(reasons.shape, "", object)
        if (reasons == "").any():
            progress(0.3, "Comparing the sets")
            rows, columns = (np.flatnonzero(accounts.totals >= least) for accounts in weighed)
            # Messages that are in the background are of its kind.
            own = [table.loc[table["same_text"], "account"] for table in held]
            typical = np.logical_or.outer(np.isin(rows, own[0]), np.isin(columns, own[1]))
            sides = (weighed[0], rows), (weighed[1], columns)
            found = _weighing(background, strangers, sides, typical, preprocessing, progress)
            cells = np.ix_(rows, columns)
            ratios[cells], misfit[cells] = found.log10_ratios, found.misfit
            evidence[cells] = found.evidence(*np.indices(typical.shape))
            reasons[np.isnan(ratios) & (reasons == "")] = NEEDS_BACKGROUND
            ratios[reasons != ""], evidence[reasons != ""] = np.nan, ""
            if _are_many(rows, columns):
                ratios[cells] = np.log10(among_rivals(10 ** ratios[cells]))
        others = np.setdiff1d(background.comparable, compared)
        return cls(
            known, questioned, weighed, others, strangers, preprocessing, ratios, misfit, reasons, evidence
        )

    @property
    def table(self) -> pd.DataFrame:
        pairs = pd.MultiIndex.from_product(
            [self.known.names, self.questioned.names], names=[KNOWN, QUESTIONED]
        )
        return pairs.to_frame(index=False).assign(
            log10_ratio=self.log10_ratios.ravel(), reason=self.reasons.ravel(), evidence=self.evidence.ravel()
        )


def matched_sets(background: Background, strangers: Ints, first: TextSets, second: TextSets) -> TextSets:
    """The strangers' sets, cut to the size of those compared. Two small sets among large ones look alike."""
    return background.accounts.sets(strangers, max(np.median(first.sizes), np.median(second.sizes)))


def _are_many(*sides: Sized) -> bool:
    """Many accounts on both sides are mostly different people. A few may all be one person."""
    return min(map(len, sides)) >= FEWEST_ACCOUNTS


def _weighing(
    background: Background,
    strangers: Ints,
    sides: tuple[tuple[Accounts, Ints], tuple[Accounts, Ints]],
    typical: Bools,
    preprocessing: Preprocessing,
    progress: Progress,
) -> Weighing:
    """Each side is some accounts, and the positions of those among them that can be judged."""
    first, second = (accounts.sets(chosen) for accounts, chosen in sides)
    many = _are_many(first, second)
    if background.is_empty or (len(strangers) < FEWEST_STRANGERS and not many):
        return Weighing.without_background(first, second, preprocessing, progress)
    members = matched_sets(background, strangers, first, second)
    places = []
    for accounts, chosen in sides:
        drawn = accounts.drawn(chosen, SAMPLE if many else 0)
        places.append(places_among(drawn, chosen, offset=len(members)))
        members += accounts.sets(drawn)
    population = len(background.comparable) + (len(first) + len(second) if many else 0)
    cohort = Cohort.of(members, preprocessing, background.languages, population)
    progress(0.6, "Comparing the sets")
    known = cohort.residuals(first, places[0], guests=places[0])
    questioned = cohort.residuals(second, places[1], guests=places[1])
    return Weighing.of(cohort, known, questioned, typical=typical | many)
