"""A corpus as the yardstick of a comparison: which of its accounts can serve, and why the others cannot."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.progress import Progress, silent
from authorship.text.copies import CopyIndex
from authorship.text.language import Languages, author_languages, same_language
from authorship.verification.accounts import LARGEST_SET, Accounts, Messages
from authorship.verification.circumstances import traces_of
from authorship.verification.shared_text import SharedText

FEWEST_ACCOUNTS = 8

LITTLE_TEXT, ONLY_COPIES, OTHER_LANGUAGE = (
    "too little text",
    "only text that others post too",
    "another language",
)
ONE_MESSAGE, IN_QUESTION = "only one message", "the wanted writer's own messages"

_MOST_CHARACTERS = 6_000_000
_LEAST_SIZE = 80
_TESTABLE_SETS = 5
"""An account shows how alike one person's sets are if it holds this many of the smallest size."""

_LANGUAGE_SAMPLES, _SAMPLE_SIZE = 3, 500
_FAIR_PART = 0.25
_MIXED_SAMPLE, _MIXED_SHARE = 2_000, 0.08


@dataclass(frozen=True, eq=False)
class Background:
    """A corpus read for comparisons. Every call that takes a corpus takes this too, and saves that step."""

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
    def of(cls, messages: "Messages | Background", progress: Progress = silent) -> "Background":
        if isinstance(messages, Background):
            return messages
        progress(0.0, "Looking for copied messages")
        written = Accounts.of(messages)
        shared = SharedText.within(written)
        accounts = written.without(shared.rows)
        # A Chinese message says in 15 characters what an English one says in 60.
        usual = np.median(written.sizes[written.usable]) if written.usable.any() else _LEAST_SIZE
        least = int(min(3 * usual, _LEAST_SIZE))
        languages, foreign = _languages(accounts)
        flaws = np.select(
            [written.totals < least, accounts.totals < least, foreign],
            [LITTLE_TEXT, ONLY_COPIES, OTHER_LANGUAGE],
            "",
        )
        return cls(accounts, shared, CopyIndex.of(accounts.texts), languages, least, tuple(flaws.tolist()))

    @cached_property
    def comparable(self) -> Ints:
        return np.flatnonzero([not flaw for flaw in self.flaws])

    @cached_property
    def searchable(self) -> Ints:
        """Those in another language too: they are no yardstick, but a writer may have changed language."""
        return np.flatnonzero([flaw in ("", OTHER_LANGUAGE) for flaw in self.flaws])

    @cached_property
    def testable(self) -> Ints:
        """The accounts whose earlier messages can be set against their later ones."""
        return np.flatnonzero([not flaw for flaw in self._flaws_for_testing])

    @cached_property
    def traces(self) -> pd.DataFrame:
        return traces_of(self.accounts, self.shared.rows)

    @cached_property
    def description(self) -> str:
        accounts = self.accounts
        content = json.dumps([accounts.names, accounts.owners.tolist(), accounts.texts])
        size = f"{len(accounts.texts):,} messages or passages by {len(accounts):,} accounts"
        return f"{size}, SHA-256 {hashlib.sha256(content.encode()).hexdigest()}"

    def sets(self, chosen: Ints) -> list[list[str]]:
        """The texts of accounts that are all to be classes at once. Of very many, each gives less."""
        return self.accounts.sets(chosen, min(LARGEST_SET, _MOST_CHARACTERS / max(len(chosen), 1)))

    @property
    def refusal(self) -> str:
        """Why no ratio can be tested on these accounts, or ""."""
        return self.too_few(0) if len(self.testable) < FEWEST_ACCOUNTS else ""

    def too_few(self, compared: int) -> str:
        """The refusal in words. `compared` of the accounts that qualify are themselves in question."""
        counts = Counter(self._flaws_for_testing if self.accounts.texts else ())
        total, qualified = counts.total(), counts.pop("", 0)
        reasons = [f"{count:,} with {flaw}" for flaw, count in counts.most_common()]
        reasons += [f"{compared:,} being compared"] * bool(compared)
        return (
            f"Too few accounts to show how alike different people write: {max(qualified - compared, 0):,} of "
            f"{total:,} qualify, and {FEWEST_ACCOUNTS - bool(compared)} are needed. "
            + f"Left out: {', '.join(reasons)}. "
            * bool(reasons)
            + f"Add accounts of the same kind and language, each with several messages and "
            f"{_TESTABLE_SETS * self.least} characters or more."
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
        flaws = np.array(self.flaws, object)
        flaws[accounts] = IN_QUESTION
        return replace(self, flaws=tuple(flaws))

    def shared_with(self, other: Accounts) -> SharedText:
        """The passages of some other accounts that are here too, but for those of accounts set aside."""
        found = SharedText.find(other, self.index)
        kept = np.array(self.flaws, object)[self.accounts.owners[found.matches]] != IN_QUESTION
        return SharedText(found.rows[kept], found.matches[kept])

    def holds(self, compared: Accounts) -> Bools:
        """For each account here, whether it is one of those compared: by its name, or by its messages."""
        holders = self.shared_with(compared).notable(compared, self.accounts)["holder"]
        names = set(compared.names)
        held = np.array([name in names for name in self.accounts.names])
        held[holders] = True
        return held

    def objection(self, accounts: Accounts, account: int) -> str:
        """Why some other account cannot be judged here, to follow "The known set", or ""."""
        rows, size = accounts.rows[account], int(accounts.totals[account])
        if size < self.least:
            return (
                f"has too little text: {size} characters, where {self.least} are needed. "
                "Reposts, repeats, links and text found in both sets do not count."
            )
        # Several passages at a time are judged reliably, and one foreign message does not decide.
        parts = np.array_split(rows, min(size // _SAMPLE_SIZE + 1, _LANGUAGE_SAMPLES, len(rows)))
        samples = (" ".join(accounts.texts_at(accounts.thinned(part, _SAMPLE_SIZE))) for part in parts)
        found = [objection for sample in samples if (objection := self.languages.objection(sample))]
        if 2 * len(found) <= len(parts):
            return ""
        return found[0].removeprefix("The text ").replace("the known messages are", "the background is")

    def in_its_language(self, accounts: Accounts) -> Accounts:
        """An account that is largely in another language keeps the rest, if that is a fair part of it."""
        for account, rows in enumerate(accounts.rows):
            if accounts.totals[account] >= self.least and self.objection(accounts, account):
                foreign = rows[[bool(self.languages.objection(text)) for text in accounts.texts_at(rows)]]
                rest = accounts.without(foreign)
                if rest.totals[account] >= _FAIR_PART * accounts.totals[account] and not self.objection(
                    rest, account
                ):
                    accounts = rest
        return accounts

    def is_mixed(self, accounts: Accounts, account: int) -> bool:
        """Whether some of an account's messages are in another language than the background."""
        texts = accounts.texts_at(accounts.thinned(accounts.rows[account], _MIXED_SAMPLE))
        return sum(bool(self.languages.objection(text)) for text in texts) > _MIXED_SHARE * len(texts)

    @cached_property
    def _flaws_for_testing(self) -> list[str]:
        accounts = self.accounts

        def flaw(rows: Ints) -> str:
            if accounts.size(rows) < _TESTABLE_SETS * self.least:
                return LITTLE_TEXT
            return "" if np.ptp(accounts.messages[rows]) else ONE_MESSAGE

        return [given or flaw(rows) for given, rows in zip(self.flaws, accounts.rows, strict=True)]


def _languages(accounts: Accounts) -> tuple[Languages, Bools]:
    """The language of most accounts, and those that clearly write in another.

    Among authors of two languages, any two who share one would look like one person.
    """
    rows = np.flatnonzero(accounts.usable)
    spoken = author_languages(
        pd.DataFrame({"author": accounts.owners[rows], "text": accounts.texts_at(rows)})
    )
    main = next(iter(spoken[spoken != ""].mode()), "")
    foreign = np.zeros(len(accounts), bool)
    foreign[spoken.index.to_numpy(int)] = [bool(own) and not same_language(own, main) for own in spoken]
    scripts = Languages.of(accounts.texts_at(rows[~foreign[accounts.owners[rows]]])).scripts
    return Languages(scripts, (main,) if main else ()), foreign
