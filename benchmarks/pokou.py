"""The protocol of Pokou et al. (2016) on a corpus, in percent.

python benchmarks/pokou.py FILE

FILE is a Parquet table with `author` and `text`. Nothing is filtered, and posts are joined in its order.
"""

import argparse

import pandas as pd

from authorship.experiments.experiment import ExperimentSettings
from authorship.experiments.registry import EXPERIMENTS
from authorship.methods.pos import READINGS, Pos


def show(title: str, shares: pd.DataFrame) -> None:
    print(f"\n{title}\n\n{(100 * shares).to_string(float_format='{:.1f}'.format)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    messages = pd.read_parquet(parser.parse_args().file)
    for reading in READINGS:
        settings = ExperimentSettings(pos=Pos(reading=reading))
        ranks = EXPERIMENTS["success-by-rank"](messages, settings)
        grid = EXPERIMENTS["success-by-parameters"](messages, settings).table
        authors = EXPERIMENTS["success-by-author"](messages, settings).table
        print(f"\n== Reading: {reading} ==", *ranks.notes, sep="\n")
        lengths = ["n", "x"]
        show("By rank, k = 250, no gap", ranks.table.pivot(index="rank", columns=lengths, values="success"))
        show("R1 by parameters", grid.pivot(index=["k", "maxgap"], columns=lengths, values="r1"))
        show("By author", authors.pivot(index="author", columns=lengths, values=["success", "accuracy"]))


if __name__ == "__main__":
    main()
