"""A corpus as the yardstick of a comparison: which of its accounts can serve, and why the others cannot."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.errors import CorpusError
from authorship.likelihood.cohort import OUTSIDER, SAMPLE, Cohort, Residuals, places_among
from authorship.likelihood.sets import TextSets
from authorship.plural import counted
from authorship.progress import Progress, silent
from authorship.public import Public
from authorship.text.copies import CopyIndex
from authorship.text.language import Languages
from authorship.verification.accounts import MOST_ACCOUNTS, Accounts, Messages
from authorship.verification.circumstances import traces_of
from authorship.verification.languages import main_language
from authorship.verification.masking import MethodChoice, preprocessing_for
from authorship.verification.shared_text import SharedText, word_for_word

FEWEST_ACCOUNTS = 8
"""An account and the seven neighbours that the test of a population reads."""

LITTLE_TEXT, ONLY_COPIES, OTHER_LANGUAGE = (
    "too little text",
    "only text that others post too",
    "another language",
)
ONE_MESSAGE, IN_QUESTION = "only one message", "the wanted writer's own messages"

_LEAST_SIZE = 80
"""In characters: about one tweet. Set by judgement."""
_WHOLE = 0.9
"""The share of each other's passages that two sets must have to be one account. It allows for a few that
reading left out. Set by judgement."""
TESTABLE_SETS = 5
"""An account can stand for "someone else" if it holds this many sets of the smallest size. Set by
judgement."""


@dataclass(frozen=True, eq=False, repr=False)
class Background(Public):
    """A corpus read for comparisons. All calls but `changes` take it, and save that step."""

    __public__ = ("of",)

    accounts: Accounts
    """The texts that several accounts have are not `usable`."""
    shared: SharedText
    index: CopyIndex
    languages: Languages
    least: int
    """The smallest set that can be judged, in characters."""
    flaws: tuple[str, ...]
    """Why each account cannot be compared, or ""."""

    @classmethod
    def of(cls, messages: "Messages | Background | None", progress: Progress = silent) -> "Background":
        """Check a corpus for copies and languages.

        Parameters
        ----------
        messages : Corpus or DataFrame
            With `author` and `text`, and perhaps `time`.
        progress : callable
            Gets the share that is done, and the current step.

        Examples
        --------
        >>> import authorship
        >>> authorship.Background.of(authorship.read("sample_data/tweets.csv"))
        <Background: 12 accounts, of which 12 can stand for other people>
        """
        if isinstance(messages, Background):
            return messages
        if messages is not None:
            progress(0.0, "Looking for copied messages")
        return cls.of_accounts(Accounts.of([] if messages is None else messages, by_name=True))

    @classmethod
    def of_accounts(cls, written: Accounts) -> "Background":
        index = CopyIndex.of(written.texts)
        shared = SharedText.within(written, index)
        accounts = written.without(shared.rows)
        least, (languages, foreign) = least_size(written), main_language(accounts)
        flaws = np.select(
            [written.totals < least, accounts.totals < least, foreign],
            [LITTLE_TEXT, ONLY_COPIES, OTHER_LANGUAGE],
            "",
        )
        return cls(accounts, shared, index, languages, least, tuple(flaws.tolist()))

    def __repr__(self) -> str:
        size = counted(0 if self.is_empty else len(self.accounts), "account")
        return f"<Background: {size}, of which {len(self.testable):,} can stand for other people>"

    @property
    def is_empty(self) -> bool:
        return not self.accounts.texts

    @cached_property
    def comparable(self) -> Ints:
        return np.flatnonzero([not flaw for flaw in self.flaws])

    @cached_property
    def searchable(self) -> Ints:
        """Those in another language too: they are no yardstick, but a writer may have changed language."""
        return np.flatnonzero([flaw in ("", OTHER_LANGUAGE) for flaw in self.flaws])

    @property
    def unsearchable(self) -> pd.DataFrame:
        """`account, reason`."""
        everyone = pd.DataFrame({"account": self.accounts.names, "reason": self.flaws}, dtype="str")
        return everyone.drop(index=self.searchable.tolist())

    @cached_property
    def testable(self) -> Ints:
        """The accounts with enough text to stand for "someone else"."""
        return np.flatnonzero([not flaw for flaw in self._flaws_for_testing])

    @cached_property
    def traces(self) -> pd.DataFrame:
        return traces_of(self.accounts, self.shared.rows)

    @cached_property
    def description(self) -> str:
        accounts = self.accounts
        if self.is_empty:
            return "None"
        content = json.dumps([accounts.names, accounts.owners.tolist(), accounts.texts])
        size = f"{len(accounts.texts):,} messages or passages by {len(accounts):,} accounts"
        return f"{size}, SHA-256 {hashlib.sha256(content.encode()).hexdigest()}"

    def strangers(self, without: Ints) -> Ints:
        """The cohort for weighing other accounts, in the order in which it was drawn."""
        return self.accounts.hash_sample(np.setdiff1d(self.testable, without), SAMPLE)

    @cached_property
    def members(self) -> Ints:
        """The cohort for weighing the background's own accounts."""
        return np.sort(self.accounts.hash_sample(self.comparable, MOST_ACCOUNTS))

    def cohort(
        self, method: MethodChoice, added_members: TextSets | None = None, population: int = 0
    ) -> Cohort:
        """The `members`, followed by the `added_members`."""
        if self.refusal:
            raise CorpusError(self.refusal)
        members = self.accounts.sets(self.members)
        preprocessing = preprocessing_for(method, [text for own in members.texts for text in own])
        population = max(population, len(self.testable))
        return Cohort.of(
            members + added_members if added_members else members, preprocessing, self.languages, population
        )

    def residuals(self, cohort: Cohort) -> Residuals:
        """Of the `searchable` accounts, given one of this background's cohorts."""
        chosen = self.searchable
        return cohort.residuals(self.accounts.sets(chosen), places_among(self.members, chosen))

    def cohort_for(
        self, writers: Accounts, judged: Ints, method: MethodChoice, population: int
    ) -> tuple[Cohort, Residuals]:
        """The cohort of a search, and the `judged` writers' residuals.

        Many writers are mostly different people, and so join the cohort. A few may all be one person.
        """
        sampled = writers.hash_sample(judged, SAMPLE if len(judged) >= FEWEST_ACCOUNTS else 0)
        cohort = self.cohort(method, writers.sets(sampled), population)
        places = places_among(sampled, judged, offset=len(cohort) - len(sampled))
        return cohort, cohort.residuals(writers.sets(judged), places, added_members=places)

    def own_accounts(self, compared: Accounts) -> Ints:
        """For each of some other accounts, the one here that it is in whole, or OUTSIDER."""
        found, own = self.shared_with(compared), np.full(len(compared), OUTSIDER)
        ends = np.column_stack([compared.owners[found.rows], self.accounts.owners[found.matches]])
        for (account, holder), count in zip(*np.unique(ends, axis=0, return_counts=True), strict=True):
            elsewhere = (ends[:, 0] == account).sum() - count
            sizes = len(compared.rows[account]) - elsewhere, len(self.accounts.rows[holder])
            if count >= _WHOLE * max(sizes) and holder in self.searchable:
                own[account] = holder
        return own

    def residuals_of(self, cohort: Cohort, sets: TextSets, own: Ints) -> Residuals:
        """A set that is one of the `own_accounts` is weighed as that account, so a pair has one ratio."""
        inside = np.flatnonzero(own != OUTSIDER)
        rows = np.arange(len(sets))
        rows[inside] = len(sets) + np.arange(len(inside))
        weighed = (sets + self.accounts.sets(own[inside])).take(rows)
        return cohort.residuals(weighed, places_among(self.members, own))

    @property
    def refusal(self) -> str:
        """Why no ratio can be tested on these accounts, or ""."""
        return self.too_few(0) if len(self.testable) < FEWEST_ACCOUNTS else ""

    def too_few(self, compared: int) -> str:
        """The refusal in words. `compared` of the accounts that qualify are themselves in question."""
        counts = Counter(self._flaws_for_testing if self.accounts.texts else ())
        total, qualified = counts.total(), counts.pop("", 0)
        reasons = [f"{count:,} with {flaw}" for flaw, count in counts.most_common()]
        if compared:
            reasons.append(f"{compared:,} being compared")
        left_out = f"Left out: {', '.join(reasons)}. " if reasons else ""
        return (
            f"Too few accounts to show how alike different people write: {qualified - compared:,} of "
            f"{total:,} qualify, and {FEWEST_ACCOUNTS - bool(compared)} are needed. {left_out}Add accounts "
            f"of the same kind and language, each with {TESTABLE_SETS * self.least} characters or more."
        )

    @cached_property
    def same_text(self) -> pd.DataFrame:
        """`account, holder, passages`: the pairs of accounts that post the same text."""
        return self.shared.notable(self.accounts, self.accounts)

    def copies_between(self, one: str, other: str) -> list[str]:
        """The texts that two accounts both have."""
        owners, ends = self.accounts.owners, [self.accounts.names.index(name) for name in (one, other)]
        both = np.isin(owners[self.shared.rows], ends) & np.isin(owners[self.shared.matches], ends)
        return self.accounts.texts_at(np.unique(np.minimum(self.shared.rows, self.shared.matches)[both]))

    def setting_aside(self, accounts: Ints) -> "Background":
        """Without some accounts, which are those in question."""
        if not len(accounts):
            return self
        flaws = np.array(self.flaws, object)
        flaws[accounts] = IN_QUESTION
        return replace(self, flaws=tuple(flaws))

    def shared_with(self, other: Accounts) -> SharedText:
        """The passages of some other accounts that are here too, but for those of accounts set aside."""
        found = SharedText.find(other, self.index)
        kept = np.array(self.flaws, object)[self.accounts.owners[found.matches]] != IN_QUESTION
        return SharedText(found.rows[kept], found.matches[kept])

    def holders(self, compared: Accounts) -> pd.DataFrame:
        """`account, holder, same_text`: the accounts here that have a compared one's messages or its name."""
        alike = self.shared_with(compared).notable(compared, self.accounts)
        by_text = pd.concat([alike, word_for_word(compared, self.accounts)])[["account", "holder"]]
        named = pd.Index(self.accounts.names).get_indexer(pd.Index(compared.names))
        by_name = pd.DataFrame({"account": range(len(compared)), "holder": named})[named >= 0]
        return pd.concat([by_text.assign(same_text=True), by_name.assign(same_text=False)])

    @cached_property
    def _flaws_for_testing(self) -> list[str]:
        passages = np.array([len(rows) for rows in self.accounts.rows])
        enough = (self.accounts.totals >= TESTABLE_SETS * self.least) & (passages > 1)
        return [given or ("" if own else LITTLE_TEXT) for given, own in zip(self.flaws, enough, strict=True)]


def least_size(*groups: Accounts) -> int:
    """The smallest set that can be judged. Chinese says in 15 characters what English says in 60."""
    sizes = np.concatenate([group.sizes[group.usable] for group in groups])
    return int(min(3 * np.median(sizes), _LEAST_SIZE)) if len(sizes) else _LEAST_SIZE


def too_little(size: int, least: int) -> str:
    """To follow "The known set"."""
    return (
        f"has too little text: {size} characters, where {least} are needed. "
        "Reposts, repeats, links and text found in both sets do not count."
    )
