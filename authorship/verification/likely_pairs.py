"""The accounts of one corpus that are likeliest to be one person."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from authorship.arrays import Floats, Ints
from authorship.errors import CorpusError, SettingError
from authorship.methods.method import Method
from authorship.progress import Progress, part, silent
from authorship.verification.accounts import Messages
from authorship.verification.background import Background
from authorship.verification.circumstances import Circumstances
from authorship.verification.classifier import DEFAULT_METHOD, comparing
from authorship.verification.likeness import CrossScores
from authorship.verification.mismatch import MIXED
from authorship.verification.neighbours import Neighbours
from authorship.verification.ratios import Calibration
from authorship.verification.strength import strength
from authorship.verification.trials import Cuts, Shapes, pair_sizes, some_of

RARE = 0.1
"""A pair stands out if chance would give at most this many like it."""

STYLE, SAME_TEXT = "style", "same text"
"""What links a pair."""

_TAIL_SHARE, _LEAST_TAIL = 0.02, 14
_MOST_PLANTED = 60


@dataclass(frozen=True, eq=False)
class LikelyPairs:
    table: pd.DataFrame
    """`first, second, log10_ratio, by_chance, reason, score, strength, link, group`, and the circumstances.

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
        return said + f" {pairs} the same text." * bool(self.same_text)


def pairs(
    corpus: Messages | Background,
    *,
    top: int = 100,
    method: str | Method[Any] = DEFAULT_METHOD,
    progress: Progress = silent,
) -> pd.DataFrame:
    """The `top` likeliest pairs of accounts: `first, second, log10_ratio, by_chance, reason`, and more."""
    return likely_pairs(corpus, top, method=comparing(method), progress=progress).table


def likely_pairs(
    corpus: Messages | Background,
    most: int = 100,
    *,
    method: Method[Any] = DEFAULT_METHOD,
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
        by_style = copies.head(0).assign(score=np.nan, log10_ratio=np.nan, by_chance=np.nan, link="")
        left_out = pd.DataFrame(columns=["account", "reason"])
    else:
        neighbours = Neighbours.of(background, method=method, progress=part(progress, 0.1, 0.8))
        progress(0.8, "Testing on second accounts whose writers are known")
        by_style, left_out = (
            _by_style(background, neighbours, _calibration(method, background)),
            neighbours.left_out,
        )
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
    return LikelyPairs(table, groups, len(by_style), in_style, in_text, left_out, background.refusal)


def _by_style(background: Background, neighbours: Neighbours, calibration: Calibration) -> pd.DataFrame:
    """Every pair, the most alike first."""
    chosen, (first, second) = neighbours.accounts, np.triu_indices(len(neighbours.accounts), 1)
    scores, totals = neighbours.closeness[first, second], background.accounts.totals[chosen]
    ratios = calibration.log10(scores, pair_sizes(totals, totals)[first, second])
    table = {"first": chosen[first], "second": chosen[second], "score": scores, "log10_ratio": ratios}
    ranked = pd.DataFrame(table).sort_values("score", ascending=False, kind="stable", ignore_index=True)
    ranked = ranked.assign(by_chance=_by_chance(ranked["score"].to_numpy()), reason="", link="")
    ends = ranked.loc[(ranked["by_chance"] <= RARE) & (ranked["log10_ratio"] > 0), ["first", "second"]]
    mixed = ends.isin([at for at in np.unique(ends) if background.is_mixed(background.accounts, at)]).all(
        axis=1
    )
    ranked.loc[ends.index[mixed], ["log10_ratio", "by_chance", "reason"]] = np.nan, np.nan, MIXED
    ranked.loc[ends.index[~mixed], "link"] = STYLE
    return ranked


def _calibration(method: Method[Any], background: Background) -> Calibration:
    """Some accounts are each cut into an earlier and a later account, and all of these compared alike."""
    accounts = background.accounts
    authors, totals = some_of(background.testable, 0, _MOST_PLANTED), accounts.totals[background.comparable]
    cuts = Cuts.draw(accounts, authors, Shapes(totals, totals, np.array([np.nan])), 0)
    sets = [*cuts.earlier, *cuts.later]
    texts = [accounts.texts_at(rows) for rows in sets]
    writers, sizes = np.tile(authors, 2), np.array([accounts.size(rows) for rows in sets])
    same, each_once = writers[:, None] == writers, np.triu_indices(len(sets), 1)
    scores = CrossScores.of_halves(method, texts).closeness(same)[each_once]
    return Calibration.fit(
        scores, pair_sizes(sizes, sizes)[each_once], same[each_once], authors=len(authors), drift=False
    )


def _by_chance(ranked: Floats) -> Floats:
    """How many of the falling scores should reach each of them, if all were of different people.

    The top scores are the ones in doubt, so they are not counted but foreseen: by an exponential tail through
    the median of the highest few percent, which a handful of true matches cannot move far.
    """
    tail = min(max(round(_TAIL_SHARE * len(ranked)), _LEAST_TAIL), len(ranked) - 1)
    halving = max(ranked[tail // 2] - ranked[tail], 1e-6)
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
    table["strength"] = ["" if np.isnan(ratio) else strength(ratio) for ratio in rows["log10_ratio"]]
    numbers = table["first"].map(dict(zip(groups["account"], groups["group"], strict=True)))
    table["group"] = numbers.where(table["link"] != "").astype("Int64")
    around = Circumstances([background.accounts], [background.traces]).columns(*ends, background.comparable)
    columns = ["first", "second", "log10_ratio", "by_chance", "reason", "score", "strength", "link", "group"]
    return table[columns].join(around)
