"""Which of many accounts are a wanted writer's, if any?"""

import os
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.attribution.wording import chance
from authorship.corpus.options import ReadOptions
from authorship.errors import CorpusError, SettingError
from authorship.likelihood.cohort import OUTSIDER
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress, part, silent
from authorship.verification.accounts import Accounts, Messages, check_count
from authorship.verification.background import FEWEST_ACCOUNTS, Background, too_little
from authorship.verification.circumstances import Circumstances, traces_of
from authorship.verification.dump import Dump
from authorship.verification.groups import GroupedRatios
from authorship.verification.index import AccountIndex
from authorship.verification.languages import is_foreign
from authorship.verification.masking import MethodChoice
from authorship.verification.rivals import SECOND_ACCOUNT, after_competing_hypotheses
from authorship.verification.shared_text import word_for_word
from authorship.verification.shortlist import Shortlist

Searched = Messages | os.PathLike[str] | Background | AccountIndex

WANTED = "wanted"
"""The name of a writer whose messages name no author."""

NAMED = 0.75
"""The chance from which an account is named. Three to one, set by judgement; `benchmarks.verification search`
gives the wrong names at it."""

NO_MATCH = "No account stands out enough to be named."
ANOTHER_LANGUAGE = (
    "The wanted set is in another language than most accounts, so theirs could not be ruled out."
)

_SET_ASIDE = "{} holds {:,} of the wanted writer's own messages, and was set aside."
_COPIED = "{} posts {:,} of the same messages, which were left out."

_LOOK_ALIKES = 1.5
"""Taken off a group's shares of the prior. Without it, on the training files of tweets and text messages, a
writer's one account often brought a look-alike along."""
_NEARLY_ALL = 0.9
"""The share of a writer's passages that makes an account their own. Set by judgement."""
_SUREST = 0.99
"""The highest chance given, since the model of chances may itself be wrong. Set by judgement."""
_DECIMALS = 10
"""Rounding hides the order in which sums were taken."""
_AS_FOUND = ReadOptions()


