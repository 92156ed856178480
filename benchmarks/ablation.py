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
from authorship.methods.ensemble import Ensemble
from benchmarks.sets import find_sets, print_table, read_part


def steps() -> Iterator[tuple[str, Ensemble]]:
    """The method built up one part at a time."""
    whole = Ensemble()
    for count, view in enumerate(whole.svm.views, 1):
        yield f"SVM view: {view.stream}", Ensemble(replace(whole.svm, views=whole.svm.views[:count]), (), ())
    for count, model in enumerate(whole.language_models, 1):
        yield f"Language model: {model.name}", Ensemble(whole.svm, whole.language_models[:count], ())
    for count, usage in enumerate(whole.usages, 1):
        yield f"Naive Bayes: {usage.name}", replace(whole, usages=whole.usages[:count])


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
