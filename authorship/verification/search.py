"""Which of many accounts is a wanted writer's, if any?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.attribution.wording import chance
from authorship.errors import CorpusError, SettingError
from authorship.methods.method import Method
from authorship.progress import Progress, part, silent
from authorship.verification import mismatch
from authorship.verification.accounts import Accounts, Messages, check_count
from authorship.verification.background import FEWEST_ACCOUNTS, Background
from authorship.verification.chances import chances
from authorship.verification.circumstances import Circumstances, traces_of
from authorship.verification.classifier import DEFAULT_METHOD, Classifier, Sets, comparing
from authorship.verification.contest import Contest
from authorship.verification.index import AccountIndex
from authorship.verification.likeness import CrossScores
from authorship.verification.trials import Cuts, Shapes, pair_sizes, some_of

WANTED = "wanted"
"""The name of a writer whose messages name no author."""

NAMED = 0.75
"""The chance from which an account is named."""

NO_MATCH = "No account stands out enough to be named."
DISTANT = (
    "This account is the nearest, but it is easily told from the wanted writer, whose messages may be of "
    "another kind than the accounts'."
)

_REFUSED = "The wanted set "

_FAR = 0.3
"""One writer's sets are seldom less close than this, even years apart."""

_MOST_STRANGERS = 30


def search(
    accounts: Messages | Background | AccountIndex,
    wanted: Messages,
    *,
    top: int = 1,
    method: str | Method[Any] = DEFAULT_METHOD,
    progress: Progress = silent,
) -> pd.DataFrame:
    """The `top` accounts for each wanted writer: `wanted, answer, candidate, probability, reason`.

    `answer` is the candidate if that is named, and empty for "none of them". Then come `rank`, `none` (the
    chance that none of the accounts is the writer's) and the circumstances.
    """
    writers = Accounts.of(wanted, WANTED)
    return Search.of(accounts, writers, top=top, method=comparing(method), progress=progress).table


@dataclass(frozen=True, eq=False)
class Search:
    table: pd.DataFrame
    searched: int
    left_out: pd.DataFrame
    """`account, reason`."""

    @property
    def summary(self) -> str:
        best, among = self.table.drop_duplicates("wanted"), f"the {self.searched:,} accounts"
        if len(best) > 1:
            named = (best["answer"] != "").sum()
            return f"Among {among}, one is named for {named:,} of the {len(best):,} writers."
        row = best.iloc[0]
        if np.isnan(row["probability"]):
            return str(row["reason"])
        opening = (
            f"Of {among}, the likeliest is" if row["answer"] else f"None of {among} is named. The nearest is"
        )
        note = row["reason"].removeprefix(NO_MATCH).strip()
        return f"{opening} {row['candidate']}, with a chance of {chance(row['probability'])}. {note}".strip()

    @classmethod
    def of(
        cls,
        accounts: Messages | Background | AccountIndex,
        writers: Accounts,
        *,
        top: int = 1,
        method: Method[Any] = DEFAULT_METHOD,
        progress: Progress = silent,
    ) -> "Search":
        if top < 1:
            raise SettingError("The number of candidates to show must be 1 or more.")
        check_count(len(writers))
        given = (
            accounts.background if isinstance(accounts, AccountIndex) else Background.of(accounts, progress)
        )
        background = _without_the_wanted(given, writers)
        if isinstance(accounts, AccountIndex) and background is given and accounts.is_by(method):
            index = accounts
        else:
            index = AccountIndex.of(background, method=method, progress=part(progress, 0.0, 0.8))
        progress(0.8, "Searching")
        shared = background.shared_with(writers)
        own = writers.without(shared.rows)
        objections = np.array([background.objection(own, at) for at in range(len(own))], object)
        enough = own.totals >= background.least
        ranked = _ranked(method, index, own, np.flatnonzero(enough), objections[enough], top)
        refused = pd.DataFrame({"writer": np.flatnonzero(~enough), "reason": _REFUSED + objections[~enough]})
        around = Circumstances([background.accounts, own], [background.traces, traces_of(own, shared.rows)])
        pairs = len(background.accounts) + ranked["writer"].to_numpy(), ranked["account"].to_numpy()
        rows = pd.concat([ranked.join(around.columns(*pairs, background.searchable)), refused])
        table = _table(rows, shared.notable(writers, background.accounts), own, background.accounts)
        everyone = pd.DataFrame({"account": background.accounts.names, "reason": background.flaws})
        return cls(table, len(background.searchable), everyone.drop(index=background.searchable.tolist()))


