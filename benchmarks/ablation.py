"""What each part of the default method adds. It reads training files only, so it can guide choices.

python -m benchmarks.ablation DATA_FOLDER [--sets NAME ...]
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from authorship.methods.ensemble import MEMBERS, Ensemble
from authorship.methods.ensemble.svm import ViewSvm
from benchmarks.sets import find_sets, print_table, read_part


def steps() -> Iterator[tuple[str, Ensemble]]:
    """The method built up one part at a time."""
    svm = MEMBERS[0]
    assert isinstance(svm, ViewSvm)
    for count, view in enumerate(svm.views, 1):
        yield f"SVM: {view.stream}", Ensemble((replace(svm, views=svm.views[:count]),))
    for count, member in enumerate(MEMBERS[1:], 2):
        yield member.name.capitalize(), Ensemble(MEMBERS[:count])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+")
    chosen = parser.parse_args()
    corpora = [read_part(folder, "train") for folder in find_sets(chosen.folder, chosen.sets)]
    rows = [
        (name, 100 * np.mean([authorship.train(corpus, method).card.accuracy.value for corpus in corpora]))
        for name, method in steps()
    ]
    table = pd.DataFrame(rows, columns=["part added", "held-out accuracy"])
    print_table(table.assign(gain=table["held-out accuracy"].diff()), decimals=2)


if __name__ == "__main__":
    main()
