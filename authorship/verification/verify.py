"""Every known account against every questioned one."""

from collections.abc import Sized
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.likelihood.cohort import OUTSIDER, SAMPLE, Cohort, places_among
from authorship.likelihood.ratios import Ratios
from authorship.likelihood.sets import TextSets
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress, silent
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import Accounts, Messages, check_count
from authorship.verification.background import FEWEST_ACCOUNTS, Background, least_size, too_little
from authorship.verification.groups import GroupedRatios
from authorship.verification.index import AccountIndex
from authorship.verification.languages import barriers, kept_to
from authorship.verification.masking import MethodChoice, preprocessing_for
from authorship.verification.rivals import among_rivals
from authorship.verification.shared_text import kept_apart

Yardstick = Messages | Background | AccountIndex | None

Sides = tuple[tuple[Accounts, Ints], tuple[Accounts, Ints]]
"""Each side is some accounts, and the positions of those among them that can be judged."""

KNOWN, QUESTIONED = "known", "questioned"
"""The names of sets whose messages name no author."""

SAME_TEXT = (
    "One set has too little text that the other lacks. Copied text does not show who wrote it, "
    "so give messages that only one of them posted."
)

NEEDS_BACKGROUND = (
    "Long texts, and sets of which neither has five messages, can only be weighed against a background of "
    "their own kind and language. Give one with texts by eight people or more; one text each will do."
)

FEWEST_STRANGERS = FEWEST_ACCOUNTS - 1
"""Those of `FEWEST_ACCOUNTS` who are not the writer."""


