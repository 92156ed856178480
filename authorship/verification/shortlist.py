"""The first pass of a search: every account is weighed, in chunks, and the likeliest are kept.

Only those are then checked for copies and languages, which needs all their texts at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Hashes
from authorship.cluster import run_cells
from authorship.corpus.cleaning import is_retweet
from authorship.corpus.reasons import REPOST
from authorship.likelihood.cohort import SAMPLE, Cohort, Residuals
from authorship.likelihood.ratios import Ratios
from authorship.progress import Progress
from authorship.verification.accounts import (
    LARGEST_SET,
    MOST_ACCOUNTS,
    MOST_CHARACTERS,
    Accounts,
    sampling_hashes,
)
from authorship.verification.background import LITTLE_TEXT, TESTABLE_SETS, Background, least_size
from authorship.verification.dump import Dump
from authorship.verification.masking import MethodChoice
from authorship.verification.shared_text import opens_like

SHORTLIST = 100
"""Accounts for each wanted writer. `benchmarks.search_speed shortlist` shows that so many lose no writer."""

_MOST_KEPT = MOST_ACCOUNTS - SAMPLE
_CHUNK_CHARACTERS, _CHUNK_ACCOUNTS = 3_000_000, 3_000
"""Budgets of memory."""
_KEPT_OF_AN_ACCOUNT = 2 * LARGEST_SET
"""In characters. It leaves a full set after copies are taken out."""


@dataclass(frozen=True, eq=False)
class Shortlist:
    background: Background
    """The accounts that were kept, among them a sample of all."""
    passed_over: int = 0
    their_ratios: Floats | float = 0.0
    """The number of the other accounts, and for each writer the sum of their likelihood ratios."""
    too_short: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        dump: Dump,
        writers: Accounts,
        *,
        top: int,
        min_messages: int,
        method: MethodChoice,
        scheduler: str | None,
        progress: Progress,
    ) -> "Shortlist":
        tally = dump.accounts().query(f"messages >= {min_messages:d}")
        everyone = tally.index.to_numpy()
        all_fit = len(tally) <= MOST_ACCOUNTS and tally["characters"].sum() <= MOST_CHARACTERS
        if all_fit and not scheduler:
            return cls(Background.of_accounts(_accounts(dump.rows(everyone))))
        sample = tally.query(
            f"messages > 1 and characters >= {TESTABLE_SETS * least_size(writers)}"
        ).index.to_numpy()[:SAMPLE]
        sampled = Background.of_accounts(_accounts(_thinned(dump.rows(sample))))
        judged = np.flatnonzero(writers.totals >= sampled.least)
        cohort, wanted = sampled.cohort_for(writers, judged, method, population=len(tally))
        length = max(top, min(SHORTLIST, _MOST_KEPT // max(len(judged), 1)))
        found = run_cells(
            _ChunkSearch(cohort, wanted, sample, sampled.least, length),
            _Chunks(dump, tally),
            scheduler=scheduler,
            progress=lambda share, _: progress(share, f"Weighing {len(tally):,} accounts"),
        )
        if all_fit:
            return cls(Background.of_accounts(_accounts(dump.rows(everyone))))
        leaders = np.concatenate([one.hashes for one in found])
        ratios = np.hstack([one.ratios for one in found])
        kept = np.union1d(leaders[_leading(ratios, length)], sample)
        background = Background.of_accounts(_accounts(_thinned(dump.rows(kept), writers)))
        rest = np.zeros(len(writers))
        rest[judged] = sum(one.rest for one in found) + ratios[:, ~np.isin(leaders, kept)].sum(axis=1)
        too_short = sorted({name for one in found for name in one.too_short} - set(background.accounts.names))
        passed_over = sum(one.accounts for one in found) - len(too_short) - len(kept)
        return cls(background, passed_over, rest, tuple(too_short))

    @property
    def left_out(self) -> pd.DataFrame:
        """`account, reason`."""
        short = pd.DataFrame({"account": self.too_short, "reason": LITTLE_TEXT}, dtype="str")
        return pd.concat([self.background.unsearchable, short], ignore_index=True)


class _Chunks:
    """Each is read only when its turn comes."""

    def __init__(self, dump: Dump, tally: pd.DataFrame) -> None:
        loads = (
            tally["characters"].clip(lower=_CHUNK_CHARACTERS // _CHUNK_ACCOUNTS).cumsum() // _CHUNK_CHARACTERS
        )
        self._dump, self._hashes = dump, np.split(tally.index.to_numpy(), np.flatnonzero(np.diff(loads)) + 1)

    def __len__(self) -> int:
        return len(self._hashes)

    def __iter__(self) -> Iterator[pd.DataFrame]:
        return map(self._dump.rows, self._hashes)


@dataclass(frozen=True, eq=False)
class _Leaders:
    """Of one chunk."""

    accounts: int
    too_short: list[str]
    hashes: Hashes
    ratios: Floats
    """Wanted writers × leaders."""
    rest: Floats
    """Each writer's sum over the other accounts, but for those of the sample."""


@dataclass(frozen=True, eq=False)
class _ChunkSearch:
    """All that a worker needs besides its chunk."""

    cohort: Cohort
    wanted: Residuals
    sample: Hashes
    least: int
    length: int

    def __call__(self, rows: pd.DataFrame) -> _Leaders:
        accounts = _accounts(_thinned(rows))
        names, enough = pd.Series(accounts.names), accounts.totals >= self.least
        hashes = sampling_hashes(names)
        chosen = np.flatnonzero(enough & ~np.isin(hashes, self.sample))
        residuals = self.cohort.residuals(accounts.sets(chosen))
        ratios = np.exp(
            np.nan_to_num(Ratios.of(self.cohort, self.wanted, residuals, in_domain=True).log_ratios)
        )
        leading = _leading(ratios, self.length)
        rest = np.delete(ratios, leading, axis=1).sum(axis=1)
        return _Leaders(
            len(accounts), names[~enough].tolist(), hashes[chosen[leading]], ratios[:, leading], rest
        )


def _leading(ratios: Floats, length: int) -> np.ndarray:
    """The columns that are among some row's highest."""
    return np.unique(np.argsort(-ratios, axis=1, kind="stable")[:, :length])


def _accounts(rows: pd.DataFrame) -> Accounts:
    return Accounts.of_rows(rows.assign(reason=np.where(is_retweet(rows["text"]), REPOST, "")), by_name=True)


def _thinned(rows: pd.DataFrame, wanted: Accounts | None = None) -> pd.DataFrame:
    """Of a very busy account, a sample by lot, and any of the `wanted` writers' own messages."""
    lengths = rows["text"].str.len()
    busy = lengths[lengths.groupby(rows["author"]).transform("sum") > _KEPT_OF_AN_ACCOUNT]
    if wanted:
        busy = busy[~opens_like(rows.loc[busy.index, "text"], wanted)]
    busy = busy.iloc[np.argsort(sampling_hashes(rows.loc[busy.index, "text"]), kind="stable")]
    before = busy.groupby(rows["author"]).cumsum() - busy
    return rows.drop(index=before.index[before > _KEPT_OF_AN_ACCOUNT])