def search(
    accounts: Searched,
    wanted: Messages,
    *,
    top: int = 1,
    method: MethodChoice | None = None,
    scheduler: str | None = None,
    options: ReadOptions = _AS_FOUND,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Find, for each wanted writer, which of any number of accounts are theirs, if any.

    Parameters
    ----------
    accounts : Corpus, DataFrame, path, Background or AccountIndex
        A path is streamed, so the file may be of any size.
    wanted : Corpus, DataFrame or list of str
        Texts without an `author` count as one writer.
    top : int
        The number of candidates for each writer. Every account that is named has a row in any case.
    method : {"ensemble", "style"}, optional
        "style" masks the content words. By default an index's own, or else "ensemble".
    scheduler : str, optional
        The address of a Dask scheduler, whose workers then weigh the accounts. They get the texts.
    options : ReadOptions
        For reading a path.
    progress : callable
        Gets the share that is done, and the current step.

    Returns
    -------
    DataFrame
        `wanted, answer, candidate, probability, reason, rank, none`, the circumstances, `log10_ratio`,
        `evidence` and `note`. `answer` is the candidate if that is named, and empty for "none of them".

    Examples
    --------
    >>> import authorship
    >>> wanted = authorship.read("sample_data/second_account.csv")
    >>> authorship.search("sample_data/tweets.csv", wanted)["answer"].tolist()
    ['dazza_of_wimble']
    """
    writers = Accounts.of(wanted, WANTED)
    return Search.of(
        accounts, writers, top=top, method=method, scheduler=scheduler, options=options, progress=progress
    ).table


@dataclass(frozen=True, eq=False)
class Search:
    table: pd.DataFrame
    searched: int
    left_out: pd.DataFrame
    """`account, reason`."""
    background: Background
    """The accounts that were ranked: all, or a shortlist and a sample."""
    notes: tuple[str, ...] = ()
    """On how a file was read."""

    @property
    def summary(self) -> str:
        best, among = self.table.drop_duplicates("wanted"), f"the {self.searched:,} accounts"
        if len(best) > 1:
            found = (best["answer"] != "").sum()
            return f"Among {among}, at least one is named for {found:,} of the {len(best):,} writers."
        row = best.iloc[0]
        if np.isnan(row["probability"]):
            return str(row["reason"])
        opening = (
            f"Of {among}, the likeliest is" if row["answer"] else f"None of {among} is named. The nearest is"
        )
        note = f"{row['reason'].removeprefix(NO_MATCH)} {row['note']}".strip()
        if len(named := self.table[self.table["answer"] != ""]) > 1:
            least = f"each with a chance of {chance(named['probability'].min())} or more"
            return (
                f"Of {among}, {len(named):,} are named, {least}: {', '.join(named['answer'])}. {note}".strip()
            )
        return f"{opening} {row['candidate']}, with a chance of {chance(row['probability'])}. {note}".strip()

    def listed(self, writer: str, candidate: str) -> tuple[float, str] | None:
        """A pair's ratio in the table, if it has one, and what must not be parted from that."""
        row = self.table[(self.table["wanted"] == writer) & (self.table["candidate"] == candidate)].iloc[0]
        caution = (
            f"This account was picked from {self.searched:,}. Allowing for that, the chance that it is the "
            f"wanted writer's is {chance(row['probability'])}."
        )
        return None if np.isnan(row["log10_ratio"]) else (float(row["log10_ratio"]), caution)

    @classmethod
    def of(
        cls,
        accounts: Searched,
        writers: Accounts,
        *,
        top: int = 1,
        method: MethodChoice | None = None,
        scheduler: str | None = None,
        options: ReadOptions = _AS_FOUND,
        progress: Progress = silent,
    ) -> "Search":
        if top < 1:
            raise SettingError("The number of candidates to show must be 1 or more.")
        check_count(len(writers))
        index = accounts if isinstance(accounts, AccountIndex) else None
        method = method or (index.method if index else DEFAULT_METHOD)
        if isinstance(accounts, AccountIndex | Background):
            if scheduler:
                raise SettingError(
                    "These accounts have been read already. Give a cluster a corpus or a path."
                )
            background = accounts if isinstance(accounts, Background) else accounts.background
            return cls._ranking(Shortlist(background), index, writers, top, method, progress)
        with Dump.of(accounts, options, part(progress, 0.0, 0.15)) as dump:
            shortlist = Shortlist.of(
                dump,
                writers,
                top=top,
                min_messages=options.min_messages or 1,
                method=method,
                scheduler=scheduler,
                progress=part(progress, 0.15, 0.95),
            )
        found = cls._ranking(shortlist, None, writers, top, method, part(progress, 0.95, 1.0))
        return replace(found, notes=tuple(dump.notes))

    @classmethod
    def _ranking(
        cls,
        shortlist: Shortlist,
        index: AccountIndex | None,
        writers: Accounts,
        top: int,
        method: MethodChoice,
        progress: Progress,
    ) -> "Search":
        progress(0.0, "Ranking the accounts")
        holders = _holders(shortlist.background, writers)
        background = shortlist.background.setting_aside(holders["holder"].unique())
        shared = background.shared_with(writers)
        own, chosen = writers.without(shared.rows), background.searchable
        enough, searched = own.totals >= background.least, len(chosen) + shortlist.passed_over
        judged = np.flatnonzero(enough)
        found, columns = _ratios(shortlist, chosen, index, writers, own, judged, method)
        progress(0.7, "Ranking the accounts")
        unlisted = (np.zeros(len(own)) + shortlist.their_ratios)[judged]
        ranked = _ranked(found, columns, unlisted, searched, top)
        ranked = ranked.assign(writer=judged[ranked["writer"]], account=chosen[ranked["account"]])
        unnamed = ranked.loc[ranked["reason"] == NO_MATCH, "writer"]
        foreign = ranked["writer"].isin([at for at in unnamed if is_foreign(background.languages, own, at)])
        ranked.loc[foreign, ["probability", "none", "log10_ratio", "evidence"]] = np.nan, np.nan, np.nan, ""
        ranked.loc[foreign & (ranked["rank"] == 1), "reason"] = ANOTHER_LANGUAGE

        around = Circumstances([background.accounts, own], [background.traces, traces_of(own, shared.rows)])
        pairs = len(background.accounts) + ranked["writer"].to_numpy(), ranked["account"].to_numpy()
        reasons = [f"The wanted set {too_little(size, background.least)}" for size in own.totals[~enough]]
        refused = pd.DataFrame({"writer": np.flatnonzero(~enough), "reason": pd.Series(reasons, dtype="str")})
        rows = pd.concat([ranked.join(around.columns(*pairs, chosen)), refused])
        copiers = shared.notable(writers, background.accounts)
        table = _table(rows, _remarks(holders, copiers, background.accounts), own, background.accounts)
        return cls(table, searched, replace(shortlist, background=background).left_out, background)


def chances(
    ratios: Floats, unlisted: Floats, searched: int, to_group: Floats | float = np.nan
) -> tuple[Floats, Floats]:
    """By Bayes's rule: wanted writers × accounts, and for each writer the chance of none.

    Beforehand, a writer is as likely to be among the `searched` accounts as not, so the more there are, the
    better one must match. `unlisted` is each writer's sum of the ratios that are not in the table.

    Accounts that form a group with the writer have a ratio `to_group`. They do not compete: they are one
    candidate, with a share of the prior for each but `_LOOK_ALIKES`. Each gets the chance that this
    candidate would have with its ratio, so that a doubtful member is not named for the others' sake.
    """
    grouped = np.broadcast_to(np.isfinite(to_group), ratios.shape)
    shares = grouped.sum(axis=1, keepdims=True) - _LOOK_ALIKES
    odds = np.where(grouped, shares.clip(0.5) * to_group, ratios) / searched
    # The best of them needs no group to be the writer's.
    rows, best = np.arange(len(odds)), np.where(grouped, ratios, 0).argmax(axis=1)
    odds[rows, best] = np.maximum(odds[rows, best], ratios[rows, best] / searched)
    if len(odds) >= FEWEST_ACCOUNTS:
        odds = odds * after_competing_hypotheses(odds)
    single = np.where(grouped, 0, odds)
    of_group = (odds - single).max(axis=1, keepdims=True)
    rest = single.sum(axis=1, keepdims=True) + unlisted[:, None] / searched
    squares = (single**2).sum(axis=1, keepdims=True)

    def everything(group: Floats) -> Floats:
        """The odds of no account, of one and of two."""
        return np.asarray(1 + rest + group + SECOND_ACCOUNT * ((rest + group) ** 2 - squares - group**2))

    group = np.where(grouped, odds, of_group)
    # Two accounts that both match well would otherwise halve each other's chance, and neither be named.
    with_another = 2 * SECOND_ACCOUNT * odds * (rest + group - odds)
    each = _SUREST * (odds + with_another) / everything(group)
    return each, 1 - _SUREST * (1 - 1 / everything(of_group)[:, 0])


def _holders(background: Background, writers: Accounts) -> pd.DataFrame:
    """`account, holder, passages`: the accounts that hold a wanted writer's own messages, and are no find.

    Edited copies count only under the writer's name, or if they are nearly all of the writer's text.
    Otherwise they may be a new account's messages from the same template.
    """
    alike = background.shared_with(writers).notable(writers, background.accounts)
    names = np.array(background.accounts.names, object)[alike["holder"]]
    passages = np.bincount(writers.owners[writers.usable], minlength=len(writers))[alike["account"]]
    is_own = (names == np.array(writers.names, object)[alike["account"]]) | (
        alike["passages"] >= _NEARLY_ALL * passages
    )
    found = pd.concat([alike[is_own], word_for_word(writers, background.accounts)])
    found = found.sort_values("passages", ascending=False, kind="stable").drop_duplicates(
        ["account", "holder"]
    )
    if found["holder"].nunique() > len(background.accounts) - FEWEST_ACCOUNTS > 0:
        raise CorpusError(
            "The wanted writers' messages are the accounts' own. To find two accounts by one writer within "
            "one corpus, look for likely pairs."
        )
    return found


def _ratios(
    shortlist: Shortlist,
    chosen: Ints,
    index: AccountIndex | None,
    given: Accounts,
    writers: Accounts,
    judged: Ints,
    method: MethodChoice,
) -> tuple[GroupedRatios, Ints]:
    """The `judged` writers' ratios, and which of their columns are the `chosen` accounts.

    `writers` are those `given`, without the text that the chosen accounts have too.
    """
    background = shortlist.background
    population = len(np.intersect1d(background.testable, chosen)) + shortlist.passed_over
    aside = np.setdiff1d(background.searchable, chosen)
    if len(judged) >= FEWEST_ACCOUNTS:
        background = background.setting_aside(aside)
        cohort, wanted = background.cohort_for(writers, judged, method, population)
        return GroupedRatios.of(cohort, wanted, background.residuals(cohort)), np.arange(len(chosen))
    # A wanted writer who is a whole account here stays in the cohort, as in `pairs` and `verify`.
    own = background.own_accounts(given)[judged]
    own[~np.isin(own, aside)] = OUTSIDER
    background = background.setting_aside(np.setdiff1d(aside, own))
    if index and index.serves(background, method):
        cohort, accounts = index.cohort, index.residuals
    else:
        cohort = background.cohort(method, population=population)
        accounts = background.residuals(cohort)
    found = GroupedRatios.of(cohort, background.residuals_of(cohort, writers.sets(judged), own), accounts)
    return found, np.flatnonzero(np.isin(background.searchable, chosen))


def _ranked(grouped: GroupedRatios, columns: Ints, unlisted: Floats, searched: int, top: int) -> pd.DataFrame:
    """`writer` is a row of `grouped`, and `account` a position in `columns`."""
    found = grouped.ratios
    # A pair without a ratio is no evidence either way.
    ratios = np.exp(np.nan_to_num(found.log_ratios[:, columns]))
    each, none = chances(ratios, unlisted, searched, np.exp(grouped.to_group[:, columns]))
    order = np.lexsort((-ratios, -each))
    shown = np.maximum((each >= NAMED).sum(axis=1, keepdims=True), min(top, len(columns)))
    writers, ranks = np.nonzero(np.arange(len(columns)) < shown)
    best = order[writers, ranks]
    probabilities, cells = each[writers, best], (writers, columns[best])
    unnamed = (ranks == 0) & (probabilities < NAMED)
    return pd.DataFrame(
        {
            "writer": writers,
            "account": best,
            "probability": probabilities,
            "reason": pd.Series(np.where(unnamed, NO_MATCH, ""), dtype="str"),
            "rank": ranks + 1,
            "none": none[writers],
            "log10_ratio": found.log10_ratios[cells],
            "evidence": pd.Series(found.evidence(*cells), dtype="str"),
            "note": pd.Series(found.notes(*cells), dtype="str"),
        }
    )


def _remarks(holders: pd.DataFrame, copiers: pd.DataFrame, accounts: Accounts) -> dict[int, str]:
    """For each writer whose text is among the accounts', where it is."""
    remarks: dict[int, str] = {}
    for table, wording in ((holders, _SET_ASIDE), (copiers, _COPIED)):
        most = table.sort_values("passages", ascending=False, kind="stable").groupby("account").head(3)
        for writer, holder, count in most[["account", "holder", "passages"]].to_numpy().tolist():
            remarks[writer] = (
                f"{remarks.get(writer, '')} {wording.format(accounts.names[holder], count)}".strip()
            )
    return remarks


def _table(
    rows: pd.DataFrame, remarks: dict[int, str], writers: Accounts, accounts: Accounts
) -> pd.DataFrame:
    rows = rows.sort_values("writer", kind="stable", ignore_index=True)
    candidates = rows["account"].map(dict(enumerate(accounts.names))).astype("str").fillna("")
    note = rows["writer"].map(remarks).astype("str").fillna("").mask(rows["writer"].duplicated(), "")
    first = {
        "wanted": [writers.names[at] for at in rows["writer"]],
        "answer": candidates.where(rows["probability"] >= NAMED, ""),
        "candidate": candidates,
        "probability": rows["probability"],
        "reason": (rows["reason"].astype("str") + " " + note).str.strip(),
        "rank": rows["rank"].astype("Int64"),
        "none": rows["none"],
    }
    last = rows[["log10_ratio", "evidence", "note"]].fillna({"evidence": "", "note": ""})
    circumstances = rows.filter(like="_rank").join(rows.filter(like="shared_").fillna(""))
    # The last digits depend on the number of threads, and so would differ on a cluster.
    return pd.concat([pd.DataFrame(first), circumstances, last], axis="columns").round(_DECIMALS)
