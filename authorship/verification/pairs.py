"""The accounts of one corpus that are likeliest to be one person."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from authorship.arrays import Floats, Ints
from authorship.errors import CorpusError, SettingError
from authorship.likelihood.ratios import Ratios, towards_one
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress, silent
from authorship.verification.accounts import Messages, check_count
from authorship.verification.background import Background
from authorship.verification.circumstances import Circumstances
from authorship.verification.masking import MethodChoice
from authorship.verification.strength import strength

RARE = 0.1
"""A pair stands out if chance would give at most this many like it."""

STYLE, SAME_TEXT = "style", "same text"
"""What links a pair."""

NO_FINDING = "No finding: chance gives pairs this alike"
"""In place of the ratio's strength. Picked from so many, a pair that does not stand out supports nothing."""

USUAL_HALVING, PRIOR_PAIRS = 1.25, 50
"""The rise in the log ratio that usually halves the number of pairs, and how many pairs that counts for."""

_TAIL_SHARE, _LEAST_TAIL = 0.02, 14


@dataclass(frozen=True, eq=False)
class LikelyPairs:
    table: pd.DataFrame
    """`first, second, log10_ratio, by_chance, reason, score, strength, link, group`, and more.

    `by_chance` is how many pairs would score as high if every account were a different person. Pairs that
    stand out come first, then those that post the same text, then the rest, each with the most alike first.
    """
    groups: pd.DataFrame
    """`group, account, link`: the accounts that are linked, directly or through others."""
    compared: int
    standing: int
    same_text: int
    """The numbers of pairs: with a ratio, that stand out, and that post the same text."""
    left_out: pd.DataFrame
    """`account, reason`: the accounts whose style was not compared."""
    refusal: str
    """Why no account's style was, or ""."""

    @property
    def summary(self) -> str:
        opening = f"Of {self.compared:,} pairs of accounts,"
        if self.refusal:
            said = f"Style was not compared. {self.refusal}"
        elif self.standing:
            verb = "stands" if self.standing == 1 else "stand"
            said = f"{opening} {self.standing:,} {verb} out: chance would seldom give even one so alike."
        else:
            said = f"{opening} none stands out in style: chance would often give one as alike as the first."
        pairs = "1 pair posts" if self.same_text == 1 else f"{self.same_text:,} pairs post"
        return f"{said} {pairs} the same text." if self.same_text else said


def pairs(
    corpus: Messages | Background,
    *,
    top: int = 100,
    method: MethodChoice = DEFAULT_METHOD,
    progress: Progress = silent,
) -> pd.DataFrame:
    """List the pairs of accounts that are likeliest to be one person, or that post the same text.

    Parameters
    ----------
    corpus : Corpus, DataFrame or Background
        8 to 3,000 accounts.
    top : int
        The number of pairs.
    method : {"ensemble", "style"}
        "style" masks the content words.
    progress : callable
        Gets the share that is done, and the current step.

    Returns
    -------
    DataFrame
        `first, second, log10_ratio, by_chance, reason`, and more. A pair stands out if `by_chance`, the
        number of pairs of different people that would be as alike, is 0.1 or less.

    Examples
    --------
    >>> import authorship
    >>> corpus = authorship.read("sample_data/tweets.csv", "sample_data/second_account.csv")
    >>> authorship.pairs(corpus, top=1)[["first", "second"]].values.tolist()
    [['dazza_of_wimble', 'totally_new_here']]
    """
    return likely_pairs(corpus, top, method=method, progress=progress).table


def likely_pairs(
    corpus: Messages | Background,
    most: int = 100,
    *,
    method: MethodChoice = DEFAULT_METHOD,
    progress: Progress = silent,
) -> LikelyPairs:
    """Compare every account with every other, the rest of the corpus being the background."""
    if most < 1:
        raise SettingError("The number of pairs to show must be 1 or more.")
    background = Background.of(corpus, progress)
    copies = _copies(background)
    if background.refusal and copies.empty:
        raise CorpusError(background.refusal)
    if background.refusal:  # Copies need no yardstick, and a corpus of bots may hold nothing else.
        by_style = copies.head(0).assign(
            score=np.nan, log10_ratio=np.nan, by_chance=np.nan, link="", evidence="", note=""
        )
        left_out = pd.DataFrame(columns=["account", "reason"])
    else:
        by_style = _by_style(background, method, copies, most, progress)
        everyone = pd.DataFrame(
            {"account": background.accounts.names, "reason": background.flaws}, dtype="str"
        )
        left_out = everyone[everyone["reason"] != ""]
    standing = by_style["link"] == STYLE
    copies = copies.merge(by_style.drop(columns=["link", "reason"]), how="left").assign(link=SAME_TEXT)
    rows = pd.concat([copies, by_style[standing], by_style[~standing].head(most + len(copies))])
    rows = rows.drop_duplicates(["first", "second"])
    rows = rows.sort_values(
        "link", key=lambda links: links.map({STYLE: 0, SAME_TEXT: 1, "": 2}), kind="stable"
    )
    groups = _groups(rows[rows["link"] != ""], background.accounts.names)
    in_style, in_text = (int((rows["link"] == link).sum()) for link in (STYLE, SAME_TEXT))
    table = _table(rows.head(most).reset_index(drop=True), groups, background)
    compared = 0 if background.refusal else math.comb(len(background.comparable), 2)
    return LikelyPairs(table, groups, compared, in_style, in_text, left_out, background.refusal)


