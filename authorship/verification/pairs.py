"""The accounts of one corpus that are likeliest to be one person, in groups and in pairs."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints, components
from authorship.errors import CorpusError, SettingError
from authorship.likelihood.cohort import SAMPLE
from authorship.likelihood.ratios import towards_one
from authorship.methods.registry import DEFAULT_METHOD
from authorship.plural import counted
from authorship.progress import Progress, silent
from authorship.verification.accounts import LARGEST_SET, Messages, check_count
from authorship.verification.background import Background
from authorship.verification.circumstances import Circumstances
from authorship.verification.groups import (
    LEAST_LINK,
    GroupedRatios,
    link_scores,
    merges,
    reference_free_among,
)
from authorship.verification.masking import MethodChoice, preprocessing_for
from authorship.verification.shared_habits import BOTH, shared_habits
from authorship.verification.strength import NO_SUPPORT, strength

RARE = 0.1
"""A pair or a group stands out if chance would give at most this many like it. Set by judgement."""

STYLE, SAME_TEXT = "style", "same text"
"""What links a pair."""

NO_FINDING = "No finding: chance gives pairs this alike"
"""In place of the ratio's strength. Picked from so many, a pair that does not stand out supports nothing."""

THROUGH_GROUP = "No support alone: linked through their group"

USUAL_HALVING, PRIOR_PAIRS = 0.6, 50
"""The rise in the link score that usually halves the number of pairs, and how many pairs that counts for.
With these, chance gave a group in about one tuning corpus of `benchmarks.groups` in ten, as `RARE` says."""

USUAL_ROWS, MOST_ROWS = 100, 5_000
"""Unless a number is asked for, the table has every linked pair, within these limits. They change no
result."""

DESCRIBED_GROUPS = 10
"""Habits are slow to find, so the tables have them for the first groups only."""

_TAIL_SHARE, _LEAST_TAIL = 0.02, 14
"""The share of the pairs, and the fewest, to which the tail is fitted. `benchmarks.groups strangers` measures
the result."""
_RAREST_SAID = 100
"""Some hundreds of trials cannot vouch for a rarer chance than one in so many."""
_HABITS_NAMED, _CHARACTERS_OF_OTHERS = 5, 100_000
"""What fits in a cell, and a budget of time."""


@dataclass(frozen=True, eq=False)
class LikelyPairs:
    table: pd.DataFrame
    """`first, second, log10_ratio, by_chance, reason, score, strength, link, group`, and more.

    `by_chance` is how many pairs would score as high if every account were a different person. The groups'
    pairs come first, a group after the other, and then the rest, each with the most alike first.
    """
    groups: pd.DataFrame
    """`group, members, link, log10_ratio, strength, by_chance, habits`. `members` is a list of names.

    The ratio is the median of the pairs that are linked in style, and `by_chance` is the weakest link's.
    """
    compared: int
    same_text: int
    """The numbers of pairs that have a ratio, and that post the same text."""
    left_out: pd.DataFrame
    """`account, reason`: the accounts whose style was not compared."""
    refusal: str
    """Why no account's style was, or ""."""

    @property
    def summary(self) -> str:
        opening = f"Of {self.compared:,} pairs of accounts,"
        standing = int(self.groups["by_chance"].count())
        if self.refusal:
            said = f"Style was not compared. {self.refusal}"
        elif standing:
            groups = f"{counted(standing, 'group')} of accounts {'stands' if standing == 1 else 'stand'} out"
            said = f"{groups} in style: among {self.compared:,} pairs, chance would seldom give one so alike."
        else:
            said = f"{opening} none stands out in style: chance would often give one as alike as the first."
        pairs = "1 pair posts" if self.same_text == 1 else f"{self.same_text:,} pairs post"
        return f"{said} {pairs} the same text." if self.same_text else said


