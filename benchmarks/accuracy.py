"""The product's accuracy beside scikit-learn baselines.

    python benchmarks/accuracy.py DATA_FOLDER [--sets NAME ...] [--baselines tfidf liblinear libsvm]

A set is DATA_FOLDER itself, or any folder in it, that has a `train.*` and a `test.*` file.
"""

import argparse
import sys
from pathlib import Path

import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1]))

import authorship
from benchmarks import baselines
from benchmarks.sets import find_sets, print_table, read_part


def measure(folder: Path, method: str, names: list[str]) -> dict[str, object]:
    train, test = read_part(folder, "train"), read_part(folder, "test")
    model = authorship.train(train, method, keep_apart=True)  # The baselines tell all accounts apart too.
    figures = model.evaluate(test).iloc[0]
    known = test[test["author"].isin(train["author"])]
    row: dict[str, object] = {"set": folder.name}
    for name in names:
        row[name] = 100 * baselines.fit(name, train).score(
            known["text"].tolist(), known["author"].to_numpy(object)
        )
    row |= {
        method: 100 * figures["accuracy"],
        "shown when trained": 100 * model.card.accuracy.value,
        "recall at 90% precision": 100 * figures["recall_at_90"],
        "calibration error": f"{figures['calibration_error']:.3f}",
    }
    print(row, file=sys.stderr)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+")
    parser.add_argument("--method", default="ensemble")
    parser.add_argument("--baselines", nargs="*", default=["tfidf"], choices=baselines.BASELINES)
    chosen = parser.parse_args()
    sets = find_sets(chosen.folder, chosen.sets)
    table = pd.DataFrame([measure(folder, chosen.method, chosen.baselines) for folder in sets])
    print_table(pd.concat([table, table.mean(numeric_only=True).to_frame().T.assign(set="mean")]))


if __name__ == "__main__":
    main()
