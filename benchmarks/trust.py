"""Whether the promises about precision hold on texts and strangers that training never saw.

    python -m benchmarks.trust DATA_FOLDER [--sets NAME ...]

Strangers are a set's `strangers.*` file; without one, precision is measured with none assumed.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from benchmarks.sets import find_sets, print_table, read_part

GROUP = 5


def answers(
    model: authorship.Model, messages: pd.DataFrame, rule: authorship.Rule, size: int
) -> pd.DataFrame:
    """For each text, or each group of `size` texts by one writer: whether it was `named`, and `right`."""
    model = model.with_rule(rule)
    if size == 1:
        table = model.attribute(messages["text"]).assign(author=messages["author"].to_numpy())
    else:
        groups = messages.groupby(["author", messages.groupby("author").cumcount() // size])
        whole = [group for _, group in groups if len(group) == size]
        table = pd.concat([model.attribute(group["text"], together=True) for group in whole])
        table["author"] = [group["author"].iloc[0] for group in whole]
    return pd.DataFrame({"named": table["answer"] != "", "right": table["candidate"] == table["author"]})


def measure(folder: Path) -> list[dict[str, object]]:
    model, test = authorship.train(read_part(folder, "train")), read_part(folder, "test")
    trials = [(1, 0.0)]
    if any(folder.glob("strangers.*")):
        trials += [(1, 0.2), (1, 0.5), (GROUP, 0.2)]
    rows: list[dict[str, object]] = []
    for size, share in trials:
        rule = authorship.Rule(strangers=share, precision=0.9)
        known = answers(model, test, rule, size)
        strangers = (
            answers(model, read_part(folder, "strangers"), rule, size)["named"].mean() if share else np.nan
        )
        recall = (known["named"] & known["right"]).mean()
        named = (1 - share) * known["named"].mean() + share * np.nan_to_num(strangers)
        figures = {
            "accuracy": known["right"].mean(),
            "precision": (1 - share) * recall / named,
            "recall": recall,
            "strangers named": strangers,
        }
        case = {"set": folder.name, "messages a case": size, "strangers": f"{share:.0%}"}
        rows.append(case | {name: 100 * float(value) for name, value in figures.items()})
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+")
    chosen = parser.parse_args()
    print_table(
        pd.DataFrame([row for folder in find_sets(chosen.folder, chosen.sets) for row in measure(folder)])
    )


if __name__ == "__main__":
    main()