def pairs(
    corpus: Messages | Background,
    *,
    top: int | None = None,
    method: MethodChoice = DEFAULT_METHOD,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Find the groups of accounts that seem to be one person, or that post the same text.

    Parameters
    ----------
    corpus : Corpus, DataFrame or Background
        8 to 3,000 accounts.
    top : int, optional
        The number of pairs. By default every linked pair (up to 5,000), and 100 pairs at least.
    method : {"ensemble", "style"}
        "style" masks the content words.
    progress : callable
        Gets the share that is done, and the current step.

    Returns
    -------
    DataFrame
        `first, second, log10_ratio, by_chance, reason`, and more, with the groups' pairs first. A pair is
        linked if `by_chance`, how often chance would give such a pair or group, is 0.1 or less. `group`,
        `members`, `group_strength`, `group_by_chance` and `group_habits` describe its group.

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
    most: int | None = None,
    *,
    method: MethodChoice = DEFAULT_METHOD,
    progress: Progress = silent,
) -> LikelyPairs:
    """Compare every account with every other, the rest of the corpus being the background."""
    if most is not None and most < 1:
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
        by_style = _by_style(background, method, copies, most or USUAL_ROWS, progress)
        everyone = pd.DataFrame(
            {"account": background.accounts.names, "reason": background.flaws}, dtype="str"
        )
        left_out = everyone[everyone["reason"] != ""]
    copies = copies.merge(by_style.drop(columns="reason"), how="left")
    in_style = copies["link"] == STYLE
    rows = pd.concat([copies.assign(link=SAME_TEXT, in_style=in_style), by_style], ignore_index=True)
    rows = rows.drop_duplicates(["first", "second"]).assign(
        in_style=lambda own: own["in_style"].eq(True) | (own["link"] == STYLE)
    )
    rows = rows.sort_values(
        "link", key=lambda links: links.map({STYLE: 0, SAME_TEXT: 1, "": 2}), kind="stable"
    )
    linked = rows[rows["link"] != ""]
    labels = components(linked["first"].to_numpy(), linked["second"].to_numpy(), len(background.accounts))
    rows["group"] = pd.Series(pd.factorize(labels[linked["first"]])[0] + 1, linked.index, "Int64")
    progress(0.9, "Looking for shared habits")
    groups = _groups(rows.dropna(subset="group"), background, method)
    most = most or min(max(len(linked), USUAL_ROWS), MOST_ROWS)
    table = _table(
        rows.sort_values("group", kind="stable").head(most).reset_index(drop=True), groups, background
    )
    compared = 0 if background.refusal else math.comb(len(background.comparable), 2)
    return LikelyPairs(table, groups, compared, len(copies), left_out, background.refusal)


def _by_style(
    background: Background, method: MethodChoice, copies: pd.DataFrame, most: int, progress: Progress
) -> pd.DataFrame:
    """The pairs that can get into the table, the most alike first."""
    check_count(len(background.comparable))
    chosen = background.members
    progress(0.2, "Learning each account's style")
    cohort = background.cohort(method)
    progress(0.4, "Comparing every pair")
    reference_free = reference_free_among(cohort, cohort.members)
    progress(0.6, "Comparing every pair")
    grouped = GroupedRatios.of(cohort, cohort.members, cohort.members, reference_free)
    found = grouped.ratios
    has_ratio = np.isfinite(found.log_ratios)
    logs = np.where(has_ratio, towards_one(found.unbounded, found.mismatches), 0)
    scores = link_scores(logs, reference_free, found.disattenuated)
    first, second = np.nonzero(np.triu(has_ratio, 1))
    by_chance = _by_chance(scores, grouped.together)[first, second]
    order = np.lexsort((-scores[first, second], by_chance))
    first, second, by_chance = first[order], second[order], by_chance[order]
    standing = by_chance <= RARE
    copied = np.isin(chosen[first], copies["first"]) & np.isin(chosen[second], copies["second"])
    kept = copied | (np.arange(len(order)) < standing.sum() + most + len(copies))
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


def _by_chance(scores: Floats, together: Bools) -> Floats:
    """Accounts × accounts: how often chance would give the pair, or the rarest cluster that holds it.

    Two clusters that merge are judged by their mean score. A mean of many pairs is rarer than one pair's
    score, so its expected number is divided by theirs. Accounts of different groups are judged by the mean
    between those groups: to resemble one member is not enough.
    """
    usual = np.sort(scores[np.triu(~together, 1)])[::-1]
    table, labels = np.full(scores.shape, np.inf), np.arange(len(scores))
    for one, other, mean in merges(scores, LEAST_LINK):
        expected = expected_by_chance(np.array(mean), usual) / pairs_averaged(one, other)
        if expected <= RARE:
            members = np.append(one, other)
            cells = np.ix_(members, members)
            table[cells], labels[members] = np.minimum(table[cells], expected), one[0]
    by_group = pd.DataFrame(scores).groupby(labels).transform("mean").T.groupby(labels).transform("mean")
    between = by_group.to_numpy()
    # However narrow a small corpus's tail is, nothing stands out under the least link.
    floor = RARE * 2 ** ((LEAST_LINK - between).clip(max=1) / USUAL_HALVING)
    unlinked = np.maximum(expected_by_chance(between, usual), floor).clip(np.nextafter(RARE, 1))
    return np.where(labels[:, None] == labels, table, unlinked)


def pairs_averaged(one: Ints, other: Ints) -> int:
    return len(one) * len(other)


def caution(row: "pd.Series[Any]", compared: int) -> str:
    """What must not be parted from the ratio of a row of the table."""
    picked = f"This pair was picked from {compared:,}."
    if row["by_chance"] <= RARE or row["log10_ratio"] <= 0:
        return f"{picked} The ratio does not allow for that; the list's “By chance” does."
    alike = f"Chance alone would give about {row['by_chance']:,.1f} as alike"
    return f"{picked} {alike}, so its style is no finding by itself."


