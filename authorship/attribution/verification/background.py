"""The corpus that says how alike two people's messages usually are, and how alike one person's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.attribution.verification.accounts import Accounts, Messages
from authorship.attribution.verification.cohort import FEWEST_AUTHORS, LEAST_HALF, Cohort
from authorship.attribution.verification.copies import without_copies
from authorship.attribution.verification.likeness import Norms
from authorship.attribution.verification.ratios import Ratios
from authorship.attribution.verification.standings import Standings
from authorship.attribution.verification.vectors import Postings, Space, cosines
from authorship.corpus.language import Languages, author_languages, same_language
from authorship.progress import Progress, silent
from authorship.text.streams import Streams
from authorship.text.symbols import Symbols

TOO_SMALL = (
    f"The background is too small. It needs at least {FEWEST_AUTHORS} other authors who write in one "
    f"language, each with several messages and {2 * LEAST_HALF} characters or more."
)

_OWN_PASSAGES, _OWN_SHARE = 3, 0.2


@dataclass(frozen=True, eq=False)
class Yardstick:
    """What was learnt from the cohort."""

    cohort: Cohort
    languages: Languages
    space: Space
    sets: Postings
    """The cohort's later sets."""
    norms: Norms
    ratios: Ratios
    closeness_ratios: Ratios
    """From the closeness alone, for sets that are unlike the cohort."""

    @classmethod
    def learn(cls, accounts: Accounts, cohort: Cohort, language: str) -> "Yardstick":
        earlier, later = cohort.sets(accounts, cohort.earlier), cohort.sets(accounts, cohort.later)
        space, (matrix, repetition) = Space.learn(accounts, cohort.rows, earlier + later)
        later_sets = Postings.of(matrix[len(earlier) :])
        table = cosines(matrix[: len(earlier)], later_sets)
        shape = len(cohort.sizes), len(cohort), cohort.draws
        own = np.eye(len(cohort), dtype=bool)[np.indices(shape)[1].ravel()]
        first, second = (
            Standings.of(side, repeats, [accounts.sizes[rows] for rows in sets], cohort.sizes, own)
            for side, repeats, sets in zip(
                (table, table.T), np.split(repetition, 2), (earlier, later), strict=True
            )
        )
        norms = Norms.of(first)
        ratios = [Ratios.fit(one.reshape(shape * 2)) for one in norms.likeness(table, first, second)]
        scripts = Languages.of(accounts.texts(np.concatenate(cohort.later))).scripts
        languages = Languages(scripts, (language,) if language else ())
        return cls(cohort, languages, space, later_sets, norms, *ratios)


@dataclass(frozen=True, eq=False)
class Background:
    """Learning a background is the slow step of a comparison, so keep it for the next."""

    accounts: Accounts
    """Every account, without the texts that several of them have."""
    yardstick: Yardstick | None
    """None if the background is too small."""

    @classmethod
    def of(cls, messages: "Messages | Background", progress: Progress = silent) -> "Background":
        if isinstance(messages, Background):
            return messages
        progress(0.05, "Looking for copied messages")
        accounts = without_copies(Accounts.of(messages))
        progress(0.5, "Learning how alike different authors are")
        language, speakers = _main_language(accounts)
        cohort = Cohort.of(accounts, speakers)
        return cls(accounts, Yardstick.learn(accounts, cohort, language) if cohort else None)

    def own_authors(self, compared: Accounts) -> Bools:
        """Compared accounts × the cohort's authors: who has the same name, or some of the same messages."""
        cohort = self._cohort
        own = np.equal.outer(np.array(compared.names, object), np.array(self.accounts.names, object)[cohort])
        found = self._wordings.index.get_indexer(pd.Index(compared.passages["wording"]))
        shared = np.zeros(own.shape)
        np.add.at(shared, (compared.owners[found >= 0], self._wordings.to_numpy()[found[found >= 0]]), 1)
        needed = np.clip([_OWN_SHARE * len(rows) for rows in compared.rows], 1, _OWN_PASSAGES)
        return np.asarray(own | (shared >= needed[:, None]))

    @cached_property
    def sample(self) -> tuple[pd.DataFrame, Symbols]:
        """The cohort's passages, with their `author` as a position in it, and their words."""
        rows = self.yardstick.cohort.rows if self.yardstick else []
        authors = np.repeat(np.arange(len(rows)), [len(own) for own in rows])
        passages = self.accounts.passages.take(np.concatenate(rows)).assign(author=authors)
        return passages, Streams(passages["text"].tolist()).words

    @property
    def _cohort(self) -> Ints:
        return self.yardstick.cohort.accounts if self.yardstick else np.zeros(0, np.int64)

    @cached_property
    def _wordings(self) -> "pd.Series[int]":
        passages = self.accounts.passages[np.isin(self.accounts.owners, self._cohort)]
        return pd.Series(np.searchsorted(self._cohort, passages["account"]), pd.Index(passages["wording"]))


def _main_language(accounts: Accounts) -> tuple[str, Ints]:
    """The language of most authors, and the accounts that do not clearly write in another.

    Among authors of two languages, any two who share one would look like one person.
    """
    spoken = author_languages(accounts.passages.rename(columns={"account": "author"}))
    main = next(iter(spoken[spoken != ""].mode()), "")
    return main, np.array([at for at, own in spoken.items() if not own or same_language(own, main)], np.int64)