def _by_style(
    background: Background, method: MethodChoice, copies: pd.DataFrame, most: int, progress: Progress
) -> pd.DataFrame:
    """The pairs that can get into the table, the most alike first."""
    check_count(len(background.comparable))
    chosen = background.members
    progress(0.2, "Learning each account's style")
    cohort = background.cohort(method)
    progress(0.5, "Comparing every pair")
    found = Ratios.of(cohort, cohort.members, cohort.members, in_domain=True)
    first, second = np.nonzero(np.triu(np.isfinite(found.log_ratios), 1))
    scores = towards_one(found.unbounded[first, second], found.mismatches[first, second])
    order = np.argsort(-scores, kind="stable")
    first, second = first[order], second[order]
    by_chance = expected_by_chance(scores[order])
    standing = (by_chance <= RARE) & (found.log_ratios[first, second] > 0)
    copied = np.isin(chosen[first], copies["first"]) & np.isin(chosen[second], copies["second"])
    kept = standing | copied | (np.arange(len(order)) < standing.sum() + most + len(copies))
    cells = first[kept], second[kept]
    return pd.DataFrame(
        {
            "first": chosen[cells[0]],
            "second": chosen[cells[1]],
            "score": found.disattenuated[cells],
            "log10_ratio": found.log10_ratios[cells],
            "by_chance": by_chance[kept],
            "reason": "",
            "link": np.where(standing[kept], STYLE, ""),
            "evidence": found.evidence(*cells),
            "note": found.notes(*cells),
        }
    )


def caution(row: "pd.Series[Any]", compared: int) -> str:
    """What must not be parted from the ratio of a row of the table."""
    picked = f"This pair was picked from {compared:,}."
    if row["by_chance"] <= RARE or row["log10_ratio"] <= 0:
        return f"{picked} The ratio does not allow for that; the list's “By chance” does."
    alike = f"Chance alone would give about {row['by_chance']:,.1f} as alike"
    return f"{picked} {alike}, so its style is no finding by itself."


def expected_by_chance(ranked: Floats) -> Floats:
    """How many of the falling scores should reach each of them, if all were of different people.

    The top scores are the ones in doubt, so they are not counted but foreseen: by an exponential tail through
    the median of the highest few percent, which a handful of true matches cannot move far. A small corpus
    shows its tail poorly, so the slope is shrunk towards the usual one.
    """
    tail = min(max(round(_TAIL_SHARE * len(ranked)), _LEAST_TAIL), len(ranked) - 1)
    halving = np.average([ranked[tail // 2] - ranked[tail], USUAL_HALVING], weights=[tail, PRIOR_PAIRS])
    foreseen = tail * 0.5 ** ((ranked - ranked[tail]).clip(0) / halving)
    return np.where(ranked > ranked[tail], foreseen, np.arange(len(ranked)) + 1)


def _copies(background: Background) -> pd.DataFrame:
    found = background.same_text
    ends = np.sort(found[["account", "holder"]].to_numpy(), axis=1)
    counts = (
        found["passages"].groupby([ends[:, 0], ends[:, 1]]).max().sort_values(ascending=False, kind="stable")
    )
    table = counts.rename_axis(["first", "second"]).reset_index()
    reasons = [
        f"They post the same text: {count:,} messages or passages. Any ratio is from the rest."
        for count in counts
    ]
    return table.drop(columns="passages").assign(reason=pd.Series(reasons, dtype="str"))


def _groups(links: pd.DataFrame, names: tuple[str, ...]) -> pd.DataFrame:
    """Numbered from 1 in the order of their strongest links."""
    ends = links["first"].to_numpy(), links["second"].to_numpy()
    graph = sparse.coo_array((np.ones(len(links)), ends), shape=(len(names), len(names)))
    components: Ints = connected_components(graph, directed=False)[1]
    members = pd.DataFrame({"at": np.column_stack(ends).ravel(), "link": links["link"].to_numpy().repeat(2)})
    kinds = members.groupby("at", sort=False)["link"].agg(lambda own: " and ".join(own.unique()))
    table = {
        "group": pd.factorize(components[kinds.index])[0] + 1,
        "account": [names[at] for at in kinds.index],
    }
    return pd.DataFrame(table | {"link": kinds.tolist()}).sort_values(
        "group", kind="stable", ignore_index=True
    )


def _table(rows: pd.DataFrame, groups: pd.DataFrame, background: Background) -> pd.DataFrame:
    names, ends = (
        np.array(background.accounts.names, object),
        (rows["first"].to_numpy(), rows["second"].to_numpy()),
    )
    table = rows.assign(first=names[ends[0]], second=names[ends[1]])
    table["strength"] = list(map(_strength, rows["log10_ratio"], rows["by_chance"]))
    numbers = table["first"].map(dict(zip(groups["account"], groups["group"], strict=True)))
    table["group"] = numbers.where(table["link"] != "").astype("Int64")
    around = Circumstances([background.accounts], [background.traces]).columns(*ends, background.comparable)
    columns = ["first", "second", "log10_ratio", "by_chance", "reason", "score", "strength", "link", "group"]
    return table[columns].join(around).join(table[["evidence", "note"]].fillna(""))


def _strength(log10_ratio: float, by_chance: float) -> str:
    if np.isnan(log10_ratio):
        return ""
    return NO_FINDING if by_chance > RARE and log10_ratio > 0 else strength(log10_ratio)