def group_in_words(group: "pd.Series[Any]") -> str:
    """A row of `LikelyPairs.groups`."""
    if group["link"] == SAME_TEXT:
        return "They post the same text, which does not show who wrote it."
    once = float(f"{1 / max(group['by_chance'], 1 / _RAREST_SAID):.1g}")
    often = f"{'less than' if once == _RAREST_SAID else 'about'} once in {once:,.0f} corpora of this size"
    said = f"{group['strength']}, for a typical pair of them. Chance would give such a group {often}."
    if group["link"] == STYLE:
        return said
    return f"{said} Some post the same text, and may be in the group for that alone."


def expected_by_chance(scores: Floats, ranked: Floats) -> Floats:
    """How many of the falling scores `ranked` should reach each of some, if all were of different people.

    The top scores are the ones in doubt, so they are not counted but foreseen: by an exponential tail through
    the median of the highest few percent, which a handful of true matches cannot move far. A small corpus
    shows its tail poorly, so the slope is shrunk towards the usual one.
    """
    tail = min(max(round(_TAIL_SHARE * len(ranked)), _LEAST_TAIL), len(ranked) - 1)
    halving = np.average([ranked[tail // 2] - ranked[tail], USUAL_HALVING], weights=[tail, PRIOR_PAIRS])
    foreseen = tail * 0.5 ** ((scores - ranked[tail]).clip(0) / halving)
    return np.where(scores > ranked[tail], foreseen, np.searchsorted(-ranked, -scores, "right"))


def group_habits(
    background: Background, members: list[str], method: MethodChoice = DEFAULT_METHOD
) -> pd.DataFrame:
    """`habit`, and the share of passages with it in the `group` and among the `others`.

    A habit must be unusual in both halves of the group, so that one account's is not taken for the group's.
    """
    accounts = background.accounts
    own = np.flatnonzero(np.isin(accounts.names, members))
    halves = [accounts.sample(own[half::2], LARGEST_SET) for half in (0, 1)]
    rest = accounts.hash_sample(np.setdiff1d(background.comparable, own), SAMPLE)
    others = accounts.sample(rest, _CHARACTERS_OF_OTHERS)
    if not all([*halves, others]):
        return pd.DataFrame({"habit": pd.Series(dtype="str"), "group": 0.0, "others": 0.0})
    found = shared_habits(halves[0], halves[1], others, preprocessing_for(method, others))
    found = found[found["found_in"] == BOTH]
    shares = np.average(found[["known", "questioned"]], axis=1, weights=list(map(len, halves)))
    return pd.DataFrame({"habit": found["habit"], "group": shares, "others": found["background"]})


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


def _groups(links: pd.DataFrame, background: Background, method: MethodChoice) -> pd.DataFrame:
    rows = []
    for place, (number, own) in enumerate(links.groupby("group")):
        members = [background.accounts.names[at] for at in np.unique(own[["first", "second"]])]
        in_style = own[own["in_style"]]
        ratio, words, habits = in_style["log10_ratio"].median(), "", ""
        kinds = [SAME_TEXT] if (own["link"] == SAME_TEXT).any() else []
        if len(in_style):
            kinds, words = [STYLE, *kinds], strength(ratio)
            if place < DESCRIBED_GROUPS:
                habits = "; ".join(group_habits(background, members, method)["habit"].head(_HABITS_NAMED))
        rows.append((number, members, " and ".join(kinds), ratio, words, in_style["by_chance"].max(), habits))
    columns = ["group", "members", "link", "log10_ratio", "strength", "by_chance", "habits"]
    numbers = {"group": "Int64", "log10_ratio": "float", "by_chance": "float"}
    return pd.DataFrame(rows, columns=columns).astype(
        numbers | dict.fromkeys(["link", "strength", "habits"], "str")
    )


def _table(rows: pd.DataFrame, groups: pd.DataFrame, background: Background) -> pd.DataFrame:
    names, ends = (
        np.array(background.accounts.names, object),
        (rows["first"].to_numpy(), rows["second"].to_numpy()),
    )
    table = rows.assign(first=names[ends[0]], second=names[ends[1]])
    table["strength"] = list(map(_strength, rows["log10_ratio"], rows["by_chance"]))
    around = Circumstances([background.accounts], [background.traces]).columns(*ends, background.comparable)
    columns = ["first", "second", "log10_ratio", "by_chance", "reason", "score", "strength", "link", "group"]
    of_group = groups.set_index("group")
    described = of_group[["strength", "by_chance", "habits"]].add_prefix("group_")
    described.insert(0, "members", of_group["members"].map(", ".join).astype("str"))
    table = table[columns].join(around).join(table[["evidence", "note"]]).join(described, on="group")
    return table.fillna(dict.fromkeys(["evidence", "note", "members", "group_strength", "group_habits"], ""))


def _strength(log10_ratio: float, by_chance: float) -> str:
    if np.isnan(log10_ratio):
        return ""
    if by_chance <= RARE:
        return strength(log10_ratio) if log10_ratio >= NO_SUPPORT else THROUGH_GROUP
    return NO_FINDING if log10_ratio > 0 else strength(log10_ratio)
