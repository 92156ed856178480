"""How well verification tells one writer from two, and how long all pairs of a corpus take.

    python -m benchmarks.verification accuracy BACKGROUND [WRITERS]
    python -m benchmarks.verification pairs CORPUS

Each writer's first 30 messages are known, and their last ones are questioned in sets of 5. Every known set is
compared with every questioned set. Without WRITERS, a third of the background's authors become the writers.
"""

import argparse
import time

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import authorship
from authorship.arrays import Bools, Floats
from authorship.attribution.verification.likely_pairs import likely_pairs
from benchmarks.sets import print_table

_MOST_SETS, _MOST_WRITERS = 4, 100


def cllr(log10_ratios: Floats, same: Bools) -> float:
    """The cost of the ratios in bits: 0 is perfect, and 1 is what always answering "no evidence" costs."""
    costs = np.log2(1 + 10 ** np.where(same, -log10_ratios, log10_ratios))
    return float(costs[same].mean() + costs[~same].mean()) / 2


def trials(background: pd.DataFrame, writers: pd.DataFrame, known: int, questioned: int) -> pd.DataFrame:
    by_writer = writers.groupby("author")
    early, number = by_writer.cumcount() < known, by_writer.cumcount(ascending=False) // questioned
    sets = writers.assign(author=writers["author"] + "/" + number.astype(str))
    table = authorship.verify(background, writers[early], sets[~early & (number < _MOST_SETS)])
    return table.assign(same=table["known"] == table["questioned"].str.rpartition("/")[0])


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
    background = authorship.read(chosen.background).messages.sort_values("time", kind="stable")
    if chosen.writers:
        writers = authorship.read(chosen.writers).messages.sort_values("time", kind="stable")
    else:
        writers = background[background["author"].isin(sorted(set(background["author"]))[::3])]
        background = background.drop(index=writers.index)
    writers = writers[writers["author"].isin(sorted(set(writers["author"]))[:_MOST_WRITERS])]
    table = trials(background, writers, chosen.known, chosen.questioned)
    parts = {"all, a reason counting as a ratio of 1": table, "with a ratio": table[table["reason"] == ""]}
    rows = [{"pairs": name} | figures(part) for name, part in parts.items() if part["same"].nunique() == 2]
    print_table(pd.DataFrame(rows), decimals=3)
    print(table["reason"].str[:44].replace("", None).value_counts().to_string())


def pairs(chosen: argparse.Namespace) -> None:
    wall, processor = time.perf_counter(), time.process_time()
    found = likely_pairs(authorship.read(chosen.corpus))
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{found.compared + found.withheld:,} pairs, {found.compared:,} with a ratio")
    print(f"{wall:.1f} s, {processor:.1f} s of processor time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    one = commands.add_parser("accuracy")
    one.add_argument("background")
    one.add_argument("writers", nargs="?")
    one.add_argument("--known", type=int, default=30)
    one.add_argument("--questioned", type=int, default=5)
    one.set_defaults(run=accuracy)
    other = commands.add_parser("pairs")
    other.add_argument("corpus")
    other.set_defaults(run=pairs)
    chosen = parser.parse_args()
    chosen.run(chosen)


if __name__ == "__main__":
    main()