def verify(
    background: Yardstick,
    known: Messages,
    questioned: Messages,
    *,
    method: MethodChoice = DEFAULT_METHOD,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Weigh, for each known and each questioned account, whether they are one person.

    Parameters
    ----------
    background : Corpus, DataFrame, Background, AccountIndex or None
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
        `known, questioned, log10_ratio, reason, evidence, note`. The ratio says how much likelier such a
        likeness is for one writer than for two, and `evidence` what it rests on. Where there is none,
        `reason` says why. `note` names a mismatch in time or kind that drew it towards 1.

    Examples
    --------
    >>> import authorship
    >>> known = authorship.read("sample_data/tweets.csv").messages.query("author == 'dazza_of_wimble'")
    >>> row = authorship.verify(None, known.head(40), known.tail(20)).iloc[0]
    >>> bool(row["log10_ratio"] > 0), row["evidence"]
    (True, 'the two sets alone')
    """
    sides = Accounts.of(known, KNOWN), Accounts.of(questioned, QUESTIONED)
    return Verification.of(*read_yardstick(background, progress), *sides, method, progress).table


def read_yardstick(given: Yardstick, progress: Progress) -> tuple[Background, AccountIndex | None]:
    return (
        (given.background, given)
        if isinstance(given, AccountIndex)
        else (Background.of(given, progress), None)
    )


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
    doubts: Floats
    reasons: np.ndarray
    evidence: np.ndarray
    notes: np.ndarray
    """These five are known × questioned."""

    @classmethod
    def of(
        cls,
        background: Background,
        index: AccountIndex | None,
        known: Accounts,
        questioned: Accounts,
        method: MethodChoice = DEFAULT_METHOD,
        progress: Progress = silent,
        *,
        of_one_kind: bool = False,
    ) -> "Verification":
        """`of_one_kind` says that the sets and the background are parts of one collection."""
        check_count(max(len(known), len(questioned)))
        held = background.holders(known), background.holders(questioned)
        compared = pd.concat(held)["holder"].to_numpy()
        strangers = background.strangers(without=compared)
        least = least_size(known) if background.is_empty else background.least
        own = background.own_accounts(known), background.own_accounts(questioned)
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
        ratios, doubts = np.full((2, *reasons.shape), np.nan)
        evidence, notes = np.full((2, *reasons.shape), "", object)
        if (reasons == "").any():
            progress(0.3, "Comparing the sets")
            rows, columns = (np.flatnonzero(accounts.totals >= least) for accounts in weighed)
            sides, members = ((weighed[0], rows), (weighed[1], columns)), (own[0][rows], own[1][columns])
            if _are_searched(members, strangers) and not same_text.any():
                yardstick = background.setting_aside(np.setdiff1d(compared, np.concatenate(members)))
                whole = (_as_searched(yardstick, known), rows), (_as_searched(yardstick, questioned), columns)
                found = _as_members(yardstick, index, whole, members, method)
            else:
                # Messages that are in the background are of its kind.
                theirs = [table.loc[table["same_text"], "account"] for table in held]
                in_domain = np.logical_or.outer(np.isin(rows, theirs[0]), np.isin(columns, theirs[1]))
                found = _as_outsiders(
                    background, compared, strangers, sides, in_domain | of_one_kind, preprocessing, progress
                )
            cells, places = np.ix_(rows, columns), np.indices(found.doubts.shape)
            ratios[cells], doubts[cells] = found.log10_ratios, found.doubts
            evidence[cells], notes[cells] = found.evidence(*places), found.notes(*places)
            reasons[np.isnan(ratios) & (reasons == "")] = NEEDS_BACKGROUND
            ratios[reasons != ""], evidence[reasons != ""], notes[reasons != ""] = np.nan, "", ""
            if _are_many(rows, columns):
                ratios[cells] = np.log10(among_rivals(10 ** ratios[cells]))
        others = np.setdiff1d(background.comparable, compared)
        tables = ratios, doubts, reasons, evidence, notes
        return cls(known, questioned, weighed, others, strangers, preprocessing, *tables)

    @property
    def table(self) -> pd.DataFrame:
        pairs = pd.MultiIndex.from_product(
            [self.known.names, self.questioned.names], names=[KNOWN, QUESTIONED]
        )
        return pairs.to_frame(index=False).assign(
            log10_ratio=self.log10_ratios.ravel(),
            reason=self.reasons.ravel(),
            evidence=self.evidence.ravel(),
            note=self.notes.ravel(),
        )


def matched_sets(background: Background, strangers: Ints, first: TextSets, second: TextSets) -> TextSets:
    """The strangers' sets, cut to the size of those compared. Two small sets among large ones look alike."""
    return background.accounts.sets(strangers, max(np.median(first.sizes), np.median(second.sizes)))


def _are_many(*sides: Sized) -> bool:
    """Many accounts on both sides are mostly different people. A few may all be one person."""
    return min(map(len, sides)) >= FEWEST_ACCOUNTS


def _are_searched(members: tuple[Ints, Ints], strangers: Ints) -> bool:
    """Whether this is what a search asks: a few writers against whole accounts of the background."""
    whole = any((own != OUTSIDER).all() for own in members)
    return whole and not _are_many(*members) and len(strangers) >= FEWEST_STRANGERS


def _as_searched(background: Background, accounts: Accounts) -> Accounts:
    """Without the text that the background has too, unless that is nearly all."""
    rest = accounts.without(background.shared_with(accounts).rows)
    shared = np.flatnonzero(
        accounts.usable & (rest.totals >= background.least)[accounts.owners] & ~rest.usable
    )
    return accounts.without(shared)


def _as_members(
    background: Background,
    index: AccountIndex | None,
    sides: Sides,
    own: tuple[Ints, Ints],
    method: MethodChoice,
) -> Ratios:
    cohort = index.cohort if index and index.serves(background, method) else background.cohort(method)
    first, second = (
        background.residuals_of(cohort, accounts.sets(chosen), members)
        for (accounts, chosen), members in zip(sides, own, strict=True)
    )
    return GroupedRatios.of(cohort, first, second).ratios


def _as_outsiders(
    background: Background,
    compared: Ints,
    strangers: Ints,
    sides: Sides,
    in_domain: Bools,
    preprocessing: Preprocessing,
    progress: Progress,
) -> Ratios:
    first, second = (accounts.sets(chosen) for accounts, chosen in sides)
    many = _are_many(first, second)
    if background.is_empty or (len(strangers) < FEWEST_STRANGERS and not many):
        return Ratios.without_background(first, second, preprocessing, progress)
    members = matched_sets(background, strangers, first, second)
    places = []
    for accounts, chosen in sides:
        sampled = accounts.hash_sample(chosen, SAMPLE if many else 0)
        places.append(places_among(sampled, chosen, offset=len(members)))
        members += accounts.sets(sampled)
    population = len(np.setdiff1d(background.testable, compared)) + (len(first) + len(second) if many else 0)
    cohort = Cohort.of(members, preprocessing, background.languages, population)
    progress(0.6, "Comparing the sets")
    known = cohort.residuals(first, places[0], added_members=places[0])
    questioned = cohort.residuals(second, places[1], added_members=places[1])
    return Ratios.of(cohort, known, questioned, in_domain=in_domain | many)
