"""Accuracy of the `svm` method by feature set, as in figure 7 of Schwartz et al. 2013.

Each folder holds train.parquet and test.parquet, with the columns author and text.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from authorship.methods.svm import SOLVERS, Svm

FEATURE_SETS = {
    "characters": (("characters",), True),
    "characters + patterns": (("characters", "patterns"), True),
    "characters + words": (("characters", "words"), True),
    "all": (("characters", "words", "patterns"), True),
    "all, exact matches only": (("characters", "words", "patterns"), False),
}


def accuracies(folder: Path, solver: str) -> dict[str, float]:
    """Percent of the test texts given to their author, for each feature set."""
    train, test = (pd.read_parquet(folder / f"{part}.parquet") for part in ("train", "test"))
    authors, names = pd.factorize(train["author"])
    prepared, results = Svm().prepare(train["text"].tolist()), {}
    for label, (families, partial_matches) in FEATURE_SETS.items():
        method = Svm(families, solver=solver, partial_matches=partial_matches)
        scores = method.fit(prepared, np.arange(len(train)), authors).score(test["text"].tolist())
        results[label] = 100 * float(
            np.mean(scores[:, :, 0].argmax(axis=1) == names.get_indexer(pd.Index(test["author"])))
        )
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--solver", choices=SOLVERS, default=SOLVERS[0])
    arguments = parser.parse_args()
    table = pd.DataFrame(
        {folder.name: accuracies(folder, arguments.solver) for folder in arguments.folders}
    ).T
    table.loc["mean"] = table.mean()
    table["gain from words"] = table["characters + words"] - table["characters"]
    table["gain from patterns"] = table["all"] - table["characters + words"]
    print(table.round(2).to_string())


if __name__ == "__main__":
    main()
