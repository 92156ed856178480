"""How well a writer is followed across accounts and time, and how long that takes.

    python -m benchmarks.verification accuracy BACKGROUND [WRITERS] [--alone] [--no-background]
    python -m benchmarks.verification search CASE
    python -m benchmarks.verification returns CASE BACKGROUND [--lambdag]
    python -m benchmarks.verification agreement CASE [BACKGROUND]
    python -m benchmarks.verification halves CORPUS
    python -m benchmarks.verification planted CORPUS
    python -m benchmarks.verification handovers CASE [--stretch 20]

`accuracy` takes each writer's first 30 messages as known, and questions their last ones in sets of 5. Without
WRITERS, a third of the background's authors become the writers. A CASE is a folder with `accounts`, `truth`
and, for a search, `wanted`; or any corpus, from which such a case is then cut. `agreement` compares, one pair
at a time, the pairs that a search names. `--stretch` is for takeovers of so many messages. The corpus `chat`
is Chit-Chat, from its package.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import authorship
from authorship.decision.regression import fit_balanced_logistic
from authorship.verification.pairs import RARE, STYLE
from authorship.verification.problems import cllr
from benchmarks import account_cases as cases
from benchmarks.sets import print_table

_MOST_SETS, _MOST_WRITERS, _MOST_ALONE = 4, 100, 25
_WRONG_PAIRS = 1_000


def trials(
    background: pd.DataFrame | None, writers: pd.DataFrame, known: int, questioned: int
) -> pd.DataFrame:
    by_writer = writers.groupby("author")
    early, number = by_writer.cumcount() < known, by_writer.cumcount(ascending=False) // questioned
    sets = writers.assign(author=writers["author"] + "/" + number.astype(str))
    table = authorship.verify(background, writers[early], sets[~early & (number < _MOST_SETS)])
    return table.assign(same=table["known"] == table["questioned"].str.rpartition("/")[0])


def lone_trials(
    background: pd.DataFrame | None, writers: pd.DataFrame, known: int, questioned: int
) -> pd.DataFrame:
    """Each writer against themselves and against the next, a pair at a time."""
    learnt, each = (
        authorship.Background.of(background),
        [own for _, own in writers.groupby("author")][:_MOST_ALONE],
    )
    rows = [
        authorship.verify(learnt, own.head(known), other.tail(questioned)).assign(same=own is other)
        for at, own in enumerate(each)
        for other in (own, each[at - 1])
    ]
    return pd.concat(rows)


def figures(table: pd.DataFrame) -> dict[str, object]:
    ratios, same = table["log10_ratio"].fillna(0).to_numpy(), table["same"].to_numpy()
    return {
        "one writer": int(same.sum()),
        "two writers": int((~same).sum()),
        "AUC": roc_auc_score(same, ratios),
        "Cllr": cllr(ratios, same),
        "two writers at 10 or more": (ratios[~same] >= 1).mean(),
        "one writer at 1/10 or less": (ratios[same] <= -1).mean(),
    }


def accuracy(chosen: argparse.Namespace) -> None:
    background = cases.in_order(chosen.background)
    if chosen.writers:
        writers = cases.in_order(chosen.writers)
    else:
        writers = background[background["author"].isin(sorted(set(background["author"]))[::3])]
        background = background.drop(index=writers.index)
    writers = writers[writers["author"].isin(sorted(set(writers["author"]))[:_MOST_WRITERS])]
    given = None if chosen.no_background else background
    table = (lone_trials if chosen.alone else trials)(given, writers, chosen.known, chosen.questioned)
    parts = {"all, a reason counting as a ratio of 1": table, "with a ratio": table[table["reason"] == ""]}
    rows = [{"pairs": name} | figures(part) for name, part in parts.items() if part["same"].nunique() == 2]
    print_table(pd.DataFrame(rows), decimals=3)
    print((table["evidence"] + table["reason"].str[:44]).value_counts().to_string())


def search(chosen: argparse.Namespace) -> None:
    wanted, accounts, owners = cases.returns(chosen.case, chosen.wanted, chosen.account)
    index = authorship.AccountIndex.of(accounts)
    alone = pd.concat([authorship.search(index, own) for _, own in wanted.groupby("author")])
    rows = []
    for name, table in {"together": authorship.search(index, wanted), "each alone": alone}.items():
        right, named = table["candidate"].map(owners) == table["wanted"], table["answer"] != ""
        rows.append(
            {
                "asked": name,
                "searches": table["wanted"].nunique(),
                "came back": len(owners),
                "right account first": (right & (table["rank"] == 1)).sum() / len(owners),
                "named rightly": (right & named).sum() / len(owners),
                "wrong names, of all searches": (named & ~right).sum() / table["wanted"].nunique(),
            }
        )
    print_table(pd.DataFrame(rows), decimals=3)
    every = authorship.search(index, wanted, top=len(owners))
    ranks = every[every["candidate"].map(owners) == every["wanted"]].filter(like="_rank")
    print("The right account first by each circumstance alone:")
    print((ranks.eq(1).sum() / len(owners)).round(3).to_string())


def returns(chosen: argparse.Namespace) -> None:
    wanted, accounts, owners = cases.returns(chosen.case, chosen.wanted, chosen.account)
    background = cases.in_order(chosen.background)
    table = authorship.verify(background, wanted, accounts)
    table["same"] = table["questioned"].map(owners) == table["known"]
    tables = {"verify": table}
    if chosen.lambdag:
        from benchmarks import lambdag

        # Its scores are no ratios yet. Scaling them on these very pairs flatters its Cllr.
        scores = lambdag.scores(background, wanted, accounts).reshape(-1, 1)
        slope, intercept = fit_balanced_logistic(scores, table["same"].to_numpy(), penalty=0.01) / np.log(10)
        tables["LambdaG, scaled on these pairs"] = table.assign(log10_ratio=slope * scores[:, 0] + intercept)

    def first(pairs: pd.DataFrame) -> float:
        best = pairs["log10_ratio"].fillna(-np.inf).groupby(pairs["known"]).idxmax()
        return float(pairs.loc[best, "same"].sum() / len(owners))

    rows = [
        {"method": name, "right account first": first(own)} | figures(own) for name, own in tables.items()
    ]
    print_table(pd.DataFrame(rows), decimals=3)
    print(table["reason"].str[:44].replace("", None).value_counts().to_string())


def agreement(chosen: argparse.Namespace) -> None:
    wanted, accounts, owners = cases.returns(chosen.case, chosen.wanted, chosen.account)
    found = authorship.search(accounts, wanted)
    named = found[found["answer"].map(owners) == found["wanted"]]
    background = authorship.Background.of(
        cases.in_order(chosen.background) if chosen.background else accounts
    )
    writers, others = dict(list(wanted.groupby("author"))), dict(list(accounts.groupby("author")))
    random = np.random.default_rng(0)
    sampled = zip(
        *(random.choice(list(map(str, side)), _WRONG_PAIRS).tolist() for side in (writers, others)),
        strict=True,
    )
    kinds = {
        "named rightly": list(zip(named["wanted"], named["answer"], strict=True)),
        "wrong, drawn at random": [
            (writer, account) for writer, account in sampled if owners[account] != writer
        ],
    }
    for kind, pairs in kinds.items():
        # The ratio of `compare`, without the time for its habits and error rates.
        rows = pd.concat(authorship.verify(background, writers[one], others[other]) for one, other in pairs)
        print(f"Of {len(rows)} pairs {kind}, {(rows['log10_ratio'] >= 1).mean():.1%} get 10 or more.")


def halves(chosen: argparse.Namespace) -> None:
    """Each account's earlier half against its later half."""
    messages = cases.in_order(chosen.corpus)
    whole = authorship.Background.of(messages)
    for name in ("the corpus", "the other accounts"):
        ratios = pd.concat(
            authorship.verify(
                whole if name == "the corpus" else messages.drop(index=own.index),
                own.iloc[: len(own) // 2],
                own.iloc[len(own) // 2 :],
            )
            for _, own in messages.groupby("author")
        )["log10_ratio"]
        print(
            f"Against {name}, {ratios.count()} of {len(ratios)} get a ratio: {(ratios > 0).mean():.0%} "
            f"for one writer, and {(ratios >= 1).mean():.0%} of 10 or more."
        )


def planted(chosen: argparse.Namespace) -> None:
    messages, first, standing, by_chance = cases.in_order(chosen.corpus), 0, 0, 0
    for seed in range(chosen.trials):
        corpus, owner = cases.planted(messages, chosen.size, seed)
        table = authorship.pairs(corpus)
        found = table[["first", "second"]].isin([owner, cases.PLANTED]).all(axis=1)
        first += found[0]
        standing += int((found & (table["by_chance"] <= RARE)).any())
        by_chance += int((authorship.pairs(cases.shuffled(messages, seed))["by_chance"] <= RARE).any())
    print(f"Of {chosen.trials} trials, the planted pair came first in {first} and stood out in {standing}.")
    print(f"With nothing planted and the names shuffled among the messages, a pair stood out in {by_chance}.")
    print(f"In the corpus as it is, {(authorship.pairs(messages)['link'] == STYLE).sum()} pairs stand out.")


def handovers(chosen: argparse.Namespace) -> None:
    tables = []
    for seed in range(1 if chosen.case.is_dir() else chosen.trials):
        messages, truth = cases.handovers(chosen.case, chosen.length, seed, chosen.stretch)
        table = authorship.changes(messages)
        tables.append(table.assign(truth=table["author"].map(truth["before"])))
    table = pd.concat(tables)
    real, found = table["truth"].notna(), table[table["changed"] & table["truth"].notna()]
    placed = (found["before"].astype(float) - found["truth"]).abs() <= 5
    if chosen.stretch:
        placed &= (found["until"].astype(float) - found["truth"] - chosen.stretch).abs() <= 5
    row = {
        "changed": int(real.sum()),
        "unchanged": int((~real).sum()),
        "found": table["changed"][real].mean(),
        "of those within five messages": placed.mean(),
        "of those said to end": found["until"].notna().mean(),
        "unchanged accounts flagged": table["changed"][~real].mean(),
    }
    print_table(pd.DataFrame([row], dtype=object), decimals=3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands, sizes = parser.add_subparsers(required=True), {"wanted": 60, "account": 30}
    own = {}
    for run, paths, numbers in (
        (accuracy, ["background"], {"known": 30, "questioned": 5}),
        (search, ["case"], sizes),
        (returns, ["case", "background"], sizes),
        (agreement, ["case"], sizes),
        (halves, ["corpus"], {}),
        (planted, ["corpus"], {"size": 40, "trials": 10}),
        (handovers, ["case"], {"length": 120, "trials": 3, "stretch": 0}),
    ):
        own[run] = commands.add_parser(run.__name__)
        own[run].set_defaults(run=run)
        for name in paths:
            own[run].add_argument(name, type=Path)
        for name, default in numbers.items():
            own[run].add_argument(f"--{name}", type=int, default=default)
    own[accuracy].add_argument("writers", nargs="?")
    own[accuracy].add_argument("--alone", action="store_true", help="one pair at a time")
    own[accuracy].add_argument("--no-background", action="store_true", help="the same writers, without it")
    own[agreement].add_argument("background", nargs="?")
    own[returns].add_argument("--lambdag", action="store_true", help="the baseline too; it needs the tagger")
    chosen = parser.parse_args()
    chosen.run(chosen)


if __name__ == "__main__":
    main()