def _without_the_wanted(background: Background, writers: Accounts) -> Background:
    """A wanted writer's own account, with the same name and the same messages, is not one to be found."""
    same = background.shared_with(writers).notable(writers, background.accounts)
    names = np.array(background.accounts.names, object)[same["holder"]]
    own = same["holder"][names == np.array(writers.names, object)[same["account"]]].to_numpy()
    if len(own) > len(background.accounts) - FEWEST_ACCOUNTS > 0:
        raise CorpusError(
            "The wanted writers' messages are the accounts' own. To find two accounts by one writer within "
            "one corpus, look for likely pairs."
        )
    return background.setting_aside(own) if len(own) else background


def _ranked(
    method: Method[Any],
    index: AccountIndex,
    writers: Accounts,
    judged: Ints,
    objections: np.ndarray,
    top: int,
) -> pd.DataFrame:
    """`writer, account, probability, reason, rank, none`. A writer with an objection is only ranked."""
    background, usual = index.background, objections == ""
    chosen, top = background.searchable, min(top, len(background.searchable))
    # Many wanted writers stand for "someone else" to each other. A few are each searched for as if alone.
    peers = usual & (usual.sum() >= FEWEST_ACCOUNTS)
    scores = _scores(method, index, writers.sets(judged), peers)
    sizes = pair_sizes(writers.totals[judged], background.accounts.totals[chosen])
    trials = index.trials.pairs(int(peers.sum()), len(background.comparable))
    each, none = chances(scores, sizes, trials, index.trials.authors)
    best = np.argsort(-each, axis=1, kind="stable")[:, :top]
    found, reasons = np.take_along_axis(each, best, axis=1), np.full(best.shape, "", object)
    reasons[found[:, 0] < NAMED, 0] = NO_MATCH
    for at, writer in enumerate(judged):
        named = chosen[best[at, found[at] >= NAMED]]
        doubt = (
            _REFUSED + objections[at]
            if objections[at]
            else _doubt(method, background, writers, writer, named, peers[at])
        )
        if doubt:
            found[at], none[at], reasons[at, 0] = np.nan, np.nan, doubt
    return pd.DataFrame(
        {
            "writer": judged.repeat(top),
            "account": chosen[best].ravel(),
            "probability": found.ravel(),
            "reason": reasons.ravel(),
            "rank": np.tile(np.arange(top) + 1, len(judged)),
            "none": none.repeat(top),
        }
    )


def _scores(method: Method[Any], index: AccountIndex, sets: Sets, peers: Bools) -> Floats:
    background = index.background
    if not sets:
        return np.zeros((0, len(index.offsets)))
    forward = index.classifier.scores(sets) - index.offsets
    backward: Floats = np.zeros(forward.shape)
    if peers.any():
        backward = Classifier.fit(method, sets).scores(background.sets(background.searchable)).T
    return CrossScores(forward, backward).likeness(
        peers, np.isin(background.searchable, background.comparable)
    )


def _doubt(
    method: Method[Any], background: Background, writers: Accounts, writer: int, named: Ints, has_peers: bool
) -> str:
    """Why the accounts that would be named are not, or "". The best match must also be a good one."""
    accounts = background.accounts
    if not len(named):
        return ""
    if any(background.is_mixed(accounts, at) for at in named) and background.is_mixed(writers, writer):
        return mismatch.MIXED
    if has_peers:
        return ""
    shapes = Shapes.between(writers, np.array([writer]), accounts, named)
    strangers = Cuts.draw(
        accounts, some_of(np.setdiff1d(background.testable, named), 0, _MOST_STRANGERS), shapes, 0
    )
    contest = Contest.of(method, writers.sets([writer]), accounts.sets(named), strangers.sets)
    return DISTANT if contest.closeness.min() < _FAR else ""


def _table(rows: pd.DataFrame, copies: pd.DataFrame, writers: Accounts, accounts: Accounts) -> pd.DataFrame:
    rows = rows.sort_values("writer", kind="stable", ignore_index=True)
    candidates = rows["account"].map(dict(enumerate(accounts.names))).astype("str").fillna("")
    notes = {
        writer: " ".join(
            f"{accounts.names[holder]} posts {count:,} of the same messages, which were left out."
            for holder, count in own.nlargest(3, "passages")[["holder", "passages"]].to_numpy()
        )
        for writer, own in copies.groupby("account")
    }
    note = rows["writer"].map(notes).astype("str").fillna("").mask(rows["writer"].duplicated(), "")
    first = {
        "wanted": [writers.names[at] for at in rows["writer"]],
        "answer": candidates.where(rows["probability"] >= NAMED, ""),
        "candidate": candidates,
        "probability": rows["probability"],
        "reason": (rows["reason"].astype("str") + " " + note).str.strip(),
        "rank": rows["rank"].astype("Int64"),
    }
    rest = rows.drop(columns=["writer", "account", "probability", "reason", "rank"])
    return pd.DataFrame(first).join(
        rest.fillna({name: "" for name in rest if str(name).startswith("shared")})
    )
