"""When accounts post, whom they address and what they link. It never enters the weighing of style."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from authorship.arrays import Ints, starts_of
from authorship.text.addresses import addressees, linked_sites
from authorship.verification.accounts import Accounts, as_times

HOURS, ADDRESSEES, SITES = KINDS = "hours", "addressees", "sites"

_TITLES = {HOURS: "Hours of the day", ADDRESSEES: "People addressed", SITES: "Sites linked"}
_LACKING = {
    HOURS: "too few times of day",
    ADDRESSEES: "no mentions",
    SITES: "no links, or only shortened ones",
}

_FEWEST_TIMES = 5
"""Different times of day, under which they are taken for bare dates. Set by judgement."""
_MOST_SHOWN = 5
"""What fits in a cell."""


class Circumstances:
    """Some groups of accounts, numbered one after the other."""

    def __init__(self, groups: Sequence[Accounts], traces: Sequence[pd.DataFrame]) -> None:
        """`traces` are each group's `traces_of`, which a caller may have kept."""
        starts = starts_of(np.array([len(group) for group in groups]))
        moved = [
            own.assign(account=own["account"] + start) for own, start in zip(traces, starts, strict=False)
        ]
        self._traces, self._count = pd.concat(moved, ignore_index=True), int(starts[-1])

    def between(self, firsts: Ints, seconds: Ints, others: Ints) -> pd.DataFrame:
        """A row for each pair and kind: `pair, kind, rank, among, shared`.

        `rank` is the second's place among itself and the `others`, by likeness to the first. It is missing
        where they have nothing in common, and `among` is missing too where either has nothing of the kind.
        `shared` names the rarest of what they have in common.
        """
        return pd.concat([self._of_kind(kind, firsts, seconds, others) for kind in KINDS], ignore_index=True)

    def columns(self, firsts: Ints, seconds: Ints, others: Ints) -> pd.DataFrame:
        """The same as a row for each pair, to go beside a table."""
        found = {kind: self._of_kind(kind, firsts, seconds, others) for kind in KINDS}
        ranks = {f"{kind}_rank": found[kind]["rank"] for kind in KINDS}
        return pd.DataFrame(ranks | {f"shared_{kind}": found[kind]["shared"] for kind in (ADDRESSEES, SITES)})

    def hours(self, accounts: Ints) -> np.ndarray:
        """The share of their messages that some accounts usually post in each hour of the day (UTC)."""
        own = self._traces[(self._traces["kind"] == HOURS) & self._traces["account"].isin(accounts)]
        shares = own["count"] / own.groupby("account")["count"].transform("sum")
        return np.bincount(own["item"].astype(int), shares, 24) / max(own["account"].nunique(), 1)

    def _of_kind(self, kind: str, firsts: Ints, seconds: Ints, others: Ints) -> pd.DataFrame:
        own = self._traces[self._traces["kind"] == kind]
        places, items = (
            (own["item"].astype(int), np.arange(24)) if kind == HOURS else pd.factorize(own["item"])
        )
        shape = self._count, len(items)
        counts = sparse.csr_array((own["count"].to_numpy(float), (own["account"], places)), shape=shape)
        if kind == HOURS:  # 8:55 is near 9:05.
            vectors = (
                counts @ sparse.csr_array(sum(np.roll(np.eye(24), by, 1) for by in (-1, 0, 0, 1)))
            ).sqrt()
        else:
            rarity = np.log((self._count + 1) / np.bincount(places, minlength=len(items)))
            vectors = sparse.csr_array(counts.sqrt() * rarity)
        lengths = np.sqrt((vectors**2).sum(axis=1))
        likeness = (vectors[firsts] @ vectors.T).toarray() / np.where(lengths > 0, lengths, 1)
        pairs = np.arange(len(firsts))
        found = likeness[pairs, seconds]
        rivals = (others != firsts[:, None]) & (others != seconds[:, None]) & (lengths[others] > 0)
        # Accounts with the same items tie, whatever rounding does to them.
        rank = 1 + ((likeness[:, others] >= found[:, None] * (1 - 1e-9)) & rivals).sum(axis=1)

        common, known = vectors[firsts] * vectors[seconds], (lengths[firsts] > 0) & (lengths[seconds] > 0)

        def shared(pair: int) -> str:
            own = slice(*common.indptr[pair : pair + 2])
            rarest = common.indices[own][np.argsort(-common.data[own], kind="stable")[:_MOST_SHOWN]]
            return "" if kind == HOURS else ", ".join(items[at] for at in rarest)

        return pd.DataFrame(
            {
                "pair": pairs,
                "kind": kind,
                "rank": pd.Series(rank, dtype="Int64").where(found > 0),
                "among": pd.Series(1 + rivals.sum(axis=1), dtype="Int64").where(known),
                "shared": pd.Series(map(shared, range(len(pairs))), dtype="str"),
            }
        )


def traces_of(accounts: Accounts, copied: Ints) -> pd.DataFrame:
    """`account, kind, item, count`. A `copied` passage has its own time, but another's names."""
    own = np.setdiff1d(np.arange(len(accounts.texts)), copied)
    texts = accounts.texts_at(own)
    parts = [
        pd.DataFrame({"account": accounts.owners[own], "kind": kind, "item": find(texts)}).explode("item")
        for kind, find in ((ADDRESSEES, addressees), (SITES, linked_sites))
    ]
    posts = pd.DataFrame({"account": accounts.owners, "message": accounts.messages, "day": accounts.days})
    posts = posts.drop_duplicates().dropna()
    # Dates without a time of day all fall on one hour, and would make everyone alike.
    clock = (posts["day"] % 1).round(6).groupby(posts["account"])
    posts = posts[clock.transform("nunique") >= _FEWEST_TIMES]
    hours = as_times(posts["day"].to_numpy()).dt.hour.astype(str).to_numpy()
    parts.append(pd.DataFrame({"account": posts["account"].to_numpy(), "kind": HOURS, "item": hours}))
    return pd.concat(parts).dropna().groupby(["account", "kind", "item"]).size().reset_index(name="count")


def described(found: pd.DataFrame) -> pd.DataFrame:
    """One pair's rows of `Circumstances.between` for reading: `circumstance, finding, shared`."""
    findings = [_in_words(*row) for row in found[["kind", "rank", "among"]].itertuples(index=False)]
    return pd.DataFrame(
        {"circumstance": found["kind"].map(_TITLES), "finding": findings, "shared": found["shared"]}
    )


def _in_words(kind: str, rank: float, among: float) -> str:
    if pd.isna(among):
        return f"Not known: one or both have {_LACKING[kind]}."
    if pd.isna(rank):
        return "Nothing in common."
    if among == 1:
        return "No other account has any to compare with."
    if rank == 1:
        return f"More alike than any other account (of {among - 1:,.0f})."
    return f"Other accounts that are as alike or more: {rank - 1:,.0f} of {among - 1:,.0f}."
